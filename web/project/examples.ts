// The gallery, in teaching order. The specs themselves are in public/examples.

import { BadInput } from '../../wasm/shared/input';
import type { Options } from '../../wasm/shared/options';
import { type Project, usualConfig } from '../../wasm/shared/project';
import { JSON_SPEC } from '../languages/json';
import type { Language } from '../languages/language';
import { QUINT } from '../languages/quint';
import { TLA } from '../languages/tla';

export interface Example {
  name: string;
  title: string;
  lesson: string;
  /** The button that turns the spec into its twin, `NAME_fixed.qnt`. A puzzle has no twin. */
  repair?: string;
  /** The temporal property to check, in the spec and in its twin. */
  temporal?: string;
  /**
   * For an example that needs the solver: a step action with few enough choices to list, which
   * still reaches the bug. The gallery's picture comes from it, so that no solver is downloaded.
   */
  previewStep?: string;
  /** Left out for Quint. */
  language?: Language;
}

export const DEFAULT_EXAMPLE = 'lost_update';

export const EXAMPLES: readonly Example[] = [
  {
    name: 'lost_update',
    title: 'Lost update',
    lesson: 'Two processes each add 1 to a counter, and it ends at 1.',
    repair: 'Add a lock',
  },
  {
    name: 'overdraft',
    title: 'Overdraft',
    lesson: 'A check is stale by the time it is acted on.',
    repair: 'Check again when paying',
  },
  {
    name: 'water_jugs',
    title: 'Water jugs',
    lesson: 'Claim that a puzzle is impossible, and the counterexample solves it.',
  },
  {
    name: 'river_crossing',
    title: 'River crossing',
    lesson: 'A wolf, a goat, a cabbage and one small boat.',
  },
  {
    name: 'peterson',
    title: 'Peterson’s lock',
    lesson: 'Two lines in the wrong order let both processes in.',
    repair: 'Raise the flag first',
  },
  {
    name: 'dining_philosophers',
    title: 'Dining philosophers',
    lesson: 'Everyone holds one fork and waits for another.',
    repair: 'Order the forks',
  },
  {
    name: 'bounded_buffer',
    title: 'Bounded buffer',
    lesson: 'Two producers see the same free slot.',
    repair: 'Reserve the slot',
  },
  {
    name: 'stale_cache',
    title: 'Stale cache',
    lesson: 'A slow reader puts back what a writer has just cleared.',
    repair: 'Cancel late fills',
  },
  {
    name: 'lease_lock',
    title: 'Lease lock',
    lesson: 'A paused client still believes that it holds the lock.',
    repair: 'Fence the writes',
  },
  {
    name: 'alternating_bit',
    title: 'Alternating bit',
    lesson: 'An old acknowledgement is taken for a new one.',
    repair: 'Compare the bit',
  },
  {
    name: 'two_phase_commit',
    title: 'Two-phase commit',
    lesson: 'A participant votes yes, then gives up waiting.',
    repair: 'Wait after voting',
  },
  {
    name: 'leader_election',
    title: 'Leader election',
    lesson: 'A restart makes a server forget its vote.',
    repair: 'Remember the vote',
  },
  {
    name: 'paxos',
    title: 'Paxos',
    lesson: 'A new leader ignores what was already accepted.',
    repair: 'Adopt the accepted value',
  },
  {
    name: 'krack',
    title: 'Key reinstallation (KRACK)',
    lesson: 'A repeated handshake message makes a Wi-Fi client use a nonce twice.',
    repair: 'Install the key once',
  },
  {
    name: 'sa_query',
    title: 'Wi-Fi SA Query',
    lesson: 'One forged frame throws a station off its network.',
    repair: 'Wait for the timeout',
  },
  {
    name: 'block_ack',
    title: 'Wi-Fi block ack',
    lesson: 'A frame that is sent again is delivered again.',
    repair: 'Ask the scoreboard',
  },
  {
    name: 'xn_handover',
    title: '5G Xn handover',
    lesson: 'The old base station lets go before the core has switched paths.',
    repair: 'Wait for the path switch',
  },
  {
    name: 'rlc_retransmission',
    title: '5G retransmission',
    lesson: 'A timer looks at the wrong count, and resends past the limit.',
    repair: 'Count every resend',
  },
  {
    name: 'random_access',
    title: '5G random access',
    lesson: 'Two phones collide, and both believe that they won.',
    repair: 'Check the winner’s name',
  },
  {
    name: 'lost_wakeup',
    title: 'Lost wake-up',
    lesson: 'Nothing bad happens, but the job is never done.',
    repair: 'Look again before sleeping',
    temporal: 'jobIsDone',
  },
  {
    name: 'spin_lock',
    title: 'Starvation',
    lesson: 'The lock is free again and again, and one process never gets it.',
    repair: 'Queue for the lock',
    temporal: 'everyoneEnters',
  },
  {
    name: 'corridor',
    title: 'Livelock',
    lesson: 'Two people in a corridor keep stepping aside for each other.',
    repair: 'Give one right of way',
    temporal: 'bothGetBy',
  },
  {
    name: 'ring_buffer',
    title: 'Refinement',
    lesson: 'A ring buffer should behave as a queue, but a full one looks empty.',
    repair: 'Keep a slot spare',
    temporal: 'refinesQueue',
  },
  {
    name: 'token_overflow',
    title: 'Token overflow',
    lesson: 'Among 2^256 amounts, a few make money out of nothing.',
    repair: 'Refuse a total that wraps',
    previewStep: 'payOthers("ann", 2 ^ 255)',
  },
  {
    name: 'clock_skew',
    title: 'Clock skew',
    lesson: 'Time has no end, and a slow clock makes two leaders.',
    repair: 'Give up the lease early',
    previewStep: 'any { acquire("ann"), acquire("bob"), tick(LEASE, "ann", SKEW) }',
  },
  {
    name: 'open_door',
    title: 'Open door, in JSON',
    lesson: 'A state machine as plain data: nobody looks at the lock.',
    language: JSON_SPEC,
  },
  {
    name: 'stuck_order',
    title: 'Stuck order, in JSON',
    lesson: 'No rule is broken, but one order can never be closed.',
    language: JSON_SPEC,
  },
  {
    name: 'RetriedPayment',
    title: 'Retried payment, in TLA+',
    lesson: 'A receipt is lost, the customer asks again, and the bank charges twice.',
    language: TLA,
  },
  {
    name: 'TokenRing',
    title: 'Token ring, in TLA+',
    lesson: 'A proof: one token lets one station send at a time, and reaches all that wait.',
    language: TLA,
  },
  {
    name: 'BusyReaders',
    title: 'Busy readers, in TLA+',
    lesson: 'Readers take turns to hold the lock, and a writer waits for ever.',
    language: TLA,
  },
  {
    name: 'SharedPointer',
    title: 'Shared pointer, in PlusCal',
    lesson: 'Two threads each see a count of zero, and free the same memory.',
    language: TLA,
  },
  {
    name: 'WrongWakeup',
    title: 'Wrong wake-up, in PlusCal',
    lesson: 'A consumer wakes another consumer, and then every thread sleeps.',
    language: TLA,
  },
];

export function findExample(name: string): Example | undefined {
  return EXAMPLES.find((example) => example.name === name);
}

export function exampleFile(name: string): string {
  return `${name}${(findExample(name)?.language ?? QUINT).extension}`;
}

/** The spec first. */
export function exampleFiles(name: string): string[] {
  const entry = exampleFile(name);
  return findExample(name)?.language === TLA ? [entry, usualConfig(entry)] : [entry];
}

/** The options that an example, or its twin, opens with. */
export function exampleOptions(name: string): Options {
  const temporal = findExample(name.replace(/_fixed$/, ''))?.temporal;
  return temporal ? { temporal: [temporal] } : {};
}

/** The options with which an example's picture is made. */
export function previewOptions(name: string): Options {
  const step = findExample(name)?.previewStep;
  return { ...exampleOptions(name), engine: 'explicit', step };
}

export async function loadExample(name: string): Promise<Project> {
  const twinOf = findExample(name.replace(/_fixed$/, ''));
  if (!findExample(name) && !twinOf?.repair)
    throw new BadInput('There is no example of that name.');
  const files = exampleFiles(name).map(async (file) => {
    const response = await fetch(`examples/${file}`).catch(() => undefined);
    if (!response?.ok) throw new BadInput('It could not be downloaded.');
    return [file, await response.text()];
  });
  const entry = exampleFile(name);
  return {
    files: Object.fromEntries(await Promise.all(files)),
    entry,
    options: exampleOptions(name),
  };
}

/** The twin's text under the example's own module name, so that it can be applied as an edit. */
export async function loadRepair({ name }: Example): Promise<string> {
  const { files, entry } = await loadExample(`${name}_fixed`);
  return (files[entry] ?? '').replace(`module ${name}_fixed`, `module ${name}`);
}

export const BLANK_PROJECT: Project = {
  files: {
    'counter.qnt': `module counter {
  var n: int

  action init = n' = 0

  action step = any {
    all { n < 5, n' = n + 1 },
    n' = 0,
  }

  invariant bounded = n <= 5
}
`,
  },
  entry: 'counter.qnt',
  options: {},
};

export const BLANK_MACHINE: Project = {
  files: {
    'fridge.json': `{
  "name": "fridge",
  "fields": ["light", "door"],
  "initial": { "light": "off", "door": "shut" },
  "transitions": [
    {
      "label": "open",
      "when": { "door": "shut" },
      "set": { "door": "open", "light": "on" }
    },
    {
      "label": "shut",
      "when": { "door": "open" },
      "set": { "door": "shut", "light": "off" }
    }
  ],
  "invariants": {
    "dark_when_shut": { "forbid": { "door": "shut", "light": "on" } }
  }
}
`,
  },
  entry: 'fridge.json',
  options: {},
};
