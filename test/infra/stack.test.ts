import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { beforeAll, expect, test } from 'vitest';
import { bundleOf } from '../../infra/paths.js';
import { read, ROOT, scratchFolder } from '../support/files.js';
import { startProcess } from '../support/processes.js';
import { EVERYTHING } from '../support/programs.js';
import { templateWith } from './synthesise.js';

function inspected(template) {
  const all = (type) => Object.values(template.findResources(`AWS::${type}`));
  return { text: JSON.stringify(template), template, all, one: (type) => all(type)[0].Properties };
}

/** The real `cdk synth`, which also runs cdk-nag, with no credentials and no Docker. */
async function synth() {
  const out = scratchFolder();

  const env = {
    AWS_ACCESS_KEY_ID: '',
    AWS_SECRET_ACCESS_KEY: '',
    CDK_DOCKER: 'false',
    // As in `templateWith`. cdk-nag runs either way.
    CDK_VALIDATION: String(EVERYTHING),
    DISCORD_TOKEN: 'must-not-appear',
  };
  const { status, stdout, stderr } = await startProcess(
    join(ROOT, 'node_modules/.bin/cdk'),
    ['synth', '--strict', '-q', '-o', out, '-c', 'contact=ops@example.com'],
    { cwd: ROOT, env },
  ).ended;
  if (status !== 0) throw new Error(stdout + stderr);
  return {
    out,
    ...inspected(Template.fromString(readFileSync(join(out, 'Spellbrawl.template.json'), 'utf8'))),
  };
}

let usual;
let atHome;
beforeAll(async () => {
  usual = await synth();
  atHome = inspected(
    templateWith({ bot: false, resultDays: 90, maxConcurrency: 5, alarmEmail: 'ops@example.com' }),
  );
});

/** What a role may do, as "action on folder". */
function powersOf(rolePrefix) {
  const [policy] = usual
    .all('IAM::Policy')
    .filter(({ Properties }) => Properties.Roles[0].Ref.startsWith(rolePrefix));
  return policy.Properties.PolicyDocument.Statement.flatMap(({ Action, Resource }) =>
    [Action]
      .flat()
      .flatMap((action) =>
        (JSON.stringify(Resource).match(/\/[\w-]+\/\*/g) ?? ['']).map((folder) => action + folder),
      ),
  ).sort();
}

test('the bucket is private, encrypted and TLS-only, and with its policy outlives the stack, but not a failed first deployment', () => {
  expect(Object.values(usual.one('S3::Bucket').PublicAccessBlockConfiguration)).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(JSON.stringify(usual.one('S3::Bucket').BucketEncryption)).toContain('AES256');
  expect(usual.one('S3::BucketPolicy').PolicyDocument.Statement).toMatchObject([
    { Effect: 'Deny', Action: 's3:*', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
  ]);
  expect(
    [...usual.all('S3::Bucket'), ...usual.all('S3::BucketPolicy')].map(
      ({ DeletionPolicy }) => DeletionPolicy,
    ),
  ).toEqual(['RetainExceptOnCreate', 'RetainExceptOnCreate']);
});

test('results are kept for good, unless a number of days is set, and old versions for at most 7 days', () => {
  const oldVersions = {
    ExpiredObjectDeleteMarker: true,
    // S3 rounds up to the next midnight.
    NoncurrentVersionExpiration: { NoncurrentDays: 6 },
    Status: 'Enabled',
  };

  expect(usual.one('S3::Bucket').VersioningConfiguration).toEqual({ Status: 'Enabled' });
  expect(usual.one('S3::Bucket').LifecycleConfiguration.Rules).toEqual([oldVersions]);
  expect(atHome.one('S3::Bucket').LifecycleConfiguration.Rules).toEqual([
    oldVersions,
    { ExpirationInDays: 90, Prefix: 'results/', Status: 'Enabled' },
  ]);
});

test('a new stack can adopt the kept bucket, name its zones, and give the invite link', () => {
  const adopting = inspected(
    templateWith({
      adoptBucket: 'kept-bucket',
      zones: 'us-east-1b,us-east-1d',
      applicationId: '900000000000000002',
    }),
  );

  expect([
    adopting.all('S3::Bucket'),
    adopting.one('Lambda::Function').Environment.Variables.SPELLBRAWL_BUCKET,
  ]).toEqual([[], 'kept-bucket']);
  expect(adopting.all('EC2::Subnet').map(({ Properties }) => Properties.AvailabilityZone)).toEqual([
    'us-east-1b',
    'us-east-1d',
  ]);
  adopting.template.hasOutput('InviteLink', {
    Value: Match.stringLikeRegexp('^https://discord.com/.*client_id=900000000000000002&scope=bot'),
  });
});

test('run is behind IAM and results is public, both on ARM and Node 24, from the bundles that the tests run', () => {
  expect(
    usual
      .all('Lambda::Url')
      .map(
        ({ Properties }) =>
          `${JSON.stringify(Properties.TargetFunctionArn).match(/Run|Results/)[0]} ${Properties.AuthType}`,
      ),
  ).toEqual(['Results NONE', 'Run AWS_IAM']);
  for (const [index, name] of ['results', 'run'].entries()) {
    const { Properties } = usual.all('Lambda::Function')[index];
    expect(Properties).toMatchObject({
      Architectures: ['arm64'],
      Runtime: 'nodejs24.x',
      Handler: 'index.handler',
      Timeout: 60,
    });
    expect(
      readFileSync(
        join(usual.out, `asset.${Properties.Code.S3Key.replace('.zip', '')}`, 'index.mjs'),
        'utf8',
      ),
    ).toBe(readFileSync(join(bundleOf(name), 'index.mjs'), 'utf8'));
  }
});

test('each role has only what it uses', () => {
  const inBotFolders = (action) =>
    [
      'challenges',
      'damaged',
      'duels',
      'members',
      'playbacks',
      'presence',
      'records',
      'schedules',
      'servers',
      'settings',
      'sign-ups',
    ].map((folder) => `${action}/${folder}/*`);
  const logs = ['logs:CreateLogStream', 'logs:PutLogEvents'];

  expect(powersOf('ResultsRole')).toEqual([...logs, 's3:GetObject/results/*', 's3:ListBucket']);
  expect(powersOf('RunRole')).toEqual([
    ...logs,
    's3:DeleteObject/results/*',
    's3:ListBucket',
    's3:PutObject/results/*',
  ]);
  expect(powersOf('BotRole')).toEqual([
    'lambda:InvokeFunction',
    'lambda:InvokeFunctionUrl',
    ...inBotFolders('s3:DeleteObject'),
    ...inBotFolders('s3:GetObject'),
    's3:ListBucket',
    ...inBotFolders('s3:PutObject'),
  ]);
  expect(usual.text).not.toContain('ManagedPolicyArns');
});

test('there is one small bot, never two, with no NAT gateway and no open port', () => {
  expect(usual.one('ECS::Service')).toMatchObject({
    DesiredCount: 1,
    LaunchType: 'FARGATE',
    AvailabilityZoneRebalancing: 'DISABLED',
    DeploymentConfiguration: {
      MinimumHealthyPercent: 0,
      MaximumPercent: 100,
      DeploymentCircuitBreaker: { Enable: true, Rollback: true },
    },
    NetworkConfiguration: { AwsvpcConfiguration: { AssignPublicIp: 'ENABLED' } },
  });
  expect(usual.one('ECS::TaskDefinition')).toMatchObject({
    Cpu: '512',
    Memory: '1024',
    RuntimePlatform: { CpuArchitecture: 'ARM64' },
  });
  expect(usual.text).not.toMatch(/NatGateway|SecurityGroupIngress|PortMappings/);
});

test('its token comes from a secret, and its health check reads the file that the bot is told to write', () => {
  const [{ Secrets, Environment, HealthCheck }] = usual.one('ECS::TaskDefinition').ContainerDefinitions;

  expect([Secrets.map(({ Name }) => Name), usual.text.includes('must-not-appear')]).toEqual([
    ['DISCORD_TOKEN'],
    false,
  ]);
  expect(Environment).toContainEqual({ Name: 'SPELLBRAWL_CONTACT', Value: 'ops@example.com' });
  expect(HealthCheck.Command[1]).toContain(
    `${Environment.find(({ Name }) => Name === 'SPELLBRAWL_HEALTH_FILE').Value}*`,
  );
});

test('its image only adds the built files to a Node image', () => {
  const [{ source }] = Object.values(
    JSON.parse(readFileSync(join(usual.out, 'Spellbrawl.assets.json'), 'utf8')).dockerImages,
  );

  expect(readdirSync(join(usual.out, source.directory))).toEqual(['.dockerignore', 'dist', 'infra']);
  expect(readdirSync(join(usual.out, source.directory, 'dist'))).toEqual(
    expect.arrayContaining(['cli.js', 'worker.js', 'assets', 'package.json']),
  );
  expect(read('infra/Dockerfile').match(/^[A-Z]+/gm)).toEqual(['FROM', 'COPY', 'USER', 'WORKDIR', 'CMD']);
  expect(read('infra/Dockerfile')).toMatch(/^COPY --chown=(\w+):.*\nUSER \1$/m);
});

test("the bot's log outlives a rollback, under the name that deploy looks for, and the outputs say how to read it and restart", () => {
  const kept = Object.keys(usual.template.findResources('AWS::Logs::LogGroup', { DeletionPolicy: 'Retain' }));
  const { BotLogGroup, ReadBotLog, RestartBot } = usual.template.findOutputs('*');
  const [, prefix] = /--log-group-name-prefix Spellbrawl-(\w+)/.exec(read('infra/deploy.ts'));

  expect([kept, BotLogGroup.Value.Ref]).toEqual([[expect.stringMatching(`^${prefix}`)], kept[0]]);
  expect(JSON.stringify(ReadBotLog.Value)).toMatch(new RegExp(`aws logs tail .*${kept[0]}.*AWS::Region`));
  expect(JSON.stringify(RestartBot.Value)).toMatch(
    /update-service --cluster .*BotCluster.*--service .*BotService.*--force-new-deployment/,
  );
});

test('the bot can be left out, and the outputs give what it needs at home', () => {
  expect(atHome.text).not.toMatch(/AWS::(ECS|EC2)::/);
  expect(JSON.stringify(atHome.template.findOutputs('HomeBotPolicy'))).toMatch(
    /lambda:InvokeFunctionUrl.*RunFunction.*lambda:InvokeFunction\b/,
  );
  expect(Object.keys(atHome.template.findOutputs('*'))).toEqual([
    'RunUrl',
    'HomeBotPolicy',
    'ResultsUrl',
    'BucketName',
  ]);
});

test('logs expire, failures, throttles and a stopped bot raise alarms, and concurrency is capped only on request', () => {
  expect(usual.all('Logs::LogGroup').map(({ Properties }) => Properties.RetentionInDays)).toEqual([
    30, 30, 30,
  ]);
  expect(usual.all('CloudWatch::Alarm').map(({ Properties }) => Properties.MetricName)).toEqual([
    'Errors',
    'Url5xxCount',
    'Throttles',
    'Errors',
    'Url5xxCount',
    'Throttles',
    'DiscordWaits',
    'CPUUtilization',
  ]);
  expect(usual.one('Logs::MetricFilter').FilterPattern).toBe('{ $.waitSeconds > 0 }');
  usual.template.hasResourceProperties('AWS::CloudWatch::Alarm', {
    MetricName: 'CPUUtilization',
    TreatMissingData: 'breaching',
  });
  atHome.template.allResourcesProperties('AWS::CloudWatch::Alarm', { AlarmActions: Match.anyValue() });
  expect([usual, atHome].map(({ one }) => one('Lambda::Function').ReservedConcurrentExecutions)).toEqual([
    undefined,
    5,
  ]);
});
