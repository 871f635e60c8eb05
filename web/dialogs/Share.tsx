// The Share dialog: the link, and the run as files.

import { useSignal } from '@preact/signals';
import { Copy, Download } from 'lucide';
import { useMemo } from 'preact/hooks';
import type { Failure } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import {
  COMFORTABLE_LINK_LENGTH,
  encodeLink,
  MAX_NOTE_LENGTH,
  sharedToFile,
} from '../../wasm/shared/link';
import { type Project, stemOf } from '../../wasm/shared/project';
import { useCopying, useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { engine } from '../engine/client';
import { toMarkdown, toMermaid } from '../exports/text';
import { supports } from '../languages/languages';
import { download } from '../platform/files';
import { frameSvg } from '../stage/svg';
import { checkedProject, isFinished } from '../state/checking';
import { narration } from '../state/narration';
import { traceIsCurrent } from '../state/offering';
import { SHARED_FILE_SUFFIX } from '../state/opening';
import { planned } from '../state/picture';
import { index, trace } from '../state/player';
import { type Sharing, whatToShare } from '../state/sharing';
import { isHypothetical, isTest, type Trace } from '../trace/trace';
import { Dialog } from './Dialog';
import { LinkField, usableLink } from './LinkField';
import { Reports } from './Reports';

function contents({ shared: { project, trace: steps, loop, step }, runProblem }: Sharing): string {
  const files = plural(Object.keys(project.files).length, 'file');
  const omission = runProblem ? ` The run is left out. ${runProblem}` : '';
  if (!steps)
    return `The link holds ${files} and the options. Opening it starts the check.${omission}`;
  const length = loop ? 'with its loop' : `of ${plural(steps.length - 1, 'step')}`;
  const run = `this run ${length}, at step ${step}`;
  return `The link holds ${files}, the options and ${run}. Opening it replays the run.`;
}

function FileList({ files }: Pick<Project, 'files'>) {
  return (
    <ul class="shared-files small" aria-label="Files in the link">
      {Object.entries(files).map(([path, text]) => (
        <li key={path}>
          <code>{path}</code>{' '}
          <span class="muted">{plural(text.replace(/\n$/, '').split('\n').length, 'line')}</span>
        </li>
      ))}
    </ul>
  );
}

interface ExportsProps {
  shown: Trace;
  link: string | undefined;
  onProblem(message: string): void;
}

function Exports({ shown, link, onProblem }: ExportsProps) {
  const stem = stemOf(shown.project.entry);
  const caption = (at: number) => narration.value?.caption(at) ?? '';
  const shortLink = link && link.length <= COMFORTABLE_LINK_LENGTH ? link : undefined;
  const { project, steps, violation } = shown;
  const deliver = (name: string, text: string | Failure, type?: string) =>
    typeof text === 'string' ? download(name, text, type) : onProblem(text.error);
  // The engine writes these from a replay, which a test's trace need not survive.
  const replayed = {
    'ITF trace': async () =>
      deliver(`${stem}.itf.json`, await engine.exportItf(project, steps), 'application/json'),
    ...(supports(project, 'test-export') && {
      'Quint test': async () =>
        deliver(`${stem}_run.txt`, await engine.exportTest(project, steps, violation?.property)),
    }),
  };
  const formats: Record<string, () => unknown> = {
    ...(isTest(shown) ? {} : replayed),
    'This frame as SVG': () => {
      if (!planned.value) return onProblem('This run has no picture.');
      const frame = { violation, caption: caption(index.value) };
      const svg = frameSvg(planned.value, index.value, frame);
      download(`${stem}_step${index.value}.svg`, svg, 'image/svg+xml');
    },
    Markdown: () => download(`${stem}.md`, toMarkdown(shown, caption, shortLink), 'text/markdown'),
    Mermaid: () => download(`${stem}.mmd`, toMermaid(shown, caption)),
  };
  return (
    <section>
      <h3>Download this run</h3>
      <div class="row wrap">
        {Object.entries(formats).map(([title, save]) => (
          <button key={title} type="button" onClick={save}>
            <Icon shape={Download} />
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Share() {
  const note = useSignal('');
  const status = useSignal('');
  const checked = checkedProject.value;
  const inputs = [note.value, trace.value, checked, isFinished.value];
  const sharing = useMemo(() => whatToShare(note.value), inputs);
  const { shared, problem } = sharing;
  const fragment = useTask(
    async () => (problem ? undefined : `#${await encodeLink(shared)}`),
    [shared],
  );
  const link = usableLink(fragment);
  const embedding = useCopying(
    'Embed code',
    link && `<iframe src="${link}&embed" width="100%" height="560" title="Statewalk"></iframe>`,
  );
  const saveFile = () =>
    download(
      stemOf(shared.project.entry) + SHARED_FILE_SUFFIX,
      sharedToFile(shared),
      'application/json',
    );
  return (
    <Dialog title="Share">
      <section>
        <LinkField label="Link" fragment={fragment} />
        {problem ? (
          <p class="small">This cannot be shared. {problem} Download its files one by one.</p>
        ) : (
          <>
            <p class="muted small">{contents(sharing)} Nothing is sent to a server.</p>
            <FileList files={shared.project.files} />
          </>
        )}
        <textarea
          aria-label="Note for the reader"
          placeholder="Add a note for the reader"
          rows={2}
          maxLength={MAX_NOTE_LENGTH}
          value={note.value}
          onInput={({ currentTarget }) => {
            note.value = currentTarget.value;
            status.value = '';
          }}
        />
        <div class="row wrap">
          <button type="button" disabled={!link} onClick={embedding.copy}>
            <Icon shape={Copy} />
            Copy embed code
          </button>
          <button type="button" disabled={problem !== undefined} onClick={saveFile}>
            <Icon shape={Download} />
            Save as a file
          </button>
          <span class="small" role="status">
            {status.value || embedding.status}
          </span>
        </div>
      </section>
      {traceIsCurrent.value && trace.value && !isHypothetical(trace.value) && (
        <Exports
          shown={trace.value}
          link={link}
          onProblem={(message) => {
            status.value = message;
          }}
        />
      )}
      {checked && <Reports project={checked} />}
    </Dialog>
  );
}
