// A language for Monaco. Everything about names and types comes from the engine.

import * as monaco from 'monaco-editor/editor';
import type { SymbolsResult } from '../../wasm/results';
import type { Context, Language } from '../languages/language';
import { languageOfFile } from '../languages/languages';
import { symbolsOf } from '../state/symbols';
import { project } from '../state/workspace';
import { namesAt, occurrences, signatureOf, symbolAt } from './lookup';
import { locationOf, pathOf, rangeIn, spotOf } from './models';

const { languages } = monaco;
type Model = monaco.editor.ITextModel;

class LineState implements monaco.languages.IState {
  constructor(readonly context: Context) {}

  clone(): LineState {
    return this;
  }

  equals(other: LineState): boolean {
    return other.context === this.context;
  }
}

/** Monaco knows these scopes, and matches no brackets inside them. */
const SCOPES = {
  keyword: 'keyword',
  type: 'type',
  literal: 'string',
  comment: 'comment',
  plain: '',
};

export const colouring = ({ tokenizeLine }: Language): monaco.languages.TokensProvider => ({
  getInitialState: () => new LineState('code'),
  tokenize(line, state: LineState) {
    const { tokens, end } = tokenizeLine(line, state.context);
    let next = 0;
    return {
      endState: new LineState(end),
      tokens: tokens.map(({ kind, text }) => {
        const startIndex = next;
        next += text.length;
        return { startIndex, scopes: SCOPES[kind] };
      }),
    };
  },
});

const languageIn = (model: Model) => languageOfFile(pathOf(model.uri) ?? '', model.getValue());
const keywordsOf = (model: Model) => languageIn(model).editing?.keywords ?? [];

/** A spec may come from a stranger, so its comments are shown as text, never as Markdown. */
function plainText(text: string): monaco.IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, '\\$&') };
}

function codeBlock(model: Model, text: string): monaco.IMarkdownString {
  return { value: `\`\`\`${model.getLanguageId()}\n${text.replaceAll('`', "'")}\n\`\`\`` };
}

async function lookUp(model: Model, position: monaco.IPosition) {
  const spot = spotOf(model, position);
  const symbols = await symbolsOf(project.value);
  return { symbols, spot, found: symbols && symbolAt(symbols, spot) };
}

const hover: monaco.languages.HoverProvider = {
  async provideHover(model, position) {
    const word = model.getWordAtPosition(position)?.word;
    const { symbols, found } = await lookUp(model, position);
    const builtin = symbols?.builtins.find(({ name }) => name === word);
    const subject = found?.definition ?? (builtin && { ...builtin, kind: '' });
    if (!subject) return undefined;
    return {
      range: found && rangeIn(model, found.place),
      contents: [codeBlock(model, signatureOf(subject)), plainText(subject.doc)],
    };
  },
};

function completionKind(kind: string): monaco.languages.CompletionItemKind {
  const kinds = languages.CompletionItemKind;
  const known = new Map([
    ['module', kinds.Module],
    ['type', kinds.Struct],
    ['constructor', kinds.EnumMember],
    ['const', kinds.Constant],
    ['var', kinds.Variable],
    ['action', kinds.Event],
    ['keyword', kinds.Keyword],
  ]);
  return known.get(kind) ?? (/def$|builtin/.test(kind) ? kinds.Function : kinds.Value);
}

/** Half-typed text may not parse, and the names of a moment ago are better than none. */
let lastUsefulSymbols: SymbolsResult | undefined;

const completion: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['.'],
  async provideCompletionItems(model, position) {
    const { startColumn, endColumn } = model.getWordUntilPosition(position);
    const { lineNumber } = position;
    const before = model.getLineContent(lineNumber).slice(0, startColumn - 1);
    const { tokens } = languageIn(model).tokenizeLine(`${before}x`, 'code');
    if (tokens.at(-1)?.kind === 'comment') return undefined;
    const qualifier = /(\w+::)*$/.exec(before)?.[0] ?? '';
    const range = new monaco.Range(
      lineNumber,
      startColumn - qualifier.length,
      lineNumber,
      endColumn,
    );
    const { symbols, spot } = await lookUp(model, position);
    if (symbols && namesAt(symbols, spot).size > 0) lastUsefulSymbols = symbols;
    const names = lastUsefulSymbols ? namesAt(lastUsefulSymbols, spot) : [];
    const candidates = [
      ...[...names].map(([name, definition]) => ({ ...definition, name })),
      ...(symbols?.builtins ?? []).map((builtin) => ({ ...builtin, kind: 'builtin' })),
      ...(before.endsWith('.') ? [] : keywordsOf(model)).map((name) => ({
        name,
        kind: 'keyword',
        type: '',
        doc: '',
      })),
    ];
    return {
      suggestions: candidates.map(({ name, kind, type, doc }) => ({
        label: name,
        insertText: name,
        kind: completionKind(kind),
        detail: type,
        documentation: doc,
        sortText: `${kind === 'builtin' ? 1 : 0}${name}`,
        range,
      })),
    };
  },
};

async function everyUse(model: Model, position: monaco.IPosition) {
  const { symbols, found } = await lookUp(model, position);
  return symbols && found ? occurrences(symbols, found.definition).map(locationOf) : [];
}

function renameProblem(model: Model, symbols: SymbolsResult | undefined, name: string) {
  if (!/^[A-Za-z_]\w*$/.test(name)) return `“${name}” is not a name.`;
  const isTaken =
    keywordsOf(model).includes(name) || symbols?.builtins.some((each) => each.name === name);
  return isTaken ? `“${name}” is built into Quint.` : undefined;
}

const rename: monaco.languages.RenameProvider = {
  async resolveRenameLocation(model, position) {
    const { found } = await lookUp(model, position);
    if (found && locationOf(found.definition.place)) {
      const range = rangeIn(model, found.place);
      return { range, text: model.getValueInRange(range) };
    }
    const rejectReason = 'Only a name that these files define can be renamed.';
    return { range: monaco.Range.fromPositions(position), text: '', rejectReason };
  },

  async provideRenameEdits(model, position, text) {
    const { symbols, found } = await lookUp(model, position);
    const places = symbols && found ? occurrences(symbols, found.definition) : [];
    const captures = symbols && places.some((place) => namesAt(symbols, place).has(text));
    const rejectReason = captures
      ? `“${text}” is already in use there.`
      : renameProblem(model, symbols, text);
    if (rejectReason) return { edits: [], rejectReason };
    const edits = places
      .flatMap((place) => locationOf(place) ?? [])
      .map(({ uri, range }) => ({
        resource: uri,
        textEdit: { range, text },
        versionId: undefined,
      }));
    return { edits };
  },
};

/** What any language gets from the engine's symbols. */
export function registerLookUps(id: string): void {
  languages.registerHoverProvider(id, hover);
  languages.registerDefinitionProvider(id, {
    provideDefinition: async (model, position) => (await everyUse(model, position))[0],
  });
  languages.registerReferenceProvider(id, {
    provideReferences: async (model, position) =>
      (await everyUse(model, position)).filter((location) => location !== undefined),
  });
}

export function registerLanguage(language: Language): void {
  const { id, editing } = language;
  if (!editing) return;
  languages.register({ id });
  languages.setTokensProvider(id, colouring(language));
  languages.setLanguageConfiguration(id, {
    comments: { lineComment: editing.lineComment, blockComment: editing.blockComment },
    brackets: [
      ['{', '}'],
      ['[', ']'],
      ['(', ')'],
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
  registerLookUps(id);
  languages.registerCompletionItemProvider(id, completion);
  languages.registerRenameProvider(id, rename);
}
