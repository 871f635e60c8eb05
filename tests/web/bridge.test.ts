import { getEventListeners } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import {
  Bridge,
  EngineCrash,
  PATIENCE_MILLISECONDS,
  type WorkerPort,
} from '../../web/engine/bridge';
import type { FromWorker, ToWorker } from '../../web/engine/protocol';

/** A worker that says only what the test tells it to. */
class ScriptedWorker {
  received: ToWorker[] = [];
  terminated = false;
  onmessage: ((event: { data: FromWorker }) => void) | null = null;
  onerror = null;

  postMessage(message: ToWorker) {
    this.received.push(message);
  }

  terminate() {
    this.terminated = true;
  }

  say(data: FromWorker) {
    this.onmessage?.({ data });
  }
}

class ScriptedSolver {
  ready = Promise.resolve();
  stop = vi.fn();
  answer: (text: string) => void = () => {};

  asked: string[] = [];

  ask(query: string) {
    this.asked.push(query);
    return new Promise<string>((resolve) => {
      this.answer = resolve;
    });
  }
}

function setUp({ ready = true } = {}) {
  const workers: ScriptedWorker[] = [];
  const solvers: ScriptedSolver[] = [];
  const onCrash = vi.fn();
  const bridge = new Bridge(
    () => {
      workers.push(new ScriptedWorker());
      return workers.at(-1) as unknown as WorkerPort;
    },
    onCrash,
    () => {
      solvers.push(new ScriptedSolver());
      return solvers.at(-1) as ScriptedSolver;
    },
  );
  bridge.warmUp();
  const [first] = workers as [ScriptedWorker];
  if (ready) first.say({ type: 'ready' });
  const open = (name: string) => {
    const controller = new AbortController();
    return {
      controller,
      job: bridge.open({ args: [name], files: {} }, { signal: controller.signal }),
    };
  };
  return { workers, first, open, onCrash, solvers };
}

const outcome = { exitCode: 0, stdout: '{}', stderr: '', files: [] };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a paused job is resumed, not started again', async () => {
  const { first, open } = setUp();
  const { job } = open('check');
  const paused = job.run(100);
  first.say({ type: 'paused', id: 0, interim: 'so far' });
  expect(await paused).toEqual({ kind: 'paused', interim: 'so far' });
  const done = job.run(500);
  first.say({ type: 'done', id: 0, outcome });
  expect(await done).toEqual({ kind: 'done', outcome });
  expect(first.received.map(({ type }) => type)).toEqual(['start', 'resume']);
});

test('a worker that answers in time is kept', async () => {
  const { first, open } = setUp();
  const { job, controller } = open('check');
  const running = job.run();
  controller.abort();
  await expect(running).rejects.toThrow(/abort/);
  first.say({ type: 'dropped', id: 0 });
  vi.advanceTimersByTime(10 * PATIENCE_MILLISECONDS);
  expect(first.terminated).toBe(false);
});

test('a worker that ignores a pause is replaced, and its other jobs start again', async () => {
  const { workers, first, open } = setUp();
  const [stuck, other] = [open('stuck').job, open('other').job];
  const [lost, finished] = [stuck.run(), other.run()];
  stuck.pause();
  vi.advanceTimersByTime(PATIENCE_MILLISECONDS);
  expect(await lost).toEqual({ kind: 'lost' });
  expect(first.terminated).toBe(true);
  expect(workers[1]?.received).toMatchObject([{ type: 'start', command: { args: ['other'] } }]);
  workers[1]?.say({ type: 'done', id: 1, outcome });
  expect(await finished).toEqual({ kind: 'done', outcome });
});

test('a worker that is still loading is kept, but a pause does not wait for it', async () => {
  const { first, open } = setUp({ ready: false });
  const { job } = open('check');
  const running = job.run();
  job.pause();
  expect(await running).toEqual({ kind: 'lost' });
  vi.advanceTimersByTime(10 * PATIENCE_MILLISECONDS);
  expect(first.terminated).toBe(false);
});

test('a crash is reported, fails its jobs, and leaves the next one a new worker', async () => {
  const { workers, first, open, onCrash } = setUp();
  const running = open('check').job.run();
  first.say({ type: 'crashed', message: 'unreachable' });
  await expect(running).rejects.toBeInstanceOf(EngineCrash);
  expect(onCrash).toHaveBeenCalledExactlyOnceWith('unreachable');
  void open('again').job.run();
  expect(workers[1]?.received).toMatchObject([{ command: { args: ['again'] } }]);
});

test('a worker that has held a large search is replaced once it is idle', async () => {
  const { first, open } = setUp();
  const running = open('check').job.run();
  first.say({
    type: 'progress',
    id: 0,
    progress: { states: 1, depth: 1, bytes: 2 ** 30, seconds: 1 },
  });
  expect(first.terminated).toBe(false);
  first.say({ type: 'done', id: 0, outcome });
  expect(await running).toEqual({ kind: 'done', outcome });
  expect(first.terminated).toBe(true);
});

test('a job that has ended leaves nothing on its signal', async () => {
  const { first, open } = setUp();
  const { job, controller } = open('check');
  const running = job.run();
  expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
  first.say({ type: 'done', id: 0, outcome });
  await running;
  expect(getEventListeners(controller.signal, 'abort')).toEqual([]);
});

test('a job that is aborted takes its solver with it', async () => {
  const { first, open, solvers } = setUp();
  const { job, controller } = open('check');
  const running = job.run().catch(() => 'aborted');
  first.say({ type: 'query', id: 0, session: 0, query: '(check-sat)' });
  controller.abort();
  expect(await running).toBe('aborted');
  expect(solvers[0]?.stop).toHaveBeenCalledOnce();
});

test('a job started again in a new worker never hears from its old solver', async () => {
  const { workers, first, open, solvers } = setUp();
  const [asking, stuck] = [open('check'), open('eval')];
  void asking.job.run();
  stuck.job.run().catch(() => {});
  first.say({ type: 'query', id: 0, session: 0, query: '(check-sat)' });
  stuck.controller.abort();
  await vi.advanceTimersByTimeAsync(PATIENCE_MILLISECONDS);
  workers[1]?.say({ type: 'query', id: 0, session: 0, query: '(check-sat)' });
  await vi.advanceTimersByTimeAsync(0);
  solvers[0]?.answer('unsat');
  solvers[1]?.answer('sat');
  await vi.advanceTimersByTimeAsync(0);
  expect(solvers[0]?.stop).toHaveBeenCalledOnce();
  expect(workers[1]?.received.filter(({ type }) => type === 'reply')).toEqual([
    { type: 'reply', id: 0, session: 0, reply: { text: 'sat' } },
  ]);
});

test('a job’s next solver session starts clean, and does not wait for a busy solver', async () => {
  const { first, open, solvers } = setUp();
  void open('mark').job.run();
  const ask = async (session: number) => {
    first.say({ type: 'query', id: 0, session, query: `query ${session}` });
    await vi.advanceTimersByTimeAsync(0);
  };
  await ask(0);
  solvers[0]?.answer('sat');
  await vi.advanceTimersByTimeAsync(0);
  await ask(1);
  await ask(2);
  expect(solvers.map(({ asked }) => asked)).toEqual([['query 0', '(reset)\nquery 1'], ['query 2']]);
  expect(solvers[0]?.stop).toHaveBeenCalledOnce();
});
