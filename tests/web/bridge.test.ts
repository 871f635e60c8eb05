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

function setUp({ ready = true } = {}) {
  const workers: ScriptedWorker[] = [];
  const onCrash = vi.fn();
  const bridge = new Bridge(() => {
    workers.push(new ScriptedWorker());
    return workers.at(-1) as unknown as WorkerPort;
  }, onCrash);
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
  return { workers, first, open, onCrash };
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

test('a worker that is still loading is waited for', () => {
  const { first, open } = setUp({ ready: false });
  const { job } = open('check');
  void job.run();
  job.pause();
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
