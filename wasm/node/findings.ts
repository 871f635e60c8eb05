// The properties of a result that did not hold, as one list.

import type { CheckResult, MachineResult, MachineStep, Step, Why } from '../results.js';

export interface Finding<Traced> {
  /** Such as `invariant safe`. */
  title: string;
  holds: false | null;
  trace?: Traced[] | null;
  explanation?: string;
  /** For a lasso: the state that its last one leads back to, and the property that it breaks. */
  loop?: { index: number; property: string };
}

interface Property<Traced> {
  holds: boolean | null;
  counterexample?: Traced[] | null;
  why?: Why;
  sentence?: string;
  advice?: string;
  loop?: number;
}

export function findingsOf(result: CheckResult): Finding<Step>[];
export function findingsOf(result: CheckResult | MachineResult): Finding<Step | MachineStep>[];
export function findingsOf(result: CheckResult | MachineResult): Finding<Step | MachineStep>[] {
  const findings: Finding<Step | MachineStep>[] = [];
  const add = (title: string, name: string, property?: Property<Step | MachineStep>) => {
    if (!property || property.holds === true) return;
    const { holds, counterexample, why, sentence, advice, loop } = property;
    findings.push({
      title,
      holds,
      trace: counterexample,
      explanation: [why?.sentence, sentence, advice].filter(Boolean).join('\n') || undefined,
      loop: loop === undefined ? undefined : { index: loop, property: name },
    });
  };
  for (const [name, property] of Object.entries(result.invariants)) {
    add(`invariant ${name}`, name, property);
  }
  for (const [name, property] of Object.entries(result.temporal ?? {})) {
    add(`temporal property ${name}`, name, property);
  }
  for (const [name, property] of Object.entries(result.postconditions ?? {})) {
    add(`postcondition ${name}`, name, property);
  }
  add('the goal', '', result.liveness);
  add('freedom from deadlock', '', result.deadlock);
  return findings;
}
