import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import cdkJson from '../cdk.json';
import { PROJECT_ROOT } from './paths.js';
import { whatIsMissing } from './preflight.js';
import { readSettings, SettingError } from './settings.js';

/** Checks what a deployment needs, then hands every argument to `cdk deploy`. Returns the exit status. */
async function deploy(args: string[]): Promise<number> {
  const options = {
    context: { type: 'string', short: 'c', multiple: true },
    profile: { type: 'string' },
  } as const;
  const { context = [], profile } = parseArgs({ args, options, strict: false }).values;
  if (typeof profile === 'string') process.env.AWS_PROFILE = profile;
  const given = new Map<string, unknown>(Object.entries(cdkJson.context));
  for (const pair of context) {
    const [name, ...value] = String(pair).split('=');
    given.set(name, value.join('='));
  }

  const missing = await whatIsMissing(readSettings((name) => given.get(name)));
  if (missing.length > 0) {
    console.error(['Nothing was deployed. It needs:', ...missing].join('\n- '));
    return 1;
  }
  const cdk = resolve(PROJECT_ROOT, 'node_modules/aws-cdk/bin/cdk');
  return (
    spawnSync(process.execPath, [cdk, 'deploy', ...args], { cwd: PROJECT_ROOT, stdio: 'inherit' }).status ?? 1
  );
}

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
try {
  process.exitCode = await deploy(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SettingError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
