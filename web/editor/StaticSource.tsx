// The source without the editor: before that has loaded, and on a phone until it is asked for.

import { useEffect, useMemo, useRef } from 'preact/hooks';
import { languageOfFile, tokenize } from '../languages/languages';
import { tlaColours } from '../languages/tla';
import { errors } from '../state/problems';
import { revealed, sheet, wrapping } from '../state/screen';
import { activeFile, project } from '../state/workspace';
import { Tokens } from './Highlighted';
import { focusOfTrace, marks } from './marks';

/** This view is for a first look and for phones; the editor shows any length. */
const MAX_LINES = 3000;

export function StaticSource() {
  const file = activeFile.value;
  const text = project.value.files[file] ?? '';
  const lines = useMemo(
    () =>
      tokenize(languageOfFile(file, text), text.slice(0, 100 * MAX_LINES))
        .slice(0, MAX_LINES)
        .map((tokens, line) => <Tokens key={line} tokens={tokens} />),
    [file, text, tlaColours.value],
  );
  const element = useRef<HTMLDivElement>(null);
  const scrollTo = (line: number | undefined) => {
    const [box, row] = [element.current, element.current?.children[(line ?? 0) - 1]];
    if (box && row instanceof HTMLElement) box.scrollTop = row.offsetTop - box.clientHeight / 3;
  };
  const [focus, asked] = [focusOfTrace.value, revealed.value];
  useEffect(() => {
    if (sheet.value && focus?.file === file) scrollTo(focus.line);
  }, [focus, sheet.value]);
  useEffect(() => scrollTo(asked?.place.line), [asked]);
  const here = marks.value.filter(({ place }) => place.file === file);
  const kindsAt = (line: number) => {
    const kinds: string[] = here
      .filter(({ place }) => place.line <= line && line <= place.end_line)
      .map(({ kind }) => kind);
    if (errors.value.some((error) => error.file === file && error.line === line))
      kinds.push('culprit');
    return kinds.join(' ') || undefined;
  };
  return (
    <div
      class="static-source mono"
      ref={element}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      data-unwrapped={!wrapping.value.value || undefined}
    >
      {lines.map((content, position) => (
        <div key={position} data-line={position + 1} data-marks={kindsAt(position + 1)}>
          {content}
        </div>
      ))}
      {lines.length === MAX_LINES && <p class="muted">The editor shows the rest.</p>}
    </div>
  );
}
