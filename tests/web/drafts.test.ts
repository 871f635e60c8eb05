import { expect, test } from 'vitest';
import { Drafts } from '../../web/project/drafts';
import { memoryStorage } from './support/storage';

const saying = (text: string) => ({ files: { 'a.qnt': text }, entry: 'a.qnt', options: {} });
const texts = (drafts: Drafts) =>
  drafts
    .list()
    .map(({ project }) => project.files['a.qnt'])
    .sort();

test('one tab keeps saving to one draft', () => {
  const storage = memoryStorage();
  const drafts = new Drafts(() => storage);
  drafts.save(saying('two'), drafts.save(saying('one'), undefined));
  expect(texts(drafts)).toEqual(['two']);
});

test('two tabs that edit the same draft each keep their own text', () => {
  const storage = memoryStorage();
  const [left, right] = [new Drafts(() => storage), new Drafts(() => storage)];
  const shared = left.save(saying('start'), undefined);
  const ofLeft = left.save(saying('left'), shared);
  right.save(saying('right again'), right.save(saying('right'), shared));
  left.save(saying('left again'), ofLeft);
  expect(texts(left)).toEqual(['left again', 'right again']);
});

test('a damaged draft hides no other', () => {
  const storage = memoryStorage();
  const drafts = new Drafts(() => storage);
  storage.setItem('statewalk.draft1.damaged', '{"project": {');
  drafts.save(saying('sound'), undefined);
  expect(texts(drafts)).toEqual(['sound']);
});

test('forbidden storage lists nothing, and saving to it throws', () => {
  const drafts = new Drafts(() => {
    throw new Error('forbidden');
  });
  expect(drafts.list()).toEqual([]);
  expect(() => drafts.save(saying('lost'), undefined)).toThrow('forbidden');
});
