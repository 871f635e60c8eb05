// Ways to run a command line on files that are only in memory.

import { spawn } from 'node:child_process';

/** What a job printed, and that as an object with the exit code as `code`. */
export class Answer {
  code: number;
  text: string;
  #json;

  constructor(code, text) {
    this.code = code;
    this.text = text;
  }

  get json() {
    this.#json ??= { ...JSON.parse(this.text), code: this.code };
    return this.#json;
  }
}

const SETTINGS = {
  // Else each job's tables are mapped and unmapped, which costs more than its search.
  MALLOC_MMAP_THRESHOLD_: `${16 << 20}`,
  MALLOC_TRIM_THRESHOLD_: `${64 << 20}`,
  ASAN_OPTIONS: 'quarantine_size_mb=16',
};

/** A build of batch.c. It takes one job at a time, and starts again after a crash. */
export class BatchHost {
  #program: string;
  #child;
  #waiting;

  constructor(program) {
    this.#program = program;
  }

  run(args, files) {
    this.#child ??= this.#start();
    const paths = Object.entries(files);
    const strings = [args.length + 1, ...args, '--json', paths.length, ...paths.flat()];
    this.#child.stdin.write(`${strings.join('\0')}\0`);
    return new Promise<Answer>((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  /** Rejects if the host ends badly, as it does after a leak. */
  async close() {
    if (!this.#child) return;
    this.#child.stdin.end();
    await new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  #start() {
    const child = spawn(this.#program, { env: { ...process.env, ...SETTINGS } });
    let reply = '';
    let errors = '';
    child.stdin.on('error', () => {});
    child.stderr.on('data', (text) => {
      errors += text;
    });
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      reply += text;
      if (!text.endsWith('\0')) return;
      this.#waiting.resolve(new Answer(Number(reply[0]), reply.slice(1, -1)));
      reply = '';
    });
    child.on('error', (error) => this.#waiting.reject(error));
    child.on('close', (code, signal) => {
      this.#child = undefined;
      if (code === 0) this.#waiting.resolve();
      else this.#waiting.reject(new Error(`the host ended with ${signal ?? code}\n${errors}`));
    });
    return child;
  }
}

/** The WebAssembly engine, in this process. */
export class WasmHost {
  #engine;

  async run(args, files) {
    this.#engine ??= await (await import('../../wasm/full-engine.ts')).loadEngine();
    const job = this.#engine.start([...args.map(String), '--json'], {
      readFile: (path) => files[path],
    });
    try {
      for (;;) {
        const outcome = job.step(100);
        if (outcome) return new Answer(outcome.exitCode, outcome.stdout);
      }
    } finally {
      job.free();
    }
  }
}
