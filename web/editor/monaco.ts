// The editor. This module and Monaco are loaded only after the first picture.

import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/codelens/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoLine/register';
import 'monaco-editor/features/gotoSymbol/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/referenceSearch/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/suggest/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import { effect, untracked } from '@preact/signals';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import type { Diagnostic } from '../../wasm/results';
import { JSON_SPEC } from '../languages/json';
import { LANGUAGES } from '../languages/languages';
import { TLA, TLA_CONFIG } from '../languages/tla';
import { lineEdits, placeOf } from '../project/text';
import { isStale } from '../state/checking';
import { reducedMotion } from '../state/preferences';
import { errors, warnings } from '../state/problems';
import { dark, revealed, wrapping } from '../state/screen';
import { loadTla } from '../state/tla';
import {
  activeFile,
  editableLines,
  lessonStage,
  project,
  repair,
  revision,
} from '../state/workspace';
import { registerJson } from './json';
import { registerLanguage } from './language';
import { registerTestLenses } from './lenses';
import { focusOfTrace, type Mark, marks } from './marks';
import { currentModels, pathOf, rangeIn } from './models';

type Editor = monaco.editor.IStandaloneCodeEditor;
type Model = monaco.editor.ITextModel;

self.MonacoEnvironment = {
  getWorker: (_, label) => (label === JSON_SPEC.id ? new JsonWorker() : new EditorWorker()),
};
LANGUAGES.forEach(registerLanguage);
registerTestLenses();
registerJson();
for (const language of [TLA, TLA_CONFIG]) {
  monaco.languages.register({ id: language.id });
  monaco.languages.onLanguage(language.id, async () => {
    // If the download fails, the text stays plain, and `loadTla` has said why.
    if (await loadTla()) (await import('./tla')).registerTla(language);
  });
}
// Only now that the languages are known.
effect(() => {
  currentModels();
});
void document.fonts.ready.then(() => monaco.editor.remeasureFonts());

/** Monaco wants six digits, and a minified style sheet may have three. */
function colour(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  return value.length === 4 ? value.replace(/\w/g, '$&$&') : value;
}

function applyTheme(isDark: boolean): void {
  const rule = (token: string, name: string) => ({ token, foreground: colour(name) });
  monaco.editor.defineTheme('statewalk', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      rule('', '--ink'),
      rule('keyword', '--syntax-keyword'),
      rule('type', '--syntax-type'),
      rule('string', '--syntax-literal'),
      rule('comment', '--muted'),
      rule('string.key.json', '--syntax-keyword'),
      rule('string.value.json', '--syntax-literal'),
      rule('keyword.json', '--syntax-literal'),
      rule('number', '--syntax-literal'),
    ],
    colors: {
      'editor.background': colour('--card'),
      'editor.foreground': colour('--ink'),
      'editorLineNumber.foreground': colour('--muted'),
      'editorLineNumber.activeForeground': colour('--ink'),
      'editorCodeLens.foreground': colour('--muted'),
      'editorError.foreground': colour('--refuted'),
      'editorWarning.foreground': colour('--undetermined'),
      'editorWidget.background': colour('--paper'),
      'editorWidget.border': colour('--rule'),
      focusBorder: colour('--changed'),
    },
  });
  monaco.editor.setTheme('statewalk');
}

function markersOf(
  model: Model,
  path: string,
  problems: Diagnostic[],
  severity: monaco.MarkerSeverity,
) {
  return problems.flatMap((problem): monaco.editor.IMarkerData[] => {
    const place = placeOf(problem);
    if (place?.file !== path) return [];
    const message = [problem.message, problem.hint].filter(Boolean).join('\n');
    const range = rangeIn(model, place);
    // A warning about a whole action would otherwise underline every line of it.
    const end = Math.min(range.endLineNumber, range.startLineNumber);
    const cut =
      range.endLineNumber > end ? range.setEndPosition(end, model.getLineMaxColumn(end)) : range;
    return [{ ...cut, message, severity, code: problem.code }];
  });
}

function showProblems(): void {
  // Until the new text has been checked, the old squiggles move with the edits.
  if (isStale.value) return;
  for (const [path, model] of currentModels()) {
    monaco.editor.setModelMarkers(model, 'statewalk', [
      ...markersOf(model, path, errors.value, monaco.MarkerSeverity.Error),
      ...markersOf(model, path, warnings.value, monaco.MarkerSeverity.Warning),
    ]);
  }
}

function decorationsOf(model: Model, { kind, place, note }: Mark) {
  const range = rangeIn(model, place);
  const decorations: monaco.editor.IModelDeltaDecoration[] = [];
  if (kind === 'fired' || kind === 'added' || kind === 'editable') {
    const options = { className: `mark-${kind}`, linesDecorationsClassName: `mark-${kind}-edge` };
    decorations.push({ range, options: { ...options, isWholeLine: true } });
  } else if (kind !== 'value' && kind !== 'count') {
    decorations.push({ range, options: { inlineClassName: `mark-${kind}` } });
  }
  if (note) {
    const line = range.endLineNumber;
    const after = {
      content: `  ${note}`,
      inlineClassName: `mark-note mark-note-${kind}`,
      cursorStops: monaco.editor.InjectedTextCursorStops.None,
    };
    const end = monaco.Range.fromPositions({
      lineNumber: line,
      column: model.getLineMaxColumn(line),
    });
    decorations.push({ range: end, options: { after, showIfCollapsed: true } });
  }
  return decorations;
}

const viewStates = new WeakMap<Model, monaco.editor.ICodeEditorViewState | null>();

function rememberView(editor: Editor): void {
  const model = editor.getModel();
  if (model) viewStates.set(model, editor.saveViewState());
}

function showActiveFile(editor: Editor): Model | undefined {
  const model = currentModels().get(activeFile.value);
  if (model && model !== editor.getModel()) {
    rememberView(editor);
    editor.setModel(model);
    editor.restoreViewState(viewStates.get(model) ?? null);
  }
  return model;
}

/** A repair also rewrites the summary on the first line, which is not the part worth seeing. */
function firstChangedCode(before: string, after: string): number | undefined {
  return lineEdits(before, after).find(({ newLine, added }) => newLine > 1 && added > 0)?.newLine;
}

function followPage(editor: Editor): (() => void)[] {
  const decorations = editor.createDecorationsCollection();
  let handled = revealed.peek();
  let seenRevision = revision.peek();
  return [
    effect(() => {
      // The page's colours change in another effect of the same signal.
      const isDark = dark.value;
      queueMicrotask(() => applyTheme(isDark));
    }),
    effect(() => editor.updateOptions({ wordWrap: wrapping.value.value ? 'on' : 'off' })),
    effect(() => {
      const ranges = editableLines.value;
      const isEntry = activeFile.value === project.value.entry;
      editor.updateOptions({ readOnly: ranges !== undefined && (ranges.length === 0 || !isEntry) });
    }),
    effect(showProblems),
    effect(() => {
      const model = showActiveFile(editor);
      const here = marks.value.filter(({ place }) => place.file === activeFile.value);
      decorations.set(model ? here.flatMap((mark) => decorationsOf(model, mark)) : []);
    }),
    effect(() => {
      const place = focusOfTrace.value;
      if (!place) return;
      untracked(() => {
        // The text must not move away from someone who is working on it.
        const followsEdit = seenRevision !== revision.value && revision.value.cause !== 'opened';
        seenRevision = revision.value;
        if (editor.hasTextFocus() || followsEdit || !currentModels().has(place.file)) return;
        activeFile.value = place.file;
        showActiveFile(editor);
        editor.revealLinesInCenterIfOutsideViewport(place.line, place.end_line);
      });
    }),
    effect(() => {
      const applied = repair.value;
      const line = applied && firstChangedCode(applied.before, applied.after);
      if (line && lessonStage.peek() === 'repaired')
        editor.revealLineInCenterIfOutsideViewport(line);
    }),
    effect(() => {
      const request = revealed.value;
      const model = untracked(() => showActiveFile(editor));
      if (!request || request === handled || !model) return;
      handled = request;
      const range = rangeIn(model, request.place);
      editor.setPosition(range.getStartPosition());
      editor.revealRangeInCenterIfOutsideViewport(range);
      editor.focus();
    }),
  ];
}

const NOTHING_TO_CLOSE = [
  'suggestWidgetVisible',
  'findWidgetVisible',
  'renameInputVisible',
  'referenceSearchVisible',
  'editorHasSelection',
  'editorHasMultipleSelections',
]
  .map((condition) => `!${condition}`)
  .join(' && ');

/** Returns the function that takes the editor away again. */
export function mountEditor(element: HTMLElement): () => void {
  applyTheme(dark.peek());
  const editor = monaco.editor.create(element, {
    model: null,
    ariaLabel: 'Source of the spec. Press Escape to leave the editor.',
    automaticLayout: true,
    fontFamily: getComputedStyle(element).getPropertyValue('--font-mono'),
    fontSize: 13,
    lineHeight: 20,
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 12,
    padding: { top: 8, bottom: 8 },
    minimap: { enabled: false },
    guides: { indentation: false },
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    folding: false,
    renderLineHighlight: 'none',
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
    smoothScrolling: !reducedMotion.peek(),
    fixedOverflowWidgets: true,
    wordBasedSuggestions: 'off',
    acceptSuggestionOnEnter: 'smart',
    renderFinalNewline: 'on',
    wrappingIndent: 'indent',
    readOnlyMessage: { value: 'The exercise locks this text.' },
  });
  editor.addCommand(
    monaco.KeyCode.Escape,
    () => element.closest<HTMLElement>('main')?.querySelector<HTMLElement>('.verdicts')?.focus(),
    NOTHING_TO_CLOSE,
  );
  const opener = monaco.editor.registerEditorOpener({
    openCodeEditor(_source, uri, target) {
      const path = pathOf(uri);
      if (path === undefined || !target) return false;
      activeFile.value = path;
      const position = 'lineNumber' in target ? target : monaco.Range.getStartPosition(target);
      editor.setPosition(position);
      editor.revealPositionInCenterIfOutsideViewport(position);
      editor.focus();
      return true;
    },
  });
  const stops = followPage(editor);
  performance.mark('editor-ready');
  return () => {
    for (const stop of stops) stop();
    rememberView(editor);
    opener.dispose();
    editor.dispose();
  };
}
