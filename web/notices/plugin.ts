// Writes third-party-notices.txt from what the page and its workers really bundle.

import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import { EMBEDDED } from './embedded.ts';

const PACKAGES = resolve(import.meta.dirname, '../../node_modules');
const LICENCE_FILE = /^(licen[cs]e|copying|notice|thirdpartynotices)/i;
const RULE = '='.repeat(80);

const PREFACE = `Statewalk is under the Apache License 2.0. Its page and its npm package include the
work of others, which is listed here with its licences.`;

interface Notice {
  title: string;
  text: string;
}

/** The bundlers add helpers of their own, as modules that have no file. */
function folderOf(path: string): string | undefined {
  const helper = /^\0(vite|rolldown)\b/.exec(path)?.[1];
  if (helper) return join(PACKAGES, helper);
  return /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replace(/^\0/, ''))?.[0];
}

function noticesOfPackage(folder: string): Notice[] {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const { name, version } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  if (files.length === 0) {
    if (EMBEDDED.some(({ within }) => within.test(`${folder}/`))) return [];
    throw new Error(`${name} has no licence file: add it to web/notices/embedded.ts`);
  }
  // The rest of Vite's file is about the tool itself, which is not shipped.
  const texts = files.map((file) => read(file).split('# Licenses of bundled dependencies')[0]);
  return [{ title: `${name} ${version}`, text: texts.join('\n\n') }];
}

function embeddedIn(paths: string[]): Notice[] {
  return EMBEDDED.flatMap(({ within, title, notice, licence }) => {
    const matches = paths.flatMap((path) => within.exec(path)?.[0] ?? []);
    const titles = new Set(matches.map((match) => match.replace(within, title)));
    const terms = licence && readFileSync(join(import.meta.dirname, 'licences', licence), 'utf8');
    return [...titles].sort().map((each) => ({ title: each, text: `${notice}\n\n${terms ?? ''}` }));
  });
}

function noticesFor(paths: string[]): string {
  const folders = [...new Set(paths.flatMap((path) => folderOf(path) ?? []))].sort();
  const all = [...folders.flatMap(noticesOfPackage), ...embeddedIn(paths)];
  const contents = all.map(({ title }) => `- ${title}`).join('\n');
  const entries = all.map(({ title, text }) => `${RULE}\n${title}\n${RULE}\n\n${text.trim()}`);
  // A static host names no encoding for a text file, and a browser goes by this mark.
  return `\ufeff${[PREFACE, contents, ...entries].join('\n\n').replaceAll('\r', '')}\n`;
}

/** Each worker is a build of its own, which ends before the page's does. */
export function thirdPartyNotices(root: string): { page: Plugin; worker(): Plugin } {
  const paths = new Set<string>();
  function collect(bundle: Rolldown.OutputBundle): void {
    for (const file of Object.values(bundle)) {
      const sources =
        file.type === 'chunk'
          ? file.moduleIds
          : file.originalFileNames.map((name) => resolve(root, name));
      for (const source of sources) paths.add(source.replaceAll('\\', '/'));
    }
  }
  return {
    worker: () => ({ name: 'worker-notices', generateBundle: (_, bundle) => collect(bundle) }),
    page: {
      name: 'third-party-notices',
      generateBundle(_, bundle) {
        collect(bundle);
        const source = noticesFor([...paths]);
        this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source });
      },
    },
  };
}
