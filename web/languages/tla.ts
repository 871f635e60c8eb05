// TLA+ and its configuration files, as far as every visitor needs them. web/tla has the rest.

import { signal } from '@preact/signals';
import { TLA_VALUES } from '../../wasm/shared/format';
import { type Project, tlaModuleName, usualConfig } from '../../wasm/shared/project';
import type { Language } from './language';
import { QUINT } from './quint';

type Tokenizer = Language['tokenizeLine'];

/** Set once they have been downloaded. */
export const tlaColours = signal<Record<'module' | 'config', Tokenizer>>();

function colouredAs(kind: 'module' | 'config'): Tokenizer {
  return (line, start) =>
    tlaColours.value?.[kind](line, start) ?? {
      tokens: [{ kind: 'plain', text: line }],
      end: start,
    };
}

const holdsModule = (text: string) => tlaModuleName(text) !== undefined;

export const TLA: Language = {
  id: 'tla',
  extension: '.tla',
  expressions: 'TLA+',
  ordered: 'CHOOSE',
  claims: holdsModule,
  isPasted: holdsModule,
  tokenizeLine: colouredAs('module'),
  values: TLA_VALUES,
  valueFlags: [],
  limits: QUINT.limits,
  features: ['configuration'],
};

/** For its files' names and colours. No spec is in it. */
export const TLA_CONFIG: Language = {
  ...TLA,
  id: 'tla-config',
  extension: '.cfg',
  claims: undefined,
  isPasted: () => false,
  tokenizeLine: colouredAs('config'),
};

/** CONSTANT alone says too little, since a module has that word too. */
const CONFIG_LINE =
  /^[ \t]*((SPECIFICATION|INIT|NEXT|INVARIANTS?|PROPERTY|PROPERTIES)\s|CONSTANTS?\s+\w+\s*(=|<-))/m;

export function holdsConfig(text: string): boolean {
  const code = text.replace(/\\\*.*|\(\*[\s\S]*?(\*\)|$)/g, '');
  return /^\s*[A-Z_]{4,}\s/.test(code) && CONFIG_LINE.test(code) && !code.includes('==');
}

/** The configuration that a check reads, if there is such a file. */
export function configOf({ entry, options }: Project): string {
  return options.config ?? usualConfig(entry);
}
