// How the Node host fails, as opposed to the engine.

export const EXIT_HOST_FAILED = 1;
export const EXIT_UNDETERMINED = 3;
export const EXIT_BAD_INPUT = 4;

/** Input that cannot be used, with the way to fix it. */
export class Refusal extends Error {
  readonly hint: string;

  constructor(message: string, hint: string) {
    super(message);
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
