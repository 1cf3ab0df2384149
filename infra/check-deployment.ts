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
  const own = hasBot ? { SPELLBRAWL_BUCKET: outputs.BucketName, ...(token && { DISCORD_TOKEN: token }) } : {};
  const doctor = spawn(process.execPath, [resolve(PROJECT_ROOT, 'dist/cli.js'), 'doctor'], {
    // The project's .env is for a bot at home, so it is read only if the bot is there.
    cwd: hasBot ? scratch : PROJECT_ROOT,
    env: { ...process.env, SPELLBRAWL_RUN_URL: outputs.RunUrl, ...own },
    stdio: 'inherit',
  });
  const [status] = (await once(doctor, 'exit')) as [number | null];
  return status ?? 1;
}
