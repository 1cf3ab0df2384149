import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { preflight } from '../../infra/preflight.js';
import { readSettings } from '../../infra/settings.js';
import { ROOT } from '../support/files.js';
import { startProcess } from '../support/processes.js';
import { templateWith } from './synthesise.js';

const IDENTITY =
  '<GetCallerIdentityResponse><GetCallerIdentityResult><Account>123456789012</Account></GetCallerIdentityResult></GetCallerIdentityResponse>';

const APPLICATION_ID = '900000000000000002';
const TOKEN = [btoa(APPLICATION_ID), 'madeUp', 'x'.repeat(38)].join('.');

/** An account on loopback that knows the caller, and has either everything or nothing. `secret` is what reading the secret answers. */
async function account({
  ready,
  secret = ready ? { SecretString: TOKEN } : { __type: 'ResourceNotFoundException' },
}) {
  const server = createServer((request, response) => {
    const target = request.headers['x-amz-target'];
    if (!target) return void response.end(IDENTITY);
    const answer = target.includes('SSM') ? (ready ? {} : { __type: 'ParameterNotFound' }) : secret;
    response
      .writeHead(answer.__type ? 400 : 200, { 'content-type': 'application/x-amz-json-1.1' })
      .end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

const deploy = (args, env) =>
  startProcess(join(ROOT, 'node_modules/.bin/tsx'), ['infra/deploy.ts', ...args], {
    cwd: ROOT,
    env: { CDK_DOCKER: 'false', ...env },
  }).ended;

test('deploying to a new account names all that is missing, each with its fix', async () => {
  const { status, stderr } = await deploy([], { AWS_ENDPOINT_URL: await account({ ready: false }) });

  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(
      /^Nothing was deployed.*\n- .*npx cdk bootstrap\n- .*create-secret.*\n- Docker.*\n$/,
    ),
  ]);
});

test.for([
  { args: ['-c', 'bot=false'], env: {}, status: 1, says: /^Nothing was deployed.*\n- AWS credentials.*\n$/ },
  {
    args: ['-c', 'bot=false'],
    env: { AWS_REGION: 'il-central-1' },
    status: 1,
    says: /Function URLs.*anyRegion=true/,
  },
  { args: ['-c', 'resultDays=soon'], env: {}, status: 2, says: /resultDays is "soon"/ },
])('it stops for $says', async ({ args, env, status, says }) => {
  expect(await deploy(args, env)).toMatchObject({ status, stderr: expect.stringMatching(says) });
});

async function checked({ secret, region = 'us-east-1', ...settings } = {}) {
  vi.stubEnv('AWS_ENDPOINT_URL', await account({ ready: true, secret }));
  vi.stubEnv('AWS_REGION', region);
  vi.stubEnv('CDK_DOCKER', 'true');
  onTestFinished(() => void vi.unstubAllEnvs());
  return preflight(readSettings((name) => settings[name]));
}

test.for([TOKEN, `${TOKEN}\n`, `Bot ${TOKEN}`])(
  "an account that is ready lacks nothing, and its token gives the bot's id: %#",
  async (SecretString) => {
    expect(await checked({ secret: { SecretString } })).toEqual({
      missing: [],
      applicationId: APPLICATION_ID,
      secret: { token: SecretString.trim() },
    });
  },
);

test.for([
  [{ SecretString: JSON.stringify({ token: TOKEN }) }, /holds JSON.*put-secret-value/],
  [{ SecretBinary: btoa(TOKEN) }, /holds binary.*put-secret-value/],
  [{ SecretString: 'x'.repeat(32) }, /three parts.*put-secret-value/],
  [{ SecretString: TOKEN.slice(1) }, /three parts/],
  [{ SecretString: TOKEN.slice(0, 40) }, /three parts/],
  [{ SecretString: `"${TOKEN}"` }, /three parts/],
  [{ __type: 'InvalidRequestException', Message: 'It was marked for deletion.' }, /restore-secret/],
])('a secret that the bot could not log in with is named, and never shown: %#', async ([secret, says]) => {
  const { missing } = await checked({ secret });

  expect(missing).toEqual([expect.stringMatching(says)]);
  expect(missing[0]).not.toMatch(/madeUp|xxxx/);
});

test('a secret that the operator may not read stops nothing', async () => {
  expect((await checked({ secret: { __type: 'AccessDeniedException' } })).missing).toEqual([]);
});

test('a region that is listed without Function URLs can be used anyway, and zones must be its own', async () => {
  const inCalgary = async (settings) => (await checked({ region: 'ca-west-1', ...settings })).missing;

  expect(await inCalgary({})).toEqual([expect.stringContaining('Function URLs')]);
  expect(await inCalgary({ anyRegion: true, zones: 'ca-west-1a,ca-west-1c' })).toEqual([]);
  expect(await inCalgary({ anyRegion: true, zones: 'us-east-1a' })).toEqual([
    expect.stringContaining('describe-availability-zones'),
  ]);
});

test('AWS_DEFAULT_REGION is the region that is checked, and the one that the CDK is given', async () => {
  vi.stubEnv('AWS_DEFAULT_REGION', 'il-central-1');

  const { missing } = await checked({ region: '' });

  expect([missing, process.env.AWS_REGION]).toEqual([
    [expect.stringContaining('il-central-1 lacked')],
    'il-central-1',
  ]);
});

test('a secret whose name ends like an ARN reaches Fargate by its full ARN, or nothing is deployed', async () => {
  const tokenSecret = 'spellbrawl/bot-secret';
  const ARN = `arn:aws:secretsmanager:us-east-1:123456789012:secret:${tokenSecret}-Ab12Cd`;

  const { missing, secret } = await checked({ tokenSecret, secret: { SecretString: TOKEN, ARN } });
  const [task] = Object.values(
    templateWith({ tokenSecret, tokenSecretArn: secret.arn }).findResources('AWS::ECS::TaskDefinition'),
  );

  expect([missing, task.Properties.ContainerDefinitions[0].Secrets[0].ValueFrom]).toEqual([[], ARN]);
  expect((await checked({ tokenSecret, secret: { __type: 'AccessDeniedException' } })).missing).toEqual([
    expect.stringContaining('tokenSecretArn'),
  ]);
  expect(() => templateWith({ tokenSecret })).toThrow('tokenSecretArn');
});
