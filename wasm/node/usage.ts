// Reading the flags of the package's own commands.

import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf, Refusal } from './failures.js';

type Flags = NonNullable<ParseArgsConfig['options']>;

export interface Usage<Own extends Flags> {
  command: string;
  operands: string[];
  summary: string;
  flags: Own;
  /** The lines of `--help` about the flags. */
  help: string;
}

/** Undefined once `--help` has been answered. */
export function readArguments<const Own extends Flags>(args: string[], usage: Usage<Own>) {
  const form = `statewalk ${[usage.command, ...usage.operands].join(' ')} [flags]`;
  const hint = `see \`statewalk ${usage.command} --help\``;
  if (args.includes('--help') || args.includes('-h')) {
    process.stdout.write(`${usage.summary}\n\nUsage: ${form}\n\nFlags:${usage.help}`);
    return undefined;
  }
  const parse = () => {
    try {
      return parseArgs({ args, options: usage.flags, allowPositionals: true });
    } catch (error) {
      throw new Refusal(messageOf(error).replace(/\. To specify a positional.*/s, ''), hint);
    }
  };
  const parsed = parse();
  if (parsed.positionals.length !== usage.operands.length)
    throw new Refusal(`usage: ${form}`, hint);
  return parsed;
}

export function readWhole(name: string, text: string, least: number, most: number): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  const message = `${name} takes a whole number from ${least} to ${most}, not \`${text}\``;
  throw new Refusal(message, 'write digits only, with no separators');
}
