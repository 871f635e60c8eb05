// The dialog that opens an example, a draft or a new spec.

import { useSignal } from '@preact/signals';
import { FileBraces, FilePlus, FolderOpen, Trash2 } from 'lucide';
import { useEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../../wasm/shared/format';
import { useTask } from '../controls/hooks';
import { Icon, IconButton } from '../controls/Icon';
import { Thumbnail } from '../controls/Thumbnail';
import { EXTENSIONS } from '../languages/languages';
import { TLA } from '../languages/tla';
import { chooseFiles, download } from '../platform/files';
import { isPersistent } from '../platform/storage';
import type { Draft } from '../project/drafts';
import { BLANK_MACHINE, BLANK_PROJECT, EXAMPLES, findExample } from '../project/examples';
import { thumbnailSvg } from '../stage/svg';
import { goTo, openFiles, openNew } from '../state/opening';
import { dark } from '../state/screen';
import { loadTla } from '../state/tla';
import { drafts } from '../state/workspace';
import { Dialog } from './Dialog';
import { previewOf } from './previews';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function describe({ project, savedAt }: Draft): string {
  const text = project.files[project.entry] ?? '';
  const module = /^\s*module\s+(\w+)/m.exec(text)?.[1];
  const facts = [
    module && `module ${module}`,
    plural(text.split('\n').length, 'line'),
    WHEN.format(savedAt),
  ];
  return facts.filter(Boolean).join(' · ');
}

function Drafts() {
  const readAll = () => ({ sound: drafts.list(), damaged: drafts.damaged() });
  const saved = useSignal(readAll());
  const { sound, damaged } = saved.value;
  const isKept = useTask(isPersistent, []);
  function remove(id: string, what: string) {
    if (!confirm(`Delete this ${what}?`)) return;
    drafts.remove(id);
    saved.value = readAll();
  }
  if (sound.length + damaged.length === 0) return null;
  return (
    <section>
      <h3>Your drafts</h3>
      <ul class="drafts" aria-label="Drafts">
        {sound.map((draft) => (
          <li key={draft.id} class="row">
            <button type="button" class="quiet grow" onClick={() => goTo(`#draft=${draft.id}`)}>
              <code>{draft.project.entry}</code>
              <span class="muted">{describe(draft)}</span>
            </button>
            <IconButton
              shape={Trash2}
              label={`Delete the draft of ${draft.project.entry}`}
              onClick={() => remove(draft.id, `draft of ${draft.project.entry}`)}
            />
          </li>
        ))}
        {damaged.map(({ id, text, problem }) => (
          <li key={id} class="row">
            <button
              type="button"
              class="quiet grow"
              onClick={() => download(`draft-${id}.txt`, text)}
            >
              Download a damaged draft
              <span class="muted">{problem}</span>
            </button>
            <IconButton
              shape={Trash2}
              label="Delete the damaged draft"
              onClick={() => remove(id, 'damaged draft')}
            />
          </li>
        ))}
      </ul>
      {isKept === false && (
        <p class="muted small">
          This browser has not promised to keep drafts, and Safari deletes them after seven days
          without a visit. Use Share to save those that matter as files.
        </p>
      )}
    </section>
  );
}

function ExamplePicture({ name }: { name: string }) {
  const marker = useRef<HTMLSpanElement>(null);
  // A picture of TLA+ needs the full engine, which is not downloaded for a card that nobody sees.
  const [isWanted, setWanted] = useState(findExample(name)?.language !== TLA);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setWanted(true);
    });
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, []);
  const preview = useTask(async () => (isWanted ? previewOf(name) : undefined), [name, isWanted]);
  const theme = dark.value ? 'dark' : 'light';
  return (
    <Thumbnail
      element={marker}
      svg={preview && thumbnailSvg(preview.planned, { violation: preview.violation, theme })}
    />
  );
}

export function Gallery() {
  return (
    <Dialog title="Examples and drafts" wide>
      <div class="row wrap">
        <button type="button" onClick={() => openNew({ project: BLANK_PROJECT })}>
          <Icon shape={FilePlus} />
          New spec
        </button>
        <button type="button" onClick={async () => (await loadTla())?.openBlank()}>
          <Icon shape={FilePlus} />
          New TLA+ spec
        </button>
        <button type="button" onClick={() => openNew({ project: BLANK_MACHINE })}>
          <Icon shape={FileBraces} />
          New JSON machine
        </button>
        <button type="button" onClick={() => chooseFiles(EXTENSIONS, true, openFiles)}>
          <Icon shape={FolderOpen} />
          Open files…
        </button>
      </div>
      <Drafts />
      <section>
        <h3>Examples, easiest first</h3>
        <ol class="gallery" aria-label="Examples">
          {EXAMPLES.map(({ name, title, lesson, repair }, position) => (
            <li key={name}>
              <button type="button" class="gallery-card" onClick={() => goTo(`#example=${name}`)}>
                <ExamplePicture name={name} />
                <strong>
                  <span class="muted">{position + 1}</span> {title}
                </strong>
                <span class="muted">{lesson}</span>
              </button>
              {repair && (
                <button
                  type="button"
                  class="link"
                  aria-label={`Repaired twin of ${title}`}
                  onClick={() => goTo(`#example=${name}_fixed`)}
                >
                  Repaired twin
                </button>
              )}
            </li>
          ))}
        </ol>
      </section>
    </Dialog>
  );
}
