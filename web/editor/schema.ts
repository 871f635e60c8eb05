// The JSON Schema of specs, told the names of one spec's fields so that it can complete them.

interface ByField {
  additionalProperties: object;
  properties?: Record<string, object>;
}

/** The places in the schema whose keys are fields. */
export interface SpecSchema {
  properties: { initial: ByField };
  definitions: { tests: ByField; transition: { properties: { when: ByField; set: ByField } } };
}

export function withFields(schema: SpecSchema, fields: unknown): SpecSchema {
  const names = Array.isArray(fields) ? fields.filter((name) => typeof name === 'string') : [];
  const copy = structuredClone(schema);
  const { tests, transition } = copy.definitions;
  const { when, set } = transition.properties;
  for (const place of [copy.properties.initial, tests, when, set]) {
    place.properties = Object.fromEntries(names.map((name) => [name, place.additionalProperties]));
  }
  return copy;
}
