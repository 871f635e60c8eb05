// Hooks for tasks, sizes and the clipboard.

import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { launch, type Task } from '../platform/resource';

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

/** Undefined until the element has been shown. */
export function useSize(element: RefObject<HTMLElement | null>) {
  const [size, setSize] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const { current } = element;
    if (!current) return;
    const measure = () => {
      const { offsetWidth: width, offsetHeight: height } = current;
      if (width === 0 || height === 0) return;
      setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Copies the text. `status` says how that went, for as long as the text stays the same. */
export function useCopying(what: string, text: string | undefined) {
  const [copied, setCopied] = useState<{ text: string; status: string }>();
  async function copy() {
    if (text === undefined) return;
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, status: `${what} copied.` });
    } catch {
      setCopied({
        text,
        status: 'The browser refused the clipboard. Select the text and copy it.',
      });
    }
  }
  return { copy, status: copied?.text === text ? copied?.status : undefined };
}
