// Fills in the options that a pasted spec leaves open, so that it gets a verdict without setup.

import type { ModuleOutline, ValidateResult } from '../../wasm/results';
import type { Options } from '../../wasm/shared/options';
import type { Project } from '../../wasm/shared/project';
import { supports } from '../languages/languages';

export type Outline = NonNullable<ValidateResult['outline']>;

function readiness(module: ModuleOutline): number {
  const hasConstants = module.constants.every(({ value }) => value !== null);
  return (module.init && module.step ? 2 : 0) + (hasConstants ? 1 : 0);
}

/** The engine's own choice, unless another module is more ready to be checked. */
export function chooseModule(outline: Outline, main?: string): ModuleOutline | undefined {
  const { modules } = outline;
  if (main !== undefined) return modules.find(({ name }) => name === main);
  const preferred = modules.find(({ name }) => name === outline.main) ?? modules[0];
  return modules.reduce(
    (best, module) => (best && readiness(best) >= readiness(module) ? best : module),
    preferred,
  );
}

/**
 * The declared invariants or, if there are none, the `val`s that neither spec nor options use. As in
 * the engine, one that reads only variables outside the chosen machine says nothing about it.
 */
function usualInvariants(module: ModuleOutline, options: Options): string[] {
  if (module.config !== undefined) return module.config?.invariants ?? [];
  const actions = [options.init ?? module.init, options.step ?? module.step];
  const predicates = module.predicates.filter(
    ({ apart_from }) => !actions.every((action) => apart_from?.includes(action ?? '')),
  );
  const used = [options.goal, options.observation, options['state-constraints']].flat();
  const declared = predicates.filter(({ kind }) => kind === 'invariant');
  const unused = predicates.filter(({ name, unused }) => unused && !used.includes(name));
  return (declared.length > 0 ? declared : unused).map(({ name }) => name);
}

/** The outline with no `val` to check unasked, as for an exercise, which `mark` has to agree with. */
export function declaredOnly(outline: Outline): Outline {
  const modules = outline.modules.map((module) => ({
    ...module,
    predicates: module.predicates.map((predicate) => ({ ...predicate, unused: undefined })),
  }));
  return { ...outline, modules };
}

/** The invariants that the page would check unasked, and that the options' list lacks. */
export function leftOut(options: Options, outline: Outline | undefined): string[] {
  const module = outline && chooseModule(outline, options.main);
  const { invariant } = options;
  if (!module || !invariant) return [];
  return usualInvariants(module, options).filter((name) => !invariant.includes(name));
}

/** `unticked` is as in `Choices`. */
export function completeOptions(
  project: Project,
  outline: Outline | undefined,
  unticked?: string[],
): Options {
  const { options } = project;
  const module = outline && chooseModule(outline, options.main);
  // A configuration chooses for itself, until the user departs from it.
  if (!module || (supports(project, 'configuration') && !options.invariant)) return options;
  const isClosed = options.invariant !== undefined && unticked === undefined;
  const joining = isClosed
    ? []
    : usualInvariants(module, options).filter((name) => !unticked?.includes(name));
  const invariant = [...new Set([...(options.invariant ?? []), ...joining])];
  if (!supports(project, 'modules')) return { ...options, invariant };
  return {
    ...options,
    main: module.name,
    init: options.init ?? module.init,
    step: options.step ?? module.step,
    invariant,
  };
}

/** A link could otherwise have a spec proved under a step action that does nothing, unremarked. */
export function departuresOf(project: Project, outline: Outline | undefined): string[] {
  const { options } = project;
  const usual = (given: Options) => completeOptions({ ...project, options: given }, outline);
  const own: Options = { ...usual({ main: options.main }), main: usual({}).main };
  const names = { main: 'module', init: 'init', step: 'step' };
  const chosen = Object.entries(names)
    .filter(([flag]) => options[flag] !== undefined && options[flag] !== own[flag])
    .map(([flag, name]) => `${name}: ${options[flag]}`);
  if (options.order !== undefined) chosen.push(`order: ${options.order} first`);
  if (supports(project, 'configuration')) {
    if (options.temporal) chosen.push(`properties: ${options.temporal.join(', ')}`);
    if (options['no-deadlock']) chosen.push('deadlock allowed');
  }
  return supports(project, 'goal') && options['no-goal'] ? [...chosen, 'no goal'] : chosen;
}
