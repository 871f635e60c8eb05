// Keeps one Monaco model for each file of the project, and converts places to and from them.

import { untracked } from '@preact/signals';
import * as monaco from 'monaco-editor/editor';
import type { Place } from '../../wasm/results';
import { languageOfFile } from '../languages/languages';
import { TLA } from '../languages/tla';
import { lineEdits, toPointColumn, toUnitColumn } from '../project/text';
import { editFile, isAssigned, type Origin, origin, project } from '../state/workspace';
import type { Spot } from './lookup';

type Model = monaco.editor.ITextModel;

const models = new Map<string, Model>();
let modelsOrigin: Origin | undefined;
let isFollowingProject = false;
let created = 0;

function createModel(path: string, text: string): Model {
  const uri = monaco.Uri.from({ scheme: 'quint', authority: `f${created++}`, path: `/${path}` });
  const language = languageOfFile(path, text);
  const model = monaco.editor.createModel(text, language.id, uri);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    // Columns have a meaning in TLA+, where a tab goes to the next multiple of 8.
    tabSize: language === TLA ? 8 : 2,
    indentSize: 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  model.onDidChangeContent(() => {
    const present = pathOf(uri);
    if (present === undefined || isFollowingProject) return;
    editFile(present, model.getValue(), 'typed');
    if (isAssigned.value) queueMicrotask(() => takeBackRefused(model, present));
  });
  return model;
}

/** A renamed file keeps its model, and so its cursor and what can be undone. */
function followRenaming(files: Record<string, string>): void {
  const gone = [...models].filter(([path]) => !Object.hasOwn(files, path));
  for (const [path, model] of gone) {
    const text = model.getValue();
    const name = Object.keys(files).find((other) => !models.has(other) && files[other] === text);
    if (name === undefined) continue;
    models.delete(path);
    models.set(name, model);
    // Not while Monaco is still telling its listeners of the edit that led here.
    queueMicrotask(() => {
      if (!model.isDisposed()) monaco.editor.setModelLanguage(model, languageOfFile(name, text).id);
    });
  }
}

/** As an edit of just the lines that differ, so that it can be undone and the view stays put. */
function rewrite(model: Model, text: string): void {
  const edits = lineEdits(model.getValue(), text).map(({ line, removed, text: added }) => ({
    range: new monaco.Range(line, 1, line + removed, 1),
    text: added,
  }));
  isFollowingProject = true;
  model.pushStackElement();
  model.pushEditOperations(null, edits, () => null);
  model.pushStackElement();
  isFollowingProject = false;
}

/** By undoing it, since a refused text among the undo steps would bar the way to earlier ones. */
function takeBackRefused(model: Model, path: string): void {
  const text = project.value.files[path] ?? '';
  if (model.isDisposed() || model.getValue() === text) return;
  isFollowingProject = true;
  void model.undo();
  isFollowingProject = false;
  if (model.getValue() !== text) rewrite(model, text);
}

/** The models for the project as it is now. An effect that calls this follows the project. */
export function currentModels(): ReadonlyMap<string, Model> {
  const [{ files }, from] = [project.value, origin.value];
  untracked(() => {
    if (from === modelsOrigin) followRenaming(files);
    for (const [path, model] of models) {
      if (from === modelsOrigin && Object.hasOwn(files, path)) continue;
      models.delete(path);
      model.dispose();
    }
    modelsOrigin = from;
    for (const [path, text] of Object.entries(files)) {
      const model = models.get(path);
      if (!model) models.set(path, createModel(path, text));
      else if (model.getValue() !== text) rewrite(model, text);
    }
  });
  return models;
}

export function pathOf(uri: monaco.Uri): string | undefined {
  return [...models].find(([, model]) => model.uri.toString() === uri.toString())?.[0];
}

export function rangeIn(model: Model, place: Place): monaco.Range {
  const column = (line: number, points: number) =>
    line >= 1 && line <= model.getLineCount()
      ? toUnitColumn(model.getLineContent(line), points)
      : 1;
  const { line, end_line: endLine } = place;
  return model.validateRange(
    new monaco.Range(line, column(line, place.column), endLine, column(endLine, place.end_column)),
  );
}

/** Undefined for a place outside the project's files, such as in an option's expression. */
export function locationOf(place: Place): monaco.languages.Location | undefined {
  const model = models.get(place.file);
  return model && { uri: model.uri, range: rangeIn(model, place) };
}

export function spotOf(model: Model, { lineNumber, column }: monaco.IPosition): Spot {
  const points = toPointColumn(model.getLineContent(lineNumber), column);
  return { file: pathOf(model.uri) ?? '', line: lineNumber, column: points };
}
