// Outputs never replace inputs, each other or work done by hand; and how files are written.

import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NODE, ROOT, SANITIZED, save } from './support/statewalk.ts';

const FILES = {
  'self.qnt': `module self {
    import bounds.* from "./lib/bounds"
    var n: int
    action init = n' = 0
    action step = n' = n + 1
    invariant small = n < TOP
  }`,
  'lib/bounds.qnt': 'module bounds { pure val TOP = 2 }',
  'alone1.qnt': "module m { var n: int  action init = n' = 0  action step = n' = n + 1 }",
  'trace.json': '[{"state": {"n": 0}}]',
  'responses.csv': 'name,link\n',
  'tasks.json': '{}',
};

describe.for([
  ['native', SANITIZED],
  ['Node', NODE],
])('the %s host', ([, host]) => {
  /** A folder with those files. In its scripts, `"$@"` is the command. */
  function newFolder() {
    const folder = dirname(save(FILES));
    const path = (name) => join(folder, name);
    const read = (name) => readFileSync(path(name), 'utf8');
    const shell = (script) =>
      spawnSync('bash', ['-c', script, 'bash', ...host], {
        cwd: folder,
        encoding: 'utf8',
        env: { ...process.env, ROOT },
        stdio: ['ignore', 'pipe', 'pipe'],
      });
    return { path, read, shell, names: () => readdirSync(folder, { recursive: true }).sort() };
  }

  test.for([
    ['', 'check self.qnt --out-test ./self.qnt'],
    ['', 'check self.qnt --out-itf lib/../lib/bounds.qnt'],
    ['', 'check "$PWD/self.qnt" --out-smt self.qnt --engine symbolic'],
    ['', 'check - --out-test alone1.qnt < alone1.qnt'],
    ['', 'check /dev/stdin --out-test alone1.qnt < alone1.qnt'],
    ['', 'replay self.qnt trace.json --out-itf ./trace.json'],
    ['', 'mark "$ROOT/public/exercises/course.json" responses.csv --out-csv ./responses.csv'],
    ['', 'forge --tasks tasks.json -o ./tasks.json'],
    ['', "run alone1.qnt --n-traces 3 --out-itf 'alone{seq}.qnt'"],
    ['', 'run alone1.qnt --n-traces 3 --out-itf alone.qnt'],
    ['', "run self.qnt --n-traces 3 --out-itf 'out{seq}' --out-test out2"],
    ['', 'check self.qnt --out-test new --out-itf lib/../new'],
    ['ln -s self.qnt link', 'check self.qnt --out-test link'],
    ['ln -s lib link', 'check self.qnt --out-test link/bounds.qnt'],
    ['ln lib/bounds.qnt link', 'check self.qnt --out-test link'],
    ['ln -s ../new lib/link', 'check self.qnt --out-test new --out-itf lib/link'],
    ['ln -s self.qnt Out.cfg', 'check self.qnt --out-tla Out.tla'],
  ])('after `%s`, refuses `%s`', ([preparation, command]) => {
    const { read, shell, names } = newFolder();
    shell(preparation);
    const before = names();
    const { status, stdout } = shell(`"$@" ${command} --json`.replace(/(tla) --json/, '$1'));
    expect(status).toBe(4);
    if (!command.includes('tla')) expect(JSON.parse(stdout).error).toContain('overwritten');
    expect(names()).toEqual(before);
    for (const [name, text] of Object.entries(FILES)) expect(read(name)).toBe(text);
  });

  test('refuses before it searches', () => {
    const { status, stderr } = newFolder().shell(
      '"$@" check self.qnt --invariant "n >= 0" --out-test lib/bounds.qnt --timeout 100',
    );
    expect([status, stderr]).toEqual([4, expect.stringContaining('it is also an input')]);
  });

  test('replaces an export only while it is unedited', () => {
    const { path, read, shell } = newFolder();
    const exported = (flags = '') => shell(`"$@" check self.qnt --out-tla Out.tla ${flags}`);
    expect(exported().status).toBe(0);
    writeFileSync(path('Out.cfg'), read('Out.cfg').replaceAll('\n', '\r\n'));
    expect(exported('--deadlock').status).toBe(0);
    expect(read('Out.cfg')).toContain('CHECK_DEADLOCK TRUE');

    for (const name of ['Out.tla', 'Out.cfg']) {
      const ours = read(name);
      for (const text of [
        `${ours}\\* Mine.\n`,
        ours.replace('Spec', 'Spex'),
        'INIT Mine\n',
        '\0',
      ]) {
        writeFileSync(path(name), text);
        const before = [read('Out.tla'), read('Out.cfg')];
        const { status, stderr } = exported('--no-invariant');
        expect([status, stderr]).toEqual([4, expect.stringContaining(`${name} would be over`)]);
        expect([read('Out.tla'), read('Out.cfg')]).toEqual(before);
      }
      writeFileSync(path(name), ours);
    }
  });

  test('keeps permissions and symbolic links, and leaves no other file', () => {
    const { path, read, shell, names } = newFolder();
    shell('echo old > kept; chmod 606 kept; ln -s ../kept lib/link; ln -s lib/new dangling');
    const before = names();
    expect(
      shell('umask 027; "$@" check self.qnt --out-itf lib/link --out-test dangling').status,
    ).toBe(2);
    expect(JSON.parse(read('kept')).states).toHaveLength(3);
    expect(read('lib/new')).toContain('run ');
    expect(['kept', 'lib/new'].map((name) => statSync(path(name)).mode & 0o777)).toEqual([
      0o606, 0o640,
    ]);
    for (const name of ['lib/link', 'dangling'])
      expect(lstatSync(path(name)).isSymbolicLink()).toBe(true);
    expect(names()).toEqual([...before, 'lib/new'].sort());
  });

  test('leaves a file as it was if the new text does not fit', () => {
    const { read, shell, names } = newFolder();
    const before = names();
    const { status, stderr } = shell('trap "" XFSZ; ulimit -f 1; "$@" forge --n 9 -o tasks.json');
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot write tasks.json')]);
    expect([read('tasks.json'), names()]).toEqual([FILES['tasks.json'], before]);
  });

  test.for([
    ['"$@" /dev/stdout', /^{.*"states".*REFUTED/s],
    ['"$@" /dev/stdout | cat', /^{.*"states".*REFUTED/s],
    ['echo old > log; "$@" /dev/stdout >> log; cat log', /^old\n{.*"states".*REFUTED/s],
    ['"$@" /dev/stdout > log; cat log', /^{.*"states".*REFUTED/s],
    ['"$@" /dev/null > /dev/null; echo $?; test -c /dev/null && echo device', /^2\ndevice\n$/],
    [
      'mkfifo pipe; cat pipe & "$@" pipe > log; wait; test -p pipe && echo pipe',
      /"states".*pipe\n$/s,
    ],
    ['"$@" >(cat) > log; wait $!', /"states"/],
    ['exec 3> log 4< log; "$@" /dev/fd/3 > /dev/null; cat <&4', /"states"/],
  ])('writes to a stream: %s', ([script, printed]) => {
    const { stdout } = newFolder().shell(`set -- "$@" check self.qnt --out-itf; ${script}`);
    expect(stdout).toMatch(printed);
  });
});
