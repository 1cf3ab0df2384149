import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { PROJECT_ROOT } from './paths.js';

export interface Deployment {
  /** The stack's outputs, by name. */
  outputs: Partial<Record<string, string>>;
  hasBot: boolean;
  token: string | undefined;
  /** An empty folder. */
  scratch: string;
}

/** Runs `spellbrawl doctor` on what has been deployed, and returns its exit status. */
export async function checkDeployment({ outputs, hasBot, token, scratch }: Deployment): Promise<number> {
  // A bot at home may not be set up yet, and its .env has keys of its own, so only what is on AWS is checked.
  const own = hasBot ? { SPELLBRAWL_BUCKET: outputs.BucketName, DISCORD_TOKEN: token } : {};
  const flags = hasBot && token ? [] : ['--no-discord'];
  const doctor = spawn(process.execPath, [resolve(PROJECT_ROOT, 'dist/cli.js'), 'doctor', ...flags], {
    cwd: scratch,
    env: { ...process.env, SPELLBRAWL_RUN_URL: outputs.RunUrl, ...own },
    stdio: 'inherit',
  });
  const [status] = (await once(doctor, 'exit')) as [number | null];
  return status ?? 1;
}
