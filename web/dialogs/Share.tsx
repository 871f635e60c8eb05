import { useSignal } from '@preact/signals';
import { Copy, Download } from 'lucide';
import { useMemo } from 'preact/hooks';
import type { Failure } from '../../wasm/results';
import { formatCount, plural } from '../../wasm/shared/format';
import {
  COMFORTABLE_LINK_LENGTH,
  encodeLink,
  type Shared,
  sharedToJson,
} from '../../wasm/shared/link';
import { stemOf } from '../../wasm/shared/project';
import { useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { engine } from '../engine/client';
import { toMarkdown, toMermaid } from '../exports/text';
import { basis, isFinished } from '../model/checking';
import { narration } from '../model/narration';
import { traceIsCurrent } from '../model/offering';
import { SHARED_FILE_SUFFIX } from '../model/opening';
import { story } from '../model/picture';
import { index, trace } from '../model/player';
import { whatIsShown } from '../model/sharing';
import { project } from '../model/workspace';
import { download } from '../platform/files';
import { isMachine } from '../project/machine';
import { frameSvg } from '../stage/svg';
import { isHypothetical, isTest, type Trace } from '../trace/trace';
import { Dialog } from './Dialog';
import { Reports } from './Reports';

function contents({ project, trace: steps, loop, step }: Shared): string {
  const files = plural(Object.keys(project.files).length, 'file');
  if (!steps) return `The link holds ${files} and the options. Opening it starts the check.`;
  const length = loop ? 'with its loop' : `of ${plural(steps.length - 1, 'step')}`;
  const run = `this run ${length}, at step ${step}`;
  return `The link holds ${files}, the options and ${run}. Opening it replays the run.`;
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
    ...(!isMachine(project) && {
      'Quint test': async () =>
        deliver(`${stem}_run.txt`, await engine.exportTest(project, steps, violation?.property)),
    }),
  };
  const formats: Record<string, () => unknown> = {
    ...(isTest(shown) ? {} : replayed),
    'This frame as SVG': () => {
      if (!story.value) return onProblem('This run has no picture.');
      const frame = { violation, caption: caption(index.value) };
      const svg = frameSvg(story.value, index.value, frame);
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
  const inputs = [note.value, trace.value, basis.value, isFinished.value];
  const shared = useMemo(() => whatIsShown(note.value), inputs);
  const link = useTask(
    async () => `${location.href.replace(/#.*/s, '')}#${await encodeLink(shared)}`,
    [shared],
  );
  async function copy(what: string, text: string) {
    try {
      await navigator.clipboard.writeText(text);
      status.value = `${what} copied.`;
    } catch {
      status.value = 'The browser refused the clipboard. Select the link and copy it yourself.';
    }
  }
  const checked = basis.value?.revision.project === project.value ? basis.value.project : undefined;
  const embedCode = `<iframe src="${link}&embed" width="100%" height="560" title="Statewalk"></iframe>`;
  const saveFile = () =>
    download(
      stemOf(shared.project.entry) + SHARED_FILE_SUFFIX,
      sharedToJson(shared),
      'application/json',
    );
  return (
    <Dialog title="Share">
      <section>
        <div class="row">
          <input
            type="text"
            class="mono grow"
            aria-label="Link"
            readOnly
            value={link ?? ''}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <button
            type="button"
            class="primary"
            disabled={!link}
            onClick={() => copy('Link', link ?? '')}
          >
            <Icon shape={Copy} />
            Copy link
          </button>
        </div>
        <p class="muted small">{contents(shared)} Nothing is sent to a server.</p>
        {link && link.length > COMFORTABLE_LINK_LENGTH && (
          <p class="small">
            At {formatCount(link.length)} characters, some chat and mail programs will cut this link
            short. A file is safer.
          </p>
        )}
        <textarea
          aria-label="Note for the reader"
          placeholder="Add a note for the reader"
          rows={2}
          maxLength={2000}
          value={note.value}
          onInput={({ currentTarget }) => {
            note.value = currentTarget.value;
            status.value = '';
          }}
        />
        <div class="row wrap">
          <button type="button" disabled={!link} onClick={() => copy('Embed code', embedCode)}>
            <Icon shape={Copy} />
            Copy embed code
          </button>
          <button type="button" onClick={saveFile}>
            <Icon shape={Download} />
            Save as a file
          </button>
          <span class="small" role="status">
            {status.value}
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
