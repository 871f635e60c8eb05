// Keeps a fault in one view from taking the editor and the verdict down with it.

import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary } from 'preact/hooks';

interface Props {
  /** The children are tried again when this changes. */
  retryOn: unknown;
  children: ComponentChildren;
}

export function Guard({ retryOn, children }: Props) {
  const [error, reset] = useErrorBoundary(reportError);
  useEffect(() => {
    if (error) reset();
  }, [retryOn]);
  if (!error) return children;
  return (
    <p class="placeholder" role="alert">
      This view could not be drawn. The State view has the exact values.
    </p>
  );
}
