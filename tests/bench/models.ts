// The benchmark's models, each in Quint, TLA+ and Promela where it can be, or in JSON.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const FOLDER = join(import.meta.dirname, 'models');

export interface Size {
  states: number;
  depth?: number;
  cfg?: string;
  defines?: Record<string, number>;
  spin_stack?: number;
}

export interface Model {
  name: string;
  quint?: string;
  json?: string;
  tla?: string;
  promela?: string;
  temporal?: string;
  sizes: Record<string, Size | undefined>;
}

/** One check, and what it must find. */
export interface Task {
  model: Model;
  size: Size;
  file: string;
  flags: string[];
  stop: 'exhausted' | 'max-states';
}

export const MODELS: Model[] = JSON.parse(readFileSync(join(FOLDER, 'models.json'), 'utf8'));

function quintTask(model: Model, size: Size, flags: string[]): Task {
  const temporal = model.temporal ? ['--temporal', model.temporal] : [];
  const file = join(FOLDER, model.quint as string);
  return {
    model,
    size,
    file,
    flags: [...flags, '--invariant', 'inv', ...temporal],
    stop: 'exhausted',
  };
}

export function taskFor(model: Model, sizeName: string): Task | undefined {
  const size = model.sizes[sizeName];
  if (!size) return undefined;
  if (!model.json) return quintTask(model, size, ['--main', sizeName]);
  const flags = ['--max-states', String(2 * size.states)];
  return { model, size, file: join(FOLDER, model.json), flags, stop: 'exhausted' };
}

const named = (name: string) => MODELS.find((model) => model.name === name) as Model;

/** A spec of a few hundred states, whose time is mostly start-up. */
export const START_UP = quintTask(named('slide'), { states: 360 }, [
  ...['--main', 'slide', '--const', 'ROWS=2', '--const', 'COLS=3'],
]);

/** The first so many states of two-phase commit with eight participants. */
export function scaleTask(states: number, megabytes: number): Task {
  const limits = ['--max-states', String(states), '--max-memory', String(megabytes)];
  const task = quintTask(named('twophase'), { states }, [
    '--main',
    'twophase',
    '--const',
    'N=8',
    ...limits,
  ]);
  return { ...task, stop: 'max-states' };
}

/** The means and medians are taken over these. */
export const isSafetyModel = (model: Model) => Boolean(model.tla) && !model.temporal;
