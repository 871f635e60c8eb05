// The pane with the files of the project, and the editor.

import './editor.css';
import { batch, signal } from '@preact/signals';
import { BookOpen, Download, FolderOpen, Pencil, Plus, TextWrap, X } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { baseName, normalisePath, pathProblem } from '../../wasm/shared/project';
import { Prompt } from '../controls/Fields';
import { Icon, IconButton } from '../controls/Icon';
import { Tabs } from '../controls/Tabs';
import { EXTENSIONS, languageOf, languageOfName, supports } from '../languages/languages';
import { QUINT } from '../languages/quint';
import { configOf, TLA, TLA_CONFIG } from '../languages/tla';
import { chooseFiles, download } from '../platform/files';
import { notify } from '../state/notices';
import { convertToQuint, openFiles } from '../state/opening';
import { narrow } from '../state/preferences';
import { firstPictureIsDrawn, openDialog, wrapping } from '../state/screen';
import {
  activeFile,
  addFiles,
  chooseConfig,
  editableLines,
  isAssigned,
  project,
  removeFile,
  renameFile,
  setEntry,
} from '../state/workspace';
import { StaticSource } from './StaticSource';

type EditorModule = typeof import('./monaco');

const editorModule = signal<EditorModule>();
const isLoading = signal(false);

async function loadEditor(): Promise<void> {
  if (isLoading.value) return;
  isLoading.value = true;
  try {
    editorModule.value = await import('./monaco');
  } catch {
    notify('The editor could not be downloaded. Reload the page to try again.');
  }
}

function Editor({ module }: { module: EditorModule }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (element.current ? module.mountEditor(element.current) : undefined),
    [module],
  );
  return <div class="editor" ref={element} />;
}

type Naming = 'add' | 'rename';

function FileNamer({ naming, onDone }: { naming: Naming; onDone(): void }) {
  const current = activeFile.value;
  const usual = supports(project.value, 'configuration') ? TLA : QUINT;
  const { extension } = (naming === 'rename' && languageOfName(current)) || usual;
  function submit(name: string) {
    const path = normalisePath(languageOfName(name) ? name : name + extension);
    const isTaken = Object.hasOwn(project.value.files, path);
    const problem = isTaken ? `There is a file named ${path} already.` : pathProblem(path);
    onDone();
    if (naming === 'rename' && path === current) return;
    if (problem) notify(problem);
    else if (naming === 'add') addFiles({ [path]: '' });
    else renameFile(current, path);
  }
  return (
    <div class="source-strip row">
      <div class="grow">
        <Prompt
          label="File name"
          placeholder={usual === TLA ? 'Helpers.tla or Small.cfg' : 'helpers.qnt'}
          initial={naming === 'rename' ? current : ''}
          submit={naming === 'add' ? 'Add' : 'Rename'}
          focused
          onSubmit={submit}
        />
      </div>
      <IconButton shape={X} label="Cancel" onClick={onDone} />
    </div>
  );
}

/** A configuration that is named after a module is that module's. */
function checkWithConfig(path: string): void {
  const { files, entry } = project.value;
  const module = path.slice(0, -TLA_CONFIG.extension.length) + TLA.extension;
  batch(() => {
    if (Object.hasOwn(files, module) && module !== entry) setEntry(module);
    chooseConfig(path);
    activeFile.value = path;
  });
}

function ImportedFileBar({ path }: { path: string }) {
  const { files, entry } = project.value;
  const remove = () => {
    if (!files[path]?.trim() || confirm(`Remove ${path} and its text?`)) removeFile(path);
  };
  const isConfig = languageOfName(path) === TLA_CONFIG;
  const isInUse = path === configOf(project.value);
  const lead = isInUse
    ? 'The configuration of'
    : isConfig
      ? 'Not in use for'
      : 'Checking starts from';
  return (
    <div class="source-strip row wrap small">
      <span class="grow muted">
        {lead} <code>{baseName(entry)}</code>.
      </span>
      {!isInUse && (
        <button
          type="button"
          class="link"
          onClick={() => (isConfig ? checkWithConfig : setEntry)(path)}
        >
          {isConfig ? 'Check with this configuration' : 'Check this file instead'}
        </button>
      )}
      <button type="button" class="link" onClick={remove}>
        Remove
      </button>
    </div>
  );
}

function ConversionBar() {
  return (
    <div class="source-strip row wrap small">
      <span class="grow muted">A state machine in JSON</span>
      <button type="button" class="link" onClick={convertToQuint}>
        Convert to Quint
      </button>
    </div>
  );
}

/** The children go above the source. */
export function SourcePane({ children }: { children?: ComponentChildren }) {
  const isFree = !isAssigned.value;
  const { files, entry } = project.value;
  const path = activeFile.value;
  const wrapsLines = wrapping.value;
  const [naming, setNaming] = useState<Naming>();
  const wantsEditor = !narrow.value && firstPictureIsDrawn.value;
  useEffect(() => {
    if (wantsEditor) void loadEditor();
  }, [wantsEditor]);
  const paths = Object.keys(files);
  const isAmbiguous = (name: string) =>
    paths.filter((each) => baseName(each) === baseName(name)).length > 1;
  return (
    <section class="source" aria-label="Source" tabIndex={-1} data-pane>
      {children}
      <div class="source-bar">
        {paths.length > 0 && (
          <Tabs
            label="Files"
            panel="source-text"
            tabs={paths.map((name) => ({ name, title: isAmbiguous(name) ? name : baseName(name) }))}
            chosen={path}
            onChoose={(name) => {
              activeFile.value = name;
            }}
          />
        )}
        {isFree && <IconButton shape={Plus} label="Add a file" onClick={() => setNaming('add')} />}
        {isFree && !narrow.value && (
          <IconButton shape={Pencil} label="Rename this file" onClick={() => setNaming('rename')} />
        )}
        <span class="grow" />
        {!narrow.value && (
          <IconButton
            shape={TextWrap}
            label="Wrap long lines"
            aria-pressed={wrapsLines.value}
            onClick={() => {
              wrapsLines.value = !wrapsLines.value;
            }}
          />
        )}
        <IconButton
          shape={FolderOpen}
          label="Open specs or a trace"
          onClick={() => chooseFiles(EXTENSIONS, true, openFiles)}
        />
        <IconButton
          shape={Download}
          label="Download this file"
          onClick={() => download(baseName(path), files[path] ?? '')}
        />
        <IconButton
          shape={BookOpen}
          label={`${languageOf(project.value).expressions} primer`}
          onClick={() => openDialog('primer')}
        />
      </div>
      {isFree && naming && (
        <FileNamer key={naming + path} naming={naming} onDone={() => setNaming(undefined)} />
      )}
      {isFree && path !== entry && <ImportedFileBar path={path} />}
      {isFree && path === entry && supports(project.value, 'conversion') && <ConversionBar />}
      <div id="source-text" class="source-text" role="tabpanel" aria-label={path || 'Source'}>
        {editorModule.value ? <Editor module={editorModule.value} /> : <StaticSource />}
        {!editorModule.value && narrow.value && editableLines.value?.length !== 0 && (
          <button
            type="button"
            class="primary source-edit"
            disabled={isLoading.value}
            onClick={loadEditor}
          >
            <Icon shape={Pencil} />
            {isLoading.value ? 'Loading…' : 'Edit'}
          </button>
        )}
      </div>
    </section>
  );
}
