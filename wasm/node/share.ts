// `statewalk share`: prints a link that opens a spec in the page.

import { loadEngine } from '../full-engine.js';
import type { CheckResult } from '../results.js';
import { decodeText } from '../shared/decode.js';
import { MAX_LINK_STEPS } from '../shared/link.js';
import { readOptions } from '../shared/options.js';
import { messageOf, Refusal } from './failures.js';
import { readFile } from './files.js';
import { LOCAL_SITE, linkNotes, readSite, refuseOutsideFiles, shareSpec } from './links.js';
import { CHECK_FLAGS, checkFlags } from './options.js';
import { type Files, runInWorker } from './run.js';
import { readArguments, readWhole } from './usage.js';
import { visible, visibleLines } from './visible.js';

const TEXT = { type: 'string' } as const;

const USAGE = {
  command: 'share',
  operands: ['FILE'],
  summary: 'Print a link that opens the spec in the page. Nothing is uploaded: the link holds it.',
  flags: {
    ...CHECK_FLAGS,
    site: TEXT,
    trace: TEXT,
    loop: TEXT,
    note: TEXT,
    'allow-outside-imports': { type: 'boolean' } as const,
  },
  help: `
  --site URL                Where the page is. Default: $STATEWALK_SITE, or ${LOCAL_SITE}.
  --trace FILE              A trace to play: ITF, or the JSON result of a check.
  --loop INDEX              With --temporal: the state that the trace's last one leads back to.
                            Default: the one in the result of a check.
  --note TEXT               A message for the reader.
  --allow-outside-imports   Pack imports that are outside the spec's git repository (or else the
                            working folder), or that are reached through a symbolic link.

The link also keeps these flags of \`check\`:
${Object.keys(CHECK_FLAGS)
  .map((flag, index) => `${index % 6 === 0 ? '\n ' : ''} --${flag}`)
  .join('')}
`,
};

async function readTrace(path: string): Promise<Uint8Array> {
  const { fileLimit } = await loadEngine();
  try {
    return readFile(path, fileLimit + 1);
  } catch (error) {
    throw new Refusal(
      `cannot read ${path}: ${messageOf(error)}`,
      'give ITF, or the JSON of a check',
    );
  }
}

/** In the result of a check, the loop of the lasso that `replay` will take. */
function loopIn(trace: Uint8Array, chosen: string[] | undefined): number | undefined {
  try {
    const { temporal, untyped }: CheckResult = JSON.parse(decodeText(trace) ?? '');
    // A TLA+ configuration names its own properties.
    const properties = chosen ?? (untyped ? Object.keys(temporal ?? {}) : []);
    return properties.map((name) => temporal?.[name]?.loop).find((loop) => loop !== undefined);
  } catch {
    // The replay will say what is wrong with the file.
    return undefined;
  }
}

export async function share(args: string[]): Promise<number> {
  const parsed = readArguments(args, USAGE);
  if (!parsed) return 0;
  const {
    site,
    trace,
    loop,
    note,
    'allow-outside-imports': allowsOutside,
    ...flags
  } = parsed.values;
  const options = readOptions(flags);
  const content = trace === undefined ? undefined : await readTrace(trace);
  const files: Files = new Map(trace !== undefined && content ? [[trace, content]] : []);
  const run = (args: string[]) => runInWorker({ args, files, readsDisk: true });

  // With --help, the engine judges the flags' values and does no more.
  const { outcome } = await run(['check', ...checkFlags(options), '--help']);
  if (outcome.exitCode !== 0) {
    process.stderr.write(outcome.stderr);
    return outcome.exitCode;
  }
  const { link, contents, problem } = await shareSpec(run, readSite(site), {
    entry: parsed.positionals[0] ?? '',
    options,
    trace,
    loop:
      loop === undefined
        ? content && loopIn(content, options.temporal)
        : readWhole('--loop', loop, 0, MAX_LINK_STEPS),
    note,
    admit: allowsOutside
      ? undefined
      : (read) => refuseOutsideFiles(read, 'add --allow-outside-imports'),
  });
  if (problem) process.stderr.write(`warning: the spec has an error: ${visibleLines(problem)}\n`);
  for (const text of [`the link holds ${contents}`, ...linkNotes(link)]) {
    process.stderr.write(`note: ${visible(text)}\n`);
  }
  process.stdout.write(`${link}\n`);
  return 0;
}
