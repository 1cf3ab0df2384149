import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, scratchFolder } from './files.js';

export const CLI = join(ROOT, 'dist/cli.js');

/** Resolves with the first truthy value of `probe`. */
export async function until(probe, what = String(probe), patienceMs = 60_000) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(5)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${typeof what === 'function' ? what() : what}`);
}

export function startProcess(command, args, { cwd = scratchFolder(), env = {} } = {}) {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
  return {
    child,
    output,
    ended,
    says: (pattern) =>
      until(
        () => pattern.exec(output.stdout + output.stderr),
        () => `${pattern} in ${JSON.stringify(output)}`,
      ),
    kill: (signal = 'SIGKILL') => (child.kill(signal), ended),
  };
}

export const startCli = (args, options = {}) =>
  startProcess(process.execPath, [options.cli ?? CLI, ...args], options);

export function runCli(args, options = {}) {
  const { child, ended } = startCli(args, options);
  child.stdin.on('error', () => {}).end(options.input);
  return ended;
}
