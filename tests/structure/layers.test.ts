// The folders depend on each other in one direction, and no files form a circle.

import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesIn, read } from '../support/sources';
import { ENGINE, HOSTS, type Layers } from './layers';

type Graph = Record<string, string[]>;
interface Use {
  file: string;
  used: string;
}

function reachableFrom(graph: Graph, starts: string[]): Set<string> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of graph[node] ?? []) reached.add(next);
  return reached;
}

/** Each largest group of nodes that all lead to each other. */
function circlesIn(graph: Graph): string[] {
  const nodes = Object.keys(graph);
  const after = new Map(nodes.map((node) => [node, reachableFrom(graph, graph[node])]));
  const groups = nodes.map((a) => nodes.filter((b) => after.get(a).has(b) && after.get(b).has(a)));
  return [...new Set(groups.map((group) => group.join(', ')))].filter(Boolean);
}

/** The uses between groups of files, without those inside a group. */
function graphOf(uses: Use[], groupOf: (file: string) => string): Graph {
  const graph: Graph = {};
  for (const [from, to] of uses.map(({ file, used }) => [groupOf(file), groupOf(used)])) {
    if (from !== to) graph[from] = [...(graph[from] ?? []), to];
  }
  return graph;
}

function layerOf(layers: Layers, path: string): string {
  const name = Object.keys(layers)
    .filter((each) => path === each || path.startsWith(`${each}/`))
    .sort((a, b) => b.length - a.length)[0];
  if (!name) throw new Error(`tests/structure/layers.ts has no row for ${path}`);
  return name;
}

function forbidden(layers: Layers, uses: Use[]): string[] {
  return uses
    .filter(
      ({ file, used }) =>
        !reachableFrom(layers, [layerOf(layers, file)]).has(layerOf(layers, used)),
    )
    .map(({ file, used }) => `${file} uses ${used}`);
}

function expectSoundTable(layers: Layers, files: string[]) {
  const filled = new Set(files.map((file) => layerOf(layers, file)));
  expect([...filled].sort()).toEqual(Object.keys(layers).sort());
  expect(Object.values(layers).flatMap((row) => row.filter((name) => !filled.has(name)))).toEqual(
    [],
  );
  expect(circlesIn(layers)).toEqual([]);
}

test('a forbidden use and a circle are found', () => {
  const layers = { low: [], middle: ['low'], high: ['middle'], 'high/inner': ['high'] };
  const uses = [
    { file: 'high/a', used: 'low/b' },
    { file: 'low/b', used: 'middle/c' },
    { file: 'middle/c', used: 'low/b' },
    { file: 'high/a', used: 'high/inner/d' },
  ];
  expect(forbidden(layers, uses)).toEqual(['low/b uses middle/c', 'high/a uses high/inner/d']);
  expect(circlesIn(graphOf(uses, (file) => file))).toEqual(['low/b, middle/c']);
});

describe('in the engine,', () => {
  const files = filesIn('engine', /\.[ch]$/).map((path) => path.slice('engine/'.length));
  const uses = files.flatMap((file) =>
    [...read(`engine/${file}`).matchAll(/^\s*#\s*include\s*(["<])(.*?)[">]/gm)]
      .filter(([, quote, used]) => quote === '"' || files.includes(used))
      .map(([, , used]) => ({ file, used })),
  );

  test('the table has a row for each folder, and no circle', () => expectSoundTable(ENGINE, files));

  test('each include gives its whole path, and keeps to the table', () => {
    expect(uses.length).toBeGreaterThan(files.length);
    expect(uses.filter(({ used }) => !files.includes(used))).toEqual([]);
    expect(forbidden(ENGINE, uses)).toEqual([]);
  });

  test('no files include each other in a circle, where x.c and x.h count as one', () => {
    expect(circlesIn(graphOf(uses, (file) => file.slice(0, -'.c'.length)))).toEqual([]);
  });

  test('HOT in the Makefile is the folders that a search or a simulation can reach', () => {
    const hot = /^HOT := (.*)$/m.exec(read('Makefile'))[1].split(' ');
    expect(hot.sort()).toEqual([...reachableFrom(ENGINE, ['search', 'simulate'])].sort());
  });
});

// Biome's rule `noImportCycles` finds the circles among these files.
describe('in the page and the Node host,', () => {
  const files = ['web', 'wasm'].flatMap((folder) => filesIn(folder, /\.(tsx?|js|css)$/));
  const uses = files.flatMap((file) =>
    [...read(file).matchAll(/(?:from |import[ (]|new URL\()'(\.[^'?]*)/g)].flatMap(([, target]) => {
      const path = join(dirname(file), target);
      const used = [path, `${path}.ts`, `${path}.tsx`].find((each) => files.includes(each));
      return used ? [{ file, used }] : [];
    }),
  );

  test('the table has a row for each folder, and no circle', () => expectSoundTable(HOSTS, files));

  test('each import keeps to the table', () => {
    expect(uses.length).toBeGreaterThan(files.length);
    expect(forbidden(HOSTS, uses)).toEqual([]);
  });
});

test('each source file opens with a comment that says what it is for', () => {
  const files = [
    ...['engine', 'web', 'wasm'].flatMap((folder) => filesIn(folder, /\.(c|h|tsx?|js)$/)),
    ...filesIn('tests', /\.[ch]$/),
  ];
  expect(files.filter((file) => !/^(#!.*\n)?\/\/ \S+ \S+/.test(read(file)))).toEqual([]);
});
