import { expect, test } from 'vitest';
import type { CheckResult, ReplayResult, ValidateResult } from '../../wasm/results';
import type { Options } from '../../wasm/shared/options';
import type { Project } from '../../wasm/shared/project';
import * as commands from '../../web/engine/commands';
import { holdsJsonSpec } from '../../web/languages/json';
import { nameFor } from '../../web/languages/languages';
import { completeOptions } from '../../web/project/selection';
import { tracesOfResult } from '../../web/trace/trace';
import { exampleProject, finish, run } from './support/engine';

function checked(spec: object, options: Options = {}): Project {
  const project = { files: { 'm.json': JSON.stringify(spec) }, entry: 'm.json', options };
  const { outline } = run<ValidateResult>(commands.validate(project));
  return { ...project, options: completeOptions(project, outline) };
}

test('a spec, even a broken one, is told from a trace', () => {
  const door = exampleProject('open_door');
  const text = door.files[door.entry] ?? '';
  expect([text, text.slice(0, -20)].map(holdsJsonSpec)).toEqual([true, true]);
  const traces = [finish(commands.check(door)).stdout, '{"vars": ["initial"], "states": []}', '[]'];
  expect(traces.filter(holdsJsonSpec)).toEqual([]);
});

test('a file’s extension follows a spec of the other language, and nothing less', () => {
  expect(nameFor('a.qnt', '\n{ "fields": [] }')).toBe('a.json');
  expect(nameFor('a.json', '// Mine\nmodule a {}')).toBe('a.qnt');
  expect(nameFor('a.qnt', '{ var n: int }')).toBe('a.qnt');
  expect(nameFor('a.json', '')).toBe('a.json');
});

test('odd names and mixed values are checked and replayed', () => {
  const project = checked({
    name: 'a <b>',
    fields: ['a b', '__proto__'],
    initial: { 'a b': null, ['__proto__']: 0 },
    transitions: [{ label: 'say "hi"', set: { 'a b': 'x', ['__proto__']: { incr: 1 } } }],
    invariants: { 'one, two': { forbid: { ['__proto__']: 2 } } },
  });
  const [trace] = tracesOfResult(project, run<CheckResult>(commands.check(project)));
  expect(trace?.steps).toHaveLength(3);
  expect(run<ReplayResult>(commands.replay(project, trace?.steps ?? []))).toMatchObject({
    valid: true,
    invariants: { 'one, two': { holds_in_last_state: false } },
  });
});

test('a wider bound on integers reaches every command', () => {
  const spec = {
    fields: ['n'],
    initial: { n: 100 },
    transitions: [{ when: { n: 100 }, set: { n: 101 } }],
    invariants: { small: { forbid: { n: 102 } } },
  };
  const project = checked(spec, { 'int-bound': 128 });
  expect(run<CheckResult>(commands.check(project)).verdict).toBe('PROVED');
  for (const command of [
    commands.moves(project),
    commands.graph(project, { maxNodes: 5 }),
    commands.convert(project),
    commands.exportModel(project, 'promela'),
  ]) {
    expect(finish(command).exitCode).toBe(0);
  }
});
