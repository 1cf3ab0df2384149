import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { whatIsMissing } from '../../infra/preflight.js';
import { readSettings } from '../../infra/settings.js';
import { ROOT } from '../support/files.js';
import { startProcess } from '../support/processes.js';

const IDENTITY =
  '<GetCallerIdentityResponse><GetCallerIdentityResult><Account>123456789012</Account></GetCallerIdentityResult></GetCallerIdentityResponse>';

/** An account on loopback that knows the caller, and has either everything or nothing. */
async function account({ ready }) {
  const server = createServer((request, response) => {
    const target = request.headers['x-amz-target'];
    if (!target) return void response.end(IDENTITY);
    const missing = { __type: target.includes('SSM') ? 'ParameterNotFound' : 'ResourceNotFoundException' };
    response
      .writeHead(ready ? 200 : 400, { 'content-type': 'application/x-amz-json-1.1' })
      .end(JSON.stringify(ready ? {} : missing));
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

test('deploying to a new account names all that is missing, each with its mend', async () => {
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
  { args: ['-c', 'bot=false'], env: { AWS_REGION: 'il-central-1' }, status: 1, says: /Function URLs/ },
  { args: ['-c', 'resultDays=soon'], env: {}, status: 2, says: /resultDays is "soon"/ },
])('it stops for $says', async ({ args, env, status, says }) => {
  expect(await deploy(args, env)).toMatchObject({ status, stderr: expect.stringMatching(says) });
});

test('an account that is ready lacks nothing', async () => {
  vi.stubEnv('AWS_ENDPOINT_URL', await account({ ready: true }));
  vi.stubEnv('CDK_DOCKER', 'true');
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(await whatIsMissing(readSettings(() => undefined))).toEqual([]);
});
