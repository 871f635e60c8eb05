// The names of a project, asked for once per version of its text.

import type { SymbolsResult } from '../../wasm/results';
import type { Project } from '../../wasm/shared/project';
import { engine } from '../engine/client';

const answers = new WeakMap<Project['files'], { entry: string; symbols: Answer }>();

type Answer = Promise<SymbolsResult | undefined>;

export function symbolsOf(project: Project): Answer {
  const known = answers.get(project.files);
  if (known?.entry === project.entry) return known.symbols;
  const symbols = engine.symbols(project, {}).then((result) => {
    // A crash or a delay says nothing of the text, so the next hover asks again.
    if (!result.ok && result.verdict !== 'BAD_SPEC') answers.delete(project.files);
    return result.ok ? result : undefined;
  });
  answers.set(project.files, { entry: project.entry, symbols });
  return symbols;
}
