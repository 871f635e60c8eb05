// Questions about names, answered from the engine's table of symbols.

import type { Place, SymbolDefinition, SymbolsResult } from '../../wasm/results';
import { contains } from '../project/text';

export interface Spot {
  file: string;
  line: number;
  column: number;
}

export interface Found {
  definition: SymbolDefinition;
  /** The name under the spot. */
  place: Place;
}

function covers(place: Place, { file, line, column }: Spot): boolean {
  return contains(place, file, line, column);
}

export function symbolAt(symbols: SymbolsResult, spot: Spot): Found | undefined {
  const reference = symbols.references.find(({ place }) => covers(place, spot));
  const definition = reference
    ? symbols.definitions[reference.definition]
    : symbols.definitions.find(({ place }) => covers(place, spot));
  return definition && { definition, place: reference?.place ?? definition.place };
}

const placeKey = ({ file, line, column }: Place) => `${file}:${line}:${column}`;

/** The definition first, then each use once. A module's instances repeat its definitions. */
export function occurrences(symbols: SymbolsResult, definition: SymbolDefinition): Place[] {
  const home = placeKey(definition.place);
  const uses = symbols.references
    .filter((reference) => {
      const target = symbols.definitions[reference.definition];
      return target !== undefined && placeKey(target.place) === home;
    })
    .map(({ place }) => place);
  return [
    ...new Map([definition.place, ...uses].map((place) => [placeKey(place), place])).values(),
  ];
}

/** By the name to write. An inner definition hides an outer one. */
export function namesAt(symbols: SymbolsResult, spot: Spot): Map<string, SymbolDefinition> {
  const names = new Map<string, SymbolDefinition>();
  for (const imported of symbols.imports.filter(({ scope }) => covers(scope, spot))) {
    for (const { name, definition } of imported.names) {
      const target = symbols.definitions[definition];
      if (target) names.set(name, target);
    }
  }
  const local = symbols.definitions
    .filter(({ scope }) => covers(scope, spot))
    .sort((a, b) => a.scope.line - b.scope.line || a.scope.column - b.scope.column);
  for (const definition of local) names.set(definition.name, definition);
  return names;
}

export function signatureOf({
  kind,
  name,
  type,
}: Pick<SymbolDefinition, 'kind' | 'name' | 'type'>) {
  const keyword = ['parameter', 'constructor', ''].includes(kind) ? '' : `${kind} `;
  return `${keyword}${name}${type && `${kind === 'type' ? ' =' : ':'} ${type}`}`;
}
