// JSON specs in Monaco. Its JSON service is downloaded when the first such file is shown.

import { computed, effect } from '@preact/signals';
import * as monaco from 'monaco-editor/editor';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import { JSON_SPEC, parseObject } from '../languages/json';
import { languageOf } from '../languages/languages';
import { project } from '../state/workspace';
import { currentModels } from './models';
import { type SpecSchema, withFields } from './schema';

const SCHEMA_FILE = 'machine.schema.json';

/** A spec may name the schema by any address. It gets the page's own, and nothing is fetched. */
function addressesOf(named: unknown): string[] {
  const base = currentModels().get(project.peek().entry)?.uri.toString();
  const address = typeof named === 'string' && URL.parse(named, base)?.href;
  return address ? [address] : [];
}

async function followSpec(): Promise<void> {
  const schema: SpecSchema = await (await fetch(SCHEMA_FILE)).json();
  // As text, because each change restarts the service. Half-typed JSON changes nothing.
  const wanted = computed(() => {
    const { files, entry } = project.value;
    const spec =
      languageOf(project.value) === JSON_SPEC ? parseObject(files[entry] ?? '') : undefined;
    return spec && JSON.stringify([spec.fields, addressesOf(spec.$schema)]);
  });
  let applied = '';
  effect(() => {
    const text = wanted.value ?? (applied || '[[], []]');
    if (text === applied) return;
    applied = text;
    const [fields, addresses]: [unknown, string[]] = JSON.parse(text);
    const own = withFields(schema, fields);
    jsonDefaults.setDiagnosticsOptions({
      validate: true,
      enableSchemaRequest: false,
      schemaRequest: 'ignore',
      schemas: [
        { uri: `statewalk:/${SCHEMA_FILE}`, fileMatch: ['*'], schema: own },
        ...addresses.map((uri) => ({ uri, schema: own })),
      ],
    });
  });
}

export function registerJson(): void {
  jsonDefaults.setModeConfiguration({
    completionItems: true,
    hovers: true,
    tokens: true,
    diagnostics: true,
  });
  // Without the schema, the engine's own squiggles remain.
  monaco.languages.onLanguage(JSON_SPEC.id, () => void followSpec().catch(() => {}));
}
