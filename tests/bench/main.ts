// `./build.sh bench`: times Statewalk beside SPIN and TLC, and checks what each finds.

import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, type } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../browser/support/site';
import { chart } from './chart';
import { chromiumVersion, closeChromium } from './chromium';
import { MODELS, START_UP, scaleTask, type Task, taskFor } from './models';
import { comparisonTables, type Row, scaleTable } from './tables';
import { TOOLS, type ToolName, timeTask } from './tools';

const USAGE = `Usage: ./build.sh bench [MODEL...] [FLAGS]

  MODEL          ${MODELS.map(({ name }) => name).join(', ')}; default: all
  --tools A,B    ${Object.keys(TOOLS).join(', ')}; default: all that are here
  --small        use the small instances
  --scale        search 100 million states natively (2 GB) and 30 million in Chromium instead
  --seconds N    repeat each run for this long, and take the median; default: 2
  --write        put the tables and the chart in docs/reference/performance.md

TLC is run if the variable TLC holds a command that launches it, with any path in full.`;

const MILLION = 1_000_000;
const SCALES: Partial<Record<ToolName, Task[]>> = {
  native: [3, 100].map((millions) => scaleTask(millions * MILLION, 4096)),
  threads: [3, 100].map((millions) => scaleTask(millions * MILLION, 4096)),
  // With the page's own limit.
  chromium: [3, 30].map((millions) => scaleTask(millions * MILLION, 1024)),
};

function refuse(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readCommandLine() {
  const flag = { type: 'boolean' } as const;
  const text = { type: 'string' } as const;
  const options = { tools: text, seconds: text, small: flag, scale: flag, write: flag, help: flag };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { values: flags, positionals: names } = readCommandLine();
const seconds = Number(flags.seconds ?? 2);
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
if (!(seconds >= 0)) refuse('--seconds takes a number');
for (const name of names)
  if (!MODELS.some((model) => model.name === name)) refuse(`There is no model ${name}.`);

function chooseTools(): ToolName[] {
  const wanted = flags.tools?.split(',') ?? Object.keys(flags.scale ? SCALES : TOOLS);
  return (wanted as ToolName[]).filter((name) => {
    if (!Object.hasOwn(flags.scale ? SCALES : TOOLS, name))
      refuse(`There is no tool ${name} for this.`);
    const lack = TOOLS[name].lack?.();
    if (lack && flags.tools) refuse(`${TOOLS[name].title} cannot be run: ${lack}.`);
    if (lack) console.error(`${TOOLS[name].title} is left out: ${lack}.`);
    return !lack;
  });
}

async function timeRow(task: Task, tools: ToolName[]): Promise<Row> {
  const row: Row = { task, costs: {} };
  for (const tool of tools) {
    const what = `${task.model.name}, ${task.size.states} states, ${TOOLS[tool].title}`;
    try {
      const cost = await timeTask(TOOLS[tool], task, seconds);
      if (cost) console.error(`${what}: ${cost.seconds.toFixed(3)} s`);
      row.costs[tool] = cost;
    } catch (error) {
      console.error(`${what} FAILED: ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
  return row;
}

const startingLoad = loadavg()[0]?.toFixed(1);

function machine(): string {
  const browser = chromiumVersion() ? `, Chromium ${chromiumVersion()?.split('.')[0]}` : '';
  const processor = `${availableParallelism()} ${cpus()[0]?.model.trim()} cores`;
  return `Measured on ${processor} under ${type()}, at a load of ${startingLoad} before the run, with Node ${process.versions.node.split('.')[0]}${browser}.`;
}

/** Prints the tables, and with --write puts them between the section's two marks. */
function publish(section: string, tables: string): boolean {
  const text = `${machine()}\n\n${tables}`;
  console.log(`\n${text}`);
  if (!flags.write || process.exitCode) return false;
  const path = join(ROOT, 'docs/reference/performance.md');
  const [before, , after] = readFileSync(path, 'utf8').split(new RegExp(`<!-- /?${section} -->`));
  if (after === undefined) throw new Error(`${path} has no marks for ${section}`);
  writeFileSync(path, `${before}<!-- ${section} -->\n${text}\n<!-- /${section} -->${after}`);
  return true;
}

async function compare(tools: ToolName[]): Promise<void> {
  const rows = [];
  for (const model of MODELS) {
    const task = taskFor(model, flags.small ? 'small' : 'large');
    if (task && (names.length === 0 || names.includes(model.name)))
      rows.push(await timeRow(task, tools));
  }
  const startUp = await timeRow(
    START_UP,
    tools.filter((tool) => tool === 'native'),
  );
  const picture = flags.write
    ? '\n\n![States a second, by model and tool](../images/speed.svg)'
    : '';
  if (publish('comparison', comparisonTables(rows, startUp.costs.native) + picture))
    writeFileSync(join(ROOT, 'docs/images/speed.svg'), chart(rows));
}

async function scale(tools: ToolName[]): Promise<void> {
  const rows = [];
  for (const tool of tools) {
    for (const task of SCALES[tool] ?? []) rows.push(await timeRow(task, [tool]));
  }
  publish('scale', scaleTable(rows));
}

try {
  await (flags.scale ? scale : compare)(chooseTools());
} finally {
  await closeChromium();
}
