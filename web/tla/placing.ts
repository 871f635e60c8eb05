// Where TLA+ files go when they are opened or pasted. None ever replaces a file with another text.

import {
  baseName,
  folderOf,
  type Project,
  stemOf,
  tlaModuleName,
  usualConfig,
} from '../../wasm/shared/project';
import { languageOf, languageOfFile } from '../languages/languages';
import { configOf, TLA, TLA_CONFIG } from '../languages/tla';

type Files = Project['files'];

/** The project to go on with. A new one leaves the present one behind, as a draft. */
export interface Placed {
  project: Project;
  isNew: boolean;
  /** The file to show. */
  shown: string;
}

const COMMENT_OR_STRING = /\\\*.*|\(\*[\s\S]*?(?:\*\)|$)|"(?:\\.|[^"\\\n])*"/g;
const USE = /\b(?:EXTENDS|INSTANCE)\s+(\w+(?:\s*,\s*\w+)*)/g;

/** But for one that holds an algorithm. */
export const withoutComments = (text: string) =>
  text.replace(COMMENT_OR_STRING, (part) => (/--(algorithm|fair)\b/.test(part) ? part : ' '));

const isModule = (path: string) => path.endsWith(TLA.extension);
const isConfig = (path: string) => path.endsWith(TLA_CONFIG.extension);

/** The names of the modules that any of the texts extends or instantiates. */
function usedBy(texts: string[]): Set<string> {
  const uses = texts.flatMap((text) => [...withoutComments(text).matchAll(USE)]);
  return new Set(uses.flatMap(([, names = '']) => names.split(/\s*,\s*/)));
}

/** A browser saves a second download as `Spec (1).tla`, and a module is found only by its name. */
function namedByHeaders(given: Files): Files {
  const names = new Map<string, string>();
  for (const [name, text] of Object.entries(given)) {
    const module = languageOfFile(name, text) === TLA && tlaModuleName(text);
    const isFree = (wanted: string) =>
      !Object.hasOwn(given, wanted) && ![...names.values()].includes(wanted);
    if (!module || !isFree(module + TLA.extension)) continue;
    names.set(name, module + TLA.extension);
    if (isFree(module + TLA_CONFIG.extension))
      names.set(usualConfig(name), module + TLA_CONFIG.extension);
  }
  return Object.fromEntries(
    Object.entries(given).map(([name, text]) => [names.get(name) ?? name, text]),
  );
}

/** One with a configuration, if there is any; and of those, one that no other uses. */
function entryAmong(files: Files): string | undefined {
  const modules = Object.keys(files).filter(isModule);
  const used = usedBy(modules.map((path) => files[path] ?? ''));
  const rank = (path: string) =>
    2 * Number(Object.hasOwn(files, usualConfig(path))) + Number(!used.has(stemOf(path)));
  return modules.sort((a, b) => rank(b) - rank(a))[0];
}

/** With the entry and its configuration as the first tabs. */
function newProject(given: Files): Placed {
  const [config] = Object.keys(given).filter(isConfig);
  const entry = entryAmong(given) ?? stemOf(config ?? 'Spec') + TLA.extension;
  const used = Object.hasOwn(given, usualConfig(entry)) ? usualConfig(entry) : config;
  const files = { [entry]: '', ...(used && { [used]: '' }), ...given };
  const options = used && used !== usualConfig(entry) ? { config: used } : {};
  return { project: { files, entry, options }, isNew: true, shown: entry };
}

const holdsOther = (files: Files, path: string, text: string) =>
  Object.hasOwn(files, path) && files[path]?.trim() !== '' && files[path] !== text;

function withConfig({ files, entry, options }: Project, wanted: string, text: string): Placed {
  let path = wanted;
  for (let copy = 2; holdsOther(files, path, text); copy++) {
    path = `${folderOf(wanted)}${stemOf(wanted)}_${copy}${TLA_CONFIG.extension}`;
  }
  const config = path === usualConfig(entry) ? undefined : path;
  const project = { files: { ...files, [path]: text }, entry, options: { ...options, config } };
  return { project, isNew: false, shown: path };
}

/** Modules join the open spec if they use one of its modules, or it uses one of them. */
export function placeFiles(present: Project, given: Files): Placed {
  const named = namedByHeaders(given);
  if (languageOf(present) !== TLA) return newProject(named);
  const folder = folderOf(present.entry);
  const added = Object.fromEntries(
    Object.entries(named).map(([name, text]) => [folder + name, text]),
  );
  const paths = Object.keys(added);
  const [first = ''] = paths;
  if (!paths.some(isModule)) {
    const place = ({ project }: Placed, path: string) =>
      withConfig(project, path, added[path] ?? '');
    return paths
      .filter(isConfig)
      .reduce(place, { project: present, isNew: false, shown: present.entry });
  }
  const { [present.entry]: entryText = '', [configOf(present)]: config, ...others } = present.files;
  if (entryText.trim() === '') {
    // A configuration that came first has been waiting for its module.
    const waiting =
      config === undefined ? {} : { [usualConfig(entryAmong(added) ?? first)]: config };
    return newProject({ ...others, ...waiting, ...added });
  }
  const [wanted, wants] = [usedBy(Object.values(present.files)), usedBy(Object.values(added))];
  const isWanted = paths.some((path) => isModule(path) && wanted.has(stemOf(path)));
  const isUser = Object.keys(present.files).some(
    (path) => isModule(path) && wants.has(stemOf(path)) && !Object.hasOwn(added, path),
  );
  const isNewVersion = paths.some((path) => holdsOther(present.files, path, added[path] ?? ''));
  const isPart = paths.filter(isModule).every((path) => Object.hasOwn(present.files, path));
  if (!isWanted && !isUser && !isPart) return newProject(named);
  const entry = isUser && !isWanted ? (entryAmong(added) ?? first) : present.entry;
  const options = entry === present.entry ? present.options : {};
  const project = { files: { ...present.files, ...added }, entry, options };
  return { project, isNew: isNewVersion, shown: Object.hasOwn(added, entry) ? entry : first };
}

export function placePasted(present: Project, text: string): Placed {
  const module = tlaModuleName(text);
  if (module) return placeFiles(present, { [module + TLA.extension]: text });
  const name = languageOf(present) === TLA ? baseName(configOf(present)) : 'Spec.cfg';
  return placeFiles(present, { [name]: text });
}
