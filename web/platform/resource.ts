// Tasks that can be aborted, and signals that hold their results.

import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';

export type Task<T> = (signal: AbortSignal) => Promise<T>;

/** Runs a task whose only expected way to reject is being aborted. */
export function launch(task: Task<unknown>, signal: AbortSignal): void {
  task(signal).catch((error) => {
    if (!signal.aborted) reportError(error);
  });
}

/**
 * The answer to a question that depends on signals. It is undefined until the answer to the
 * present question arrives, so an old answer is never shown beside new inputs.
 */
export function resource<T>(
  plan: () => Task<T> | undefined,
  delay = 0,
): ReadonlySignal<T | undefined> {
  const planned = computed(plan);
  const answer = signal<{ task: Task<T>; value: T }>();
  effect(() => {
    const task = planned.value;
    if (!task) return;
    const controller = new AbortController();
    const settle = async (abort: AbortSignal) => {
      const value = await task(abort);
      if (!abort.aborted) answer.value = { task, value };
    };
    const timer = setTimeout(() => launch(settle, controller.signal), delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });
  return computed(() => (answer.value?.task === planned.value ? answer.value?.value : undefined));
}
