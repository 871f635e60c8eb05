// The planted faults match source text, so an edit to the engine could leave one with nothing to match.

import { expect, test } from 'vitest';
import { FAULTS } from '../hunt/faults';
import { read } from '../support/sources';

test.for(FAULTS)('there is one place to plant this fault: $name', ({ file, right, wrong }) => {
  expect(read(file).split(right).length - 1, `in ${file}: ${right}`).toBe(1);
  expect(wrong).not.toBe(right);
});
