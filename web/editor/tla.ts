// TLA+ and its configuration files in Monaco. This is downloaded when the first such file is shown.

import * as monaco from 'monaco-editor/editor';
import { junctionIndent } from '../languages/junctions';
import type { Language } from '../languages/language';
import { TLA } from '../languages/tla';
import { colouring, registerLookUps } from './language';

/** A new line starts under the bullet of the list that the last one was in. */
function alignOnEnter(editor: monaco.editor.ICodeEditor): void {
  editor.onKeyDown((event) => {
    const [model, [selection, ...others] = []] = [editor.getModel(), editor.getSelections() ?? []];
    const isPlainEnter = event.equals(monaco.KeyCode.Enter) && !event.browserEvent.isComposing;
    if (!isPlainEnter || !editor.hasTextFocus() || model?.getLanguageId() !== TLA.id) return;
    if (!selection || others.length > 0) return;
    const before = model
      .getLineContent(selection.startLineNumber)
      .slice(0, selection.startColumn - 1);
    const indent = junctionIndent(before);
    if (indent === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const rest = model.getLineContent(selection.endLineNumber).slice(selection.endColumn - 1);
    const blanks = rest.length - rest.trimStart().length;
    const range = selection.setEndPosition(selection.endLineNumber, selection.endColumn + blanks);
    const [line, column] = [selection.startLineNumber + 1, indent + 1];
    editor.pushUndoStop();
    editor.executeEdits(
      'keyboard',
      [{ range, text: `\n${' '.repeat(indent)}` }],
      [new monaco.Selection(line, column, line, column)],
    );
    editor.revealLine(line);
  });
}

export function registerTla(language: Language): void {
  monaco.languages.setTokensProvider(language.id, colouring(language));
  monaco.languages.setLanguageConfiguration(language.id, {
    comments: { lineComment: '\\*', blockComment: ['(*', '*)'] },
    brackets: [
      ['{', '}'],
      ['[', ']'],
      ['(', ')'],
      ['<<', '>>'],
    ],
    colorizedBracketPairs: [],
    autoClosingPairs: [
      { open: '{', close: '}' },
      { open: '[', close: ']' },
      { open: '(', close: ')' },
      { open: '"', close: '"', notIn: ['string', 'comment'] },
    ],
    wordPattern: /\w+/,
  });
  registerLookUps(language.id);
  if (language !== TLA) return;
  monaco.editor.getEditors().forEach(alignOnEnter);
  monaco.editor.onDidCreateEditor(alignOnEnter);
}
