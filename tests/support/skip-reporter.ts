// Names each skipped test or suite with its reason, and fails the run if `needs` gave it none.

import type { Reporter, TestCase, TestModule, TestSuite, Vitest } from 'vitest/node';

type Part = TestCase | TestSuite;

const isSkipped = (part: Part) =>
  (part.type === 'test' ? part.result().state : part.state()) === 'skipped';

const reasonOf = (part: Part) => (part.meta() as { skipReason?: string }).skipReason;

/** A suite that has a reason stands for the tests in it, and so does one that has none in it. */
function skipsIn(parent: TestModule | TestSuite): Part[] {
  return [...parent.children].flatMap((part) => {
    if (part.type === 'suite' && part.children.size > 0 && !reasonOf(part)) return skipsIn(part);
    return isSkipped(part) ? [part] : [];
  });
}

export class SkipReporter implements Reporter {
  #vitest: Vitest;

  onInit(vitest: Vitest) {
    this.#vitest = vitest;
  }

  onTestRunEnd(modules: readonly TestModule[], _errors: unknown, outcome: string) {
    // A filter, an interruption and a failed hook all skip tests too.
    const isWhole = outcome === 'passed' && !this.#vitest.config.testNamePattern;
    for (const part of modules.flatMap(skipsIn)) {
      const name = `${part.module.relativeModuleId} > ${part.fullName}`;
      if (reasonOf(part)) {
        this.#vitest.logger.log(`Skipped, because ${reasonOf(part)}: ${name}`);
      } else if (isWhole) {
        this.#vitest.logger.error(`Skipped without a reason from tests/support/needs.ts: ${name}`);
        process.exitCode = 1;
      }
    }
  }
}
