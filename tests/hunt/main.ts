// The long hunt for wrong answers. differential.test.ts runs a share of it.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { COMPARISONS } from './comparisons.ts';
import { BatchHost, WasmHost } from './hosts.ts';
import { Hunt } from './hunt.ts';
import { Trial } from './trial.ts';

const USAGE = `Usage: ./build.sh hunt [FLAGS]

Checks seeded random specs in every way that should give the same answer. Exits with 1 if one
differs, or if no spec suited the plain evaluator or a comparison that --only names.

  --specs N        how many (default 10000)
  --first SEED     the first one (default 1)
  --only A,B       give every spec these comparisons, and no other:
                   ${Object.keys(COMPARISONS).join(', ')}
  --jobs N         engine processes (default 2)
  --host PROGRAM   default build/batch; build/sanitized/batch has ASan and UBSan
  --save FOLDER    write the first spec there, and print its command line`;

const REPORT_EVERY = 5000;
const LONGEST_MESSAGE = 2000;

const text = (fallback?) => ({ type: 'string', default: fallback }) as const;
const { values: flags } = parseArgs({
  options: {
    specs: text('10000'),
    first: text('1'),
    only: text(),
    jobs: text('2'),
    host: text('build/batch'),
    save: text(),
    help: { type: 'boolean' },
  },
});
const [specs, first, jobs] = [flags.specs, flags.first, flags.jobs].map(Number);
const only = flags.only?.split(',');

function report(hunt: Hunt) {
  for (const [name, count] of Object.entries(hunt.counts).sort())
    console.log(`${String(count).padStart(10)}  ${name}`);
  const seconds = Object.entries(hunt.milliseconds).map(
    ([name, spent]) => `${name} ${(spent / 1000).toFixed(1)}`,
  );
  console.log(`${String(hunt.failures.length).padStart(10)}  disagreements`);
  console.log(`Seconds: ${seconds.join(', ')}\n`);
}

async function save(folder) {
  const host = new BatchHost(flags.host);
  const trial = new Trial(first, host);
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries<string>(trial.files))
    writeFileSync(join(folder, name), content);
  await trial.begin().catch((error) => console.error(error.message));
  console.log(`statewalk ${trial.check.map((word) => `'${word}'`).join(' ')}`);
  await host.close();
}

async function huntAll() {
  const hunt = new Hunt(only && Object.fromEntries(only.map((name) => [name, 1])));
  const wasm = new WasmHost();
  let [started, finished, printed] = [0, 0, 0];
  const work = async () => {
    const native = new BatchHost(flags.host);
    while (started < specs) {
      await hunt.try(first + started++, { native, wasm });
      for (; printed < hunt.failures.length; printed++) {
        const { seed, comparison, message } = hunt.failures[printed];
        console.log(`Seed ${seed}, ${comparison}: ${message.slice(0, LONGEST_MESSAGE)}\n`);
      }
      if (++finished % REPORT_EVERY === 0 && finished < specs) report(hunt);
    }
    await native.close();
  };
  await Promise.all(Array.from({ length: jobs }, work));
  report(hunt);
  const unmade = (only ?? ['plain']).filter((name) => !hunt.made.has(name));
  if (unmade.length > 0) console.log(`Nothing was compared with: ${unmade.join(', ')}`);
  process.exitCode = hunt.failures.length + unmade.length > 0 ? 1 : 0;
}

const areValid =
  [specs, first, jobs].every((number) => Number.isInteger(number) && number > 0) &&
  (only ?? []).every((name) => name in COMPARISONS);
if (flags.help || !areValid) {
  console.log(USAGE);
  process.exitCode = flags.help ? 0 : 2;
} else if (flags.save) {
  await save(flags.save);
} else {
  await huntAll();
}
