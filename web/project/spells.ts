// Our basicSpells.qnt, as a file for the user's project.

import text from '../../engine/front/quint/library/basicSpells.qnt?raw';

/** Our file at each of the paths. */
export function ourSpells(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, text]));
}

export const SPELLS_CAUTION =
  'It is not Quint’s own file, and some operators, such as sortList and find, can give other results.';

/** `what` is the link, draft or exercise that relied on ours. */
export function spellsNotice(what: string, paths: readonly string[]): string {
  return `This ${what} relied on Statewalk’s basicSpells, so that has been added to it as ${paths.join(' and ')}. ${SPELLS_CAUTION}`;
}
