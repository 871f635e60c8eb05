import { expect, test } from 'vitest';
import { diagramOf } from '../../web/sequence/diagram';
import { witnessesOf } from '../../web/stage/witnesses';
import { planExample, textsOf } from './stage/support';

test('the key reinstallation attack plays as a sequence diagram', () => {
  const { planned, why } = planExample('krack');
  const sheet = diagramOf(planned, 600, witnessesOf(planned, why));
  const texts = textsOf({ marks: sheet.marksBetween(0, planned.frames.length) });
  expect(sheet.lanes.map(({ title }) => title)).toEqual(['client', 'attacker', 'accessPoint']);
  expect(texts.filter((text) => /^(Msg|Data)/.test(text)).sort()).toEqual(
    'Data(1) Data(1) Msg1 Msg2 Msg3(1) Msg3(2) Msg4(1) Msg4(2)'.split(' '),
  );
  expect(texts).toContain('nonce 1, used [1, 1]');
});
