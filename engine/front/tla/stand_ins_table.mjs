// Prints stand_ins_table.h, given the published copies of modules, in as many releases as there are:
//
//   node engine/front/tla/stand_ins_table.mjs FILE.tla... > engine/front/tla/stand_ins_table.h
//
// The table is made from TLC's standard modules, the prover's copies of them, the community modules
// since October 2021, and Apalache's module. With --show, it prints each definition that would be replaced instead.

import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const names = (text) => text.trim().split(/\s+/);

/** Their published bodies are not their meaning, which TLC has in Java. */
const PLACEHOLDERS = {
  Naturals: 'Nat + - * ^ < > =< >= % \\div ..',
  Integers: 'Int',
  TLC: 'Print PrintT JavaTime TLCGet TLCSet Any',
  TLCExt: `TLCGetOrDefault Trace CounterExample ToTrace TLCDefer TLCFP TLCEvalDefinition`,
  Json: 'JsonSerialize JsonDeserialize ndJsonSerialize ndJsonDeserialize',
  IOUtils: `IOSerialize IODeserialize Serialize Deserialize IOExec IOEnvExec IOExecTemplate
    IOEnvExecTemplate IOEnv`,
  CSV: 'CSVWrite CSVWriteRecord CSVRead CSVRecords',
  SVG: 'SVGElemToString NodeOfRingNetwork NodesOfDirectedMultiGraph',
  GraphViz: 'DotDiGraph',
  Statistics: 'ChiSquare',
  Apalache: 'Gen',
};

/** TLC has these in Java too, or they are far slower than ours. */
const SLOW = {
  Integers: '-.',
  Reals: 'Real / Infinity',
  Sequences: 'Seq Len \\o Append Head Tail SubSeq SelectSeq',
  FiniteSets: 'IsFiniteSet Cardinality',
  Bags: 'IsABag BagIn (+) (-) BagUnion \\sqsubseteq SubBag BagOfAll BagCardinality CopiesIn',
  TLC: 'Assert :> @@ Permutations SortSeq RandomElement ToString',
  TLCExt: 'AssertError TLCGetAndSet TLCModelValue PickSuccessor',
  Randomization: 'RandomSubset RandomSetOfSubsets',
  Json: 'ToJson ToJsonArray ToJsonObject',
  IOUtils: 'atoi',
  SVG: 'PointOnLine',
  Functions: 'IsInjective AntiFunction FoldFunction FoldFunctionOnSet SumFunction SumFunctionOnSet',
  FiniteSetsExt: 'FoldSet SumSet ProductSet MapThenSumSet Quantify kSubset Max Min Choices',
  SequencesExt: `SetToSeq SetToSeqs LongestCommonPrefix FoldSeq FoldLeft FoldRight FoldLeftDomain
    FoldRightDomain FlattenSeq ReplaceFirstSubSeq ReplaceAllSubSeqs IndexFirstSubSeq IsPrefix
    SelectInSeq SelectInSubSeq SelectLastInSeq SelectLastInSubSeq RemoveFirst RemoveFirstMatch
    AllSubSeqs`,
  BagsExt: 'FoldBag SumBag ProductBag',
  Bitwise: '& | ^^ Not shiftR',
  Combinatorics: 'choose',
  DyadicRationals: 'Add Half',
  Graphs: 'SimplePath AreConnectedIn IsStronglyConnected',
  UndirectedGraphs: 'SimplePath AreConnectedIn ConnectedComponents',
  VectorClocks: 'CausalOrder',
  Apalache: 'ApaFoldSet ApaFoldSeqLeft Repeat',
};

/** Definitions that were published for a time with another meaning. They run as they are written. */
const DIFFERENT = [
  /^SimplePath.*SeqOf(?!.*Len\(p\)\/\\)/,
  /^ConnectedComponents.*\(SUBSETS\)/,
  /^FoldBag.*repl/,
];

const USUAL_SPELLINGS = { '\\leq': '=<', '\\geq': '>=' };
const STRING = /"(?:[^"\\\n]|\\.)*"/y;
const HEAD = new RegExp(
  String.raw`^ ?(?:LOCAL\s+)?((?:(\w+) *(?:\([^=\n]*\)|\[[^=\n]*\])?|(-\.) *\w+|` +
    String.raw`\w+ *(\\[a-z]+|[^\w\s]+) *\w+)\s*==)`,
  'gm',
);
const UNIT_END = /^ ?(?:----|====|(?:LOCAL|RECURSIVE|INSTANCE|THEOREM|LEMMA|ASSUME|VARIABLES?)\b)/m;

function withoutComments(text) {
  let kept = '';
  for (let at = 0, depth = 0; at < text.length; at++) {
    STRING.lastIndex = at;
    const string = depth === 0 && STRING.exec(text)?.[0];
    if (string) {
      kept += string;
      at += string.length - 1;
    } else if (text.startsWith('(*', at) || (depth > 0 && text.startsWith('*)', at))) {
      depth += text[at++] === '(' ? 1 : -1;
    } else if (depth === 0 && text.startsWith('\\*', at)) {
      at = `${text}\n`.indexOf('\n', at) - 1;
    } else if (depth === 0 || text[at] === '\n') {
      kept += text[at];
    }
  }
  return kept;
}

function definitionsIn(path) {
  const text = withoutComments(readFileSync(path, 'utf8').replaceAll('\r', '')).split(/^====/m)[0];
  const heads = [...text.matchAll(HEAD)];
  return heads.map((head, i) => {
    const body = text.slice(head.index + head[0].length, heads[i + 1]?.index).split(UNIT_END)[0];
    const name = head[2] ?? head[3] ?? head[4];
    return {
      module: basename(path, '.tla'),
      name: USUAL_SPELLINGS[name] ?? name,
      words: new Set(body.match(/\w+|\\[a-z]+|:>|@@|\([+-]\)|\.\.|[^\w\s]/g)),
      tokens: `${head[1]}${body}`.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1'),
    };
  });
}

/** FNV-1a, as in stand_ins.c. */
function fingerprint({ module, tokens }) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(`${module}!${tokens}`)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `0x${hash.toString(16).padStart(16, '0')}`;
}

function table(comment, declaration, items, perLine) {
  const lines = [];
  for (let i = 0; i < items.length; i += perLine) {
    lines.push(`    ${items.slice(i, i + perLine).join(', ')},`);
  }
  return `// ${comment}\nstatic const ${declaration}[] = {\n${lines.join('\n')}\n};\n`;
}

const paths = process.argv.slice(2).filter((word) => word !== '--show');
const definitions = paths
  .flatMap(definitionsIn)
  .filter(({ tokens }) => !DIFFERENT.some((pattern) => pattern.test(tokens)));
const isListed = (list, { module, name }) => names(list[module] ?? '').includes(name);
const replaced = definitions.filter((one) => isListed(PLACEHOLDERS, one) || isListed(SLOW, one));
const used = new Set(replaced);
for (const user of used) {
  for (const other of definitions) if (user.words.has(other.name)) used.add(other);
}
const fingerprints = (list) => [...new Set(list.map(fingerprint))].sort();
const replacedPrints = fingerprints(replaced);
const usedPrints = fingerprints([...used]).filter((print) => !replacedPrints.includes(print));
const placeholders = Object.entries(PLACEHOLDERS).flatMap(([module, list]) =>
  names(list).map((name) => JSON.stringify(`${module}!${name}`)),
);

if (process.argv.includes('--show')) {
  const lines = replaced.map(({ module, tokens }) => `${module}!${tokens}`);
  console.log([...new Set(lines)].sort().join('\n'));
} else {
  console.log(`// Fingerprints of published definitions. stand_ins_table.mjs writes this file.
#pragma once

#include <stdint.h>

// clang-format off
${table('Ours stand in for these.', 'uint64_t REPLACED', replacedPrints, 4)}
${table('Those use these.', 'uint64_t USED_BY_REPLACED', usedPrints, 4)}
${table('These are published with bodies that are not their meaning.', 'char *const PLACEHOLDERS', placeholders, 3)}// clang-format on`);
}
