// A result as plain text, for a failed assertion or a job summary.

import type { CheckResult, Failure, MachineResult, MachineStep, Step } from '../results.js';
import { formatCall, formatOf, formatValue, plural, type ValueFormat } from '../shared/format.js';
import { type Finding, findingsOf } from './findings.js';
import { visible, visibleLines } from './visible.js';

type AnyStep = Step | MachineStep;

function showValue(value: AnyStep['state'][string], format: ValueFormat): string {
  const isJson = value === null || typeof value === 'number' || typeof value === 'string';
  return isJson ? JSON.stringify(value) : formatValue(value, { format });
}

/** The first state whole, and then what each step changed. */
function describeTrace(trace: AnyStep[], format: ValueFormat): string[] {
  const shown = new Map<string, string>();
  return trace.flatMap((step, index) => {
    const lines = [`  ${index}. ${formatCall(step, format)}`];
    for (const [name, value] of Object.entries(step.state)) {
      const text = showValue(value, format);
      if (shown.get(name) !== text) lines.push(`       ${name} = ${text}`);
      shown.set(name, text);
    }
    return lines.map(visible);
  });
}

export function describeFinding(finding: Finding<AnyStep>, format: ValueFormat): string {
  const { title, holds, trace, explanation, loop } = finding;
  if (holds === null) return `UNDETERMINED: ${visible(title)}`;
  const lines = [`REFUTED: ${visible(title)}`, ...describeTrace(trace ?? [], format)];
  if (loop) lines.push(`  and so on for ever, from state ${loop.index}`);
  return [...lines, ...(explanation ? [visibleLines(explanation)] : [])].join('\n');
}

function describeFailure({ error, errors, trace, untyped }: Failure): string[] {
  const further = errors.slice(1).map(({ file, line, column, message }) => {
    return file === undefined ? message : `${file}:${line}:${column}: ${message}`;
  });
  const hint = errors[0]?.hint;
  return [
    error,
    ...(hint && !error.includes(hint) ? [`  hint: ${hint}`] : []),
    ...further.filter((line) => !error.includes(line)),
    ...(trace?.length
      ? ['A run that reaches the error:', ...describeTrace(trace, formatOf({ untyped }))]
      : []),
  ];
}

/** What no counterexample shows: errors, states that were not reached, and why the search ended. */
export function describeOutcome(result: CheckResult | MachineResult | Failure): string {
  if (!result.ok) return describeFailure(result).map(visible).join('\n');
  const unreached = Object.entries(result.observations ?? {}).filter(([, { reached }]) => !reached);
  const ending = result.incomplete_reason ?? 'the search finished';
  const states = result.reachable_states;
  const induction = 'induction' in result ? result.induction : undefined;
  return [
    ...unreached.map(([name]) => `Not reached: observation ${name}`),
    states === null ? ending : `After ${plural(states, 'state')}: ${ending}`,
    ...(induction
      ? ['Where induction fails:', ...describeTrace(induction.trace, formatOf(result))]
      : []),
  ]
    .map(visible)
    .join('\n');
}

export function describeResult(result: CheckResult | MachineResult | Failure): string {
  const findings = result.ok
    ? findingsOf(result).map((finding) => describeFinding(finding, formatOf(result)))
    : [];
  return [...findings, describeOutcome(result)].join('\n\n');
}
