import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { check, commandLine } from '../../web/engine/commands';
import { toFaultReport } from '../../web/exports/fault-report';
import { counter } from '../browser/support/specs';
import { finish } from './support/engine';
import { SEEDED } from './support/values';

function wordsOf(line: string): string[] {
  const script = `statewalk() { printf '%s\\0' "$@"; }; ${line}`;
  return execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1);
}

test('a shell reads the command line as the words that the page ran', () => {
  const unit = fc.constantFrom(...'a\'"\\$`;&|*~# \n=é()!');
  const [args = []] = fc.sample(fc.array(fc.string({ unit }), { minLength: 300 }), SEEDED);
  expect(wordsOf(commandLine(args))).toEqual(args);
});

test('a report alone is enough to get its result again', () => {
  const entry = 'my `spec`.qnt';
  const files = { [entry]: `${counter(5, 3)}/*\n\`\`\`\n# Forged heading\n*/` };
  const project = { files, entry, options: { invariant: ['small', '"it\'s" != "$HOME"'] } };
  const { args } = check(project);
  const result = JSON.parse(finish({ args, files }).stdout);
  const facts = { version: '1', browser: 'B', link: 'L', expectation: '\n# PROVED' };
  const tokens = marked.lexer(toFaultReport({ ...facts, project, args, result }));
  const textsOf = (type: string) =>
    tokens.flatMap((token) => (token.type === type && 'text' in token ? token.text : []));
  expect(textsOf('heading')).toEqual([
    ...['A wrong verdict', 'Command line', 'Options', 'File `` my `spec`.qnt ``', 'Result', 'Link'],
  ]);
  const [line, , text, printed] = textsOf('code');
  const again = finish({ args: wordsOf(line), files: { [entry]: text } });
  expect(JSON.parse(again.stdout)).toEqual(JSON.parse(printed));
  expect(result.verdict).toBe('REFUTED');
});
