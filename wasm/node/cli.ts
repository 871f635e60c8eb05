#!/usr/bin/env node
// The `statewalk` command. Each of the package's own commands is loaded only when it is run.

import { basename } from 'node:path';
import { EXIT_BAD_INPUT, EXIT_HOST_FAILED, messageOf, Refusal } from './failures.js';
import { runInTerminal } from './terminal.js';
import { visibleLines } from './visible.js';

/** Resolves to the exit code, which for a server is the one that it will end with. */
async function main(args: string[]): Promise<number> {
  const [command, ...rest] = args;
  if (command === 'serve') return (await import('./serve.js')).serve(rest);
  if (command === 'share') return (await import('./share.js')).share(rest);
  if (command === 'mcp') return (await import('./mcp/server.js')).serveMcp(rest);
  return runInTerminal(args);
}

function report(error: unknown): number {
  if (error instanceof Refusal) {
    process.stderr.write(visibleLines(`error: ${error.message}\n  hint: ${error.hint}\n`));
    return EXIT_BAD_INPUT;
  }
  process.stderr.write(`INTERNAL_ERROR: ${messageOf(error)}\n`);
  return EXIT_HOST_FAILED;
}

// Until there is an answer, no way of ending may look like a proof.
process.exitCode = EXIT_HOST_FAILED;
// Under the name `tlc` or `quint`, that name is the command.
const implied = ['tlc', 'quint'].filter((name) => name === basename(process.argv[1] ?? ''));
main([...implied, ...process.argv.slice(2)])
  .catch(report)
  .then((code) => {
    process.exitCode = code;
  });
