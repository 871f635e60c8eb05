// The typed wrapper around the WebAssembly engine, for Node and for the page's worker alike.

import type { default as createEngine, EngineModule } from '#engine';

export interface Progress {
  states: number;
  depth: number;
  bytes: number;
  seconds: number;
}

export interface Outcome {
  exitCode: number;
  stdout: string;
  stderr: string;
  /** Files that the command asks its host to write, such as `--out-itf`. */
  files: { path: string; text: string }[];
}

/** One Z3 session, which keeps its state between queries. */
export interface Solver {
  /** All that Z3 prints for the SMT-LIB commands. Rejects if Z3 cannot be loaded, or dies. */
  ask(query: string): Promise<string>;
  /** Ends it at once, even in the middle of a query. */
  stop(): void;
}

export interface FileIdentity {
  /** The same for all paths to one file, and for no others. */
  key: string;
  exists: boolean;
}

/** Undefined for a pipe, a terminal or a device, and for a path that leads nowhere. */
export type IdentifyFile = (path: string) => FileIdentity | undefined;

export interface Host {
  /** The file's content; `-` is standard input. Throws an error that says why if there is none. */
  readFile(path: string): Uint8Array | string;
  /** Called when a job first needs the solver, if it ever does. */
  startSolver?(): Solver;
  colour?: boolean;
  /** As `NAME=VALUE`. A spec sees these only if the command line says so. */
  environment?: readonly string[];
  /** Whether it attends to `Job.awaited`, as the command `repl` would like. */
  offersDialogue?: boolean;
}

/** What a user does at a prompt. */
export type Answer = { line: string } | 'interrupt' | 'end';

export type SolverReply = { text: string } | { failure: string };

// A spreadsheet needs the byte order mark that the engine writes for it.
const DECODER = new TextDecoder('utf-8', { ignoreBOM: true });

const EVENT_NEEDS_FILE = 1;
const EVENT_DONE = 2;
const EVENT_NEEDS_SOLVER = 3;
const AWAITED_AT: Record<number, 'output' | 'line'> = { 4: 'output', 5: 'line' };

const [FILE_UNKNOWN, FILE_ABSENT, FILE_PRESENT] = [0, 1, 2];

function textAt(module: EngineModule, pointer: number): string {
  const bytes = module.HEAPU8.subarray(pointer >>> 0);
  return DECODER.decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One run of a command line. It does work only inside `step`, so not calling that pauses it. */
export class Job {
  readonly #module: EngineModule;
  readonly #host: Host;
  readonly #job: number;
  #solver: Solver | undefined;
  #session = 0;
  #asking: Promise<void> | undefined;
  #reply: SolverReply | undefined;
  /** In a dialogue, what the last step has left for the host: to take output, or to give a line. */
  awaited: 'output' | 'line' | undefined;

  constructor(module: EngineModule, args: readonly string[], host: Host) {
    this.#module = module;
    this.#host = host;
    const words = args.map((word) => `${word.replaceAll('\0', '\ufffd')}\0`).join('');
    this.#job = this.#lend(words, (at) =>
      module._bridge_start(args.length, at, host.colour ? 1 : 0),
    );
    if (this.#job === 0) throw new Error('not enough memory to start');
    if (host.offersDialogue) module._statewalk_offer_dialogue(this.#job);
    for (const entry of host.environment ?? []) {
      this.#lend(`${entry}\0`, (at) => module._statewalk_give_environment(this.#job, at));
    }
  }

  /** Works for about this long. Returns the outcome once there is one. */
  step(milliseconds: number): Outcome | undefined {
    this.#deliverReply();
    for (;;) {
      const event = this.#module._statewalk_step(this.#job, milliseconds);
      this.#followSession();
      this.awaited = AWAITED_AT[event];
      if (event === EVENT_NEEDS_SOLVER) this.#asking ??= this.#askSolver();
      if (event === EVENT_DONE) this.#solver?.stop();
      if (event !== EVENT_NEEDS_FILE) return event === EVENT_DONE ? this.#outcome() : undefined;
      this.#supplyFile();
    }
  }

  /** After the first step: whether the command line has `--watch`, which is the host's to honour. */
  get watches(): boolean {
    return this.#module._statewalk_watches(this.#job) !== 0;
  }

  /** Whether the solver is at work, so that a step would only look at the time limit. */
  get isWaiting(): boolean {
    return this.#asking !== undefined && this.#reply === undefined;
  }

  /** Resolves when the job has work to do again, or after this long. */
  async idle(milliseconds: number): Promise<void> {
    if (!this.isWaiting) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const timeout = new Promise((resolve) => {
      timer = setTimeout(resolve, milliseconds);
    });
    await Promise.race([this.#asking, timeout]);
    clearTimeout(timer);
  }

  progress(): Progress {
    const at = this.#module._statewalk_progress(this.#job) >>> 0;
    const figures = new Float64Array(this.#module.HEAPU8.buffer, at, 4);
    const [states = 0, depth = 0, bytes = 0, seconds = 0] = figures;
    return { states, depth, bytes, seconds };
  }

  progressLine(): string {
    return this.#text(this.#module._statewalk_progress_line(this.#job));
  }

  /** What an unfinished `check` would print if it ended now; empty before its search begins. */
  interim(): string {
    return this.#text(this.#module._statewalk_interim(this.#job));
  }

  /** `deliver` prints the text and writes the files, and says whether it could write them. */
  takeOutput(deliver: (output: Outcome) => boolean): void {
    this.#module._statewalk_output_taken(this.#job, deliver(this.#outcome()) ? 1 : 0);
  }

  prompt(): string {
    return this.#text(this.#module._statewalk_prompt(this.#job));
  }

  answer(answer: Answer): void {
    const module = this.#module;
    if (answer === 'end') module._statewalk_end_lines(this.#job);
    else if (answer === 'interrupt') module._statewalk_drop_line(this.#job);
    else this.#lend(answer.line, (at, size) => module._statewalk_give_line(this.#job, at, size));
  }

  /** Asks the job to end. Keep stepping: the outcome says what was covered. */
  cancel(): void {
    this.#module._statewalk_cancel(this.#job);
  }

  free(): void {
    this.#solver?.stop();
    this.#module._statewalk_free(this.#job);
  }

  #followSession(): void {
    const session = this.#module._statewalk_solver_session(this.#job);
    if (session === this.#session) return;
    this.#session = session;
    this.#solver?.stop();
    this.#solver = this.#asking = this.#reply = undefined;
  }

  // The reply is only kept here, because the job may have been freed by the time it comes.
  async #askSolver(): Promise<void> {
    const session = this.#session;
    let reply: SolverReply;
    try {
      this.#solver ??= this.#host.startSolver?.();
      if (!this.#solver) throw new Error('this host has none');
      const query = this.#text(this.#module._statewalk_solver_query(this.#job));
      reply = { text: await this.#solver.ask(query) };
    } catch (error) {
      reply = { failure: `the solver could not be run: ${messageOf(error)}` };
    }
    if (session === this.#session) this.#reply = reply;
  }

  #deliverReply(): void {
    const module = this.#module;
    const reply = this.#reply;
    if (!reply) return;
    this.#asking = this.#reply = undefined;
    if ('text' in reply) {
      this.#lend(reply.text, (at, size) =>
        module._statewalk_give_solver_reply(this.#job, at, size),
      );
    } else {
      this.#lend(`${reply.failure}\0`, (at) => module._statewalk_deny_solver(this.#job, at));
    }
  }

  #supplyFile(): void {
    const module = this.#module;
    let content: Uint8Array | string;
    try {
      content = this.#host.readFile(this.#text(module._statewalk_wanted_file(this.#job)));
    } catch (error) {
      this.#lend(`${messageOf(error)}\0`, (at) => module._statewalk_deny_file(this.#job, at));
      return;
    }
    this.#lend(content, (at, size) => module._statewalk_give_file(this.#job, at, size));
  }

  #outcome(): Outcome {
    const module = this.#module;
    const files = Array.from({ length: module._statewalk_output_count(this.#job) }, (_, index) => ({
      path: this.#text(module._statewalk_output_path(this.#job, index)),
      text: this.#text(module._statewalk_output_text(this.#job, index)),
    }));
    return {
      exitCode: module._statewalk_exit_code(this.#job),
      stdout: this.#text(module._statewalk_stdout(this.#job)),
      stderr: this.#text(module._statewalk_stderr(this.#job)),
      files,
    };
  }

  #text(pointer: number): string {
    return textAt(this.#module, pointer);
  }

  /** Copies `content` into the engine's memory for the length of one call. */
  #lend<T>(content: Uint8Array | string, use: (pointer: number, size: number) => T): T {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    const pointer = this.#module._malloc(bytes.length + 1) >>> 0;
    if (pointer === 0) throw new Error('not enough memory for the input');
    try {
      this.#module.HEAPU8.set(bytes, pointer);
      return use(pointer, bytes.length);
    } finally {
      this.#module._free(pointer);
    }
  }
}

export interface Engine {
  /** A file of more bytes than this is refused. */
  fileLimit: number;
  /** `args` are those of the command line. Any number of jobs may be alive at once. */
  start(args: readonly string[], host: Host): Job;
}

/**
 * `interrupted` is polled inside long evaluations, where `step` cannot return. A host that writes a
 * job's files to a disk gives `identifyFile`, which keeps them from replacing its inputs.
 */
export async function openEngine(
  create: typeof createEngine,
  interrupted: () => boolean = () => false,
  identifyFile?: IdentifyFile,
): Promise<Engine> {
  const module: EngineModule = await create({
    interrupted,
    identify(path, identity, size) {
      const file = identifyFile?.(textAt(module, path));
      if (!file) return FILE_UNKNOWN;
      const room = module.HEAPU8.subarray(identity >>> 0, (identity >>> 0) + size).fill(0);
      new TextEncoder().encodeInto(file.key, room.subarray(0, -1));
      return file.exists ? FILE_PRESENT : FILE_ABSENT;
    },
  });
  return {
    fileLimit: module._statewalk_file_limit(),
    start: (args, host) => new Job(module, args, host),
  };
}
