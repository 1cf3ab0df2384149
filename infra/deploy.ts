import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import cdkJson from '../cdk.json';
import { checkDeployment, type Deployment } from './check-deployment.js';
import { PROJECT_ROOT } from './paths.js';
import { preflight } from './preflight.js';
import { readSettings, SettingError } from './settings.js';

/** A stack that was rolled back has no outputs, so its log is found by the start of its name. */
const IF_THE_BOT_DID_NOT_START = `
If it failed at the bot's service, the bot's log says why. To read the newest:
aws logs tail --since 1d "$(aws logs describe-log-groups --log-group-name-prefix Spellbrawl-BotLogs --query 'max_by(logGroups, &creationTime).logGroupName' --output text)"`;

/** Checks what a deployment needs, hands every argument to `cdk deploy`, and ends with `doctor`. Returns the exit status. */
async function deploy(args: string[], scratch: string): Promise<number> {
  const options = {
    context: { type: 'string', short: 'c', multiple: true },
    profile: { type: 'string' },
    'outputs-file': { type: 'string', short: 'O' },
  } as const;
  const {
    context = [],
    profile,
    'outputs-file': ownOutputs,
  } = parseArgs({ args, options, strict: false }).values;
  if (typeof profile === 'string') process.env.AWS_PROFILE = profile;
  const given = new Map<string, unknown>(Object.entries(cdkJson.context));
  for (const pair of context) {
    const [name, ...value] = String(pair).split('=');
    given.set(name, value.join('='));
  }

  const settings = readSettings((name) => given.get(name));
  const { missing, applicationId, secret } = await preflight(settings);
  if (missing.length > 0) {
    console.error(['Nothing was deployed. It needs:', ...missing].join('\n- '));
    return 1;
  }
  const cdk = resolve(PROJECT_ROOT, 'node_modules/aws-cdk/bin/cdk');
  const outputsFile =
    typeof ownOutputs === 'string' ? resolve(PROJECT_ROOT, ownOutputs) : resolve(scratch, 'outputs.json');
  const added = [
    applicationId && !settings.applicationId ? ['-c', `applicationId=${applicationId}`] : [],
    secret?.arn && !settings.tokenSecretArn ? ['-c', `tokenSecretArn=${secret.arn}`] : [],
    ownOutputs ? [] : ['--outputs-file', outputsFile],
  ].flat();
  const { status } = spawnSync(process.execPath, [cdk, 'deploy', ...added, ...args], {
    cwd: PROJECT_ROOT,
    stdio: 'inherit',
  });
  if (status !== 0 && settings.bot) console.error(IF_THE_BOT_DID_NOT_START);
  if (status !== 0) return status ?? 1;

  // With a flag such as --no-execute, nothing was deployed, and there are no outputs.
  const stacks = existsSync(outputsFile)
    ? (JSON.parse(readFileSync(outputsFile, 'utf8')) as { Spellbrawl?: Deployment['outputs'] })
    : {};
  if (!stacks.Spellbrawl?.RunUrl) return 0;
  console.error('\nThe stack is deployed. Now spellbrawl doctor checks it.');
  return checkDeployment({ outputs: stacks.Spellbrawl, hasBot: settings.bot, token: secret?.token, scratch });
}

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
const scratch = mkdtempSync(resolve(tmpdir(), 'spellbrawl-deploy-'));
try {
  process.exitCode = await deploy(process.argv.slice(2), scratch);
} catch (error) {
  if (!(error instanceof SettingError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
