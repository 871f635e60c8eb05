import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { launch, type Task } from '../model/resource';

/** The task's result for the present inputs; undefined until it arrives. */
export function useTask<T>(task: Task<T>, inputs: unknown[]): T | undefined {
  const question = useMemo(() => task, inputs);
  const [answer, setAnswer] = useState<{ question: Task<T>; value: T }>();
  useEffect(() => {
    const controller = new AbortController();
    launch(async (abort) => {
      const value = await question(abort);
      if (!abort.aborted) setAnswer({ question, value });
    }, controller.signal);
    return () => controller.abort();
  }, [question]);
  return answer?.question === question ? answer.value : undefined;
}

export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = () => setSize({ width: box.offsetWidth, height: box.offsetHeight });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(box);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
