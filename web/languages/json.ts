// JSON specs: their language, and how to tell one from the other JSON that the page opens.

import { isObject } from '../../wasm/shared/input';
import { startsAsJson } from '../../wasm/shared/project';
import type { Language } from './language';
import { QUINT } from './quint';

export const JSON_SPEC: Language = {
  id: 'json',
  extension: '.json',
  claims: startsAsJson,
  isPasted: (text) => /^\s*\{\s*"/.test(text),
  // Its expressions, in options and explanations, are Quint.
  expressions: QUINT.expressions,
  tokenizeLine: QUINT.tokenizeLine,
  values: QUINT.values,
  valueFlags: ['--itf-values'],
  limits: { ...QUINT.limits, 'max-states': '200000', 'int-bound': '64' },
  features: ['types', 'goal', 'graph-picture', 'promela-export', 'conversion'],
};

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const json: unknown = JSON.parse(text);
    return isObject(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

/** As opposed to a trace. A spec with a syntax error counts, so that the editor can show it. */
export function holdsJsonSpec(text: string): boolean {
  const json = parseObject(text);
  if (!json) return /^\s*\{/.test(text) && /"(initial|transitions)"\s*:/.test(text);
  return ['fields', 'initial', 'transitions'].some((key) => key in json);
}
