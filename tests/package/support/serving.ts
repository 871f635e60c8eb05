import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs `serve` on a free port. */
export async function startServing([command, ...args]: string[]) {
  const child = spawn(command, [...args, 'serve', '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  const url = /http:\S+/.exec(String(line))?.[0];
  if (!url) throw new Error(`serve gave no address, but ${line}`);
  return {
    url,
    async stop() {
      child.kill();
      await ended;
    },
  };
}
