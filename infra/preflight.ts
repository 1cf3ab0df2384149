import { spawnSync } from 'node:child_process';
import { HeadBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { type StackSettings, whyArnIsNeeded } from './settings.js';
import { checkTokenSecret } from './token-secret.js';

const CLIENT = {
  maxAttempts: 2,
  requestHandler: { connectionTimeout: 3_000, requestTimeout: 10_000, throwOnRequestTimeout: true },
};
/** As AWS's page on Function URLs had them in December 2026. */
const REGIONS_WITHOUT_FUNCTION_URLS = [
  'ap-east-2',
  'ap-south-2',
  'ap-southeast-4',
  'ap-southeast-5',
  'ap-southeast-6',
  'ap-southeast-7',
  'ca-west-1',
  'eu-central-2',
  'eu-south-2',
  'il-central-1',
  'me-central-1',
];
const BOOTSTRAP_PARAMETER = '/cdk-bootstrap/hnb659fds/version';

type Missing = string | undefined;

export interface Preflight {
  /** Everything that a deployment needs and lacks, each with how to get it. */
  missing: string[];
  /** The bot's, if its token could be read. */
  applicationId?: string;
  /** The secret's full ARN and the token in it, if it could be read. */
  secret?: { arn: string | undefined; token: string };
}

/** Only a plain "it is not there" counts. Being denied a look does not show that the deployment would fail. */
function ifNotFound(call: Promise<unknown>, errorName: string, advice: string): Promise<Missing> {
  return call.then(
    () => undefined,
    (error: Error) => (error.name === errorName ? advice : undefined),
  );
}

function checkDocker(): Missing {
  const { status } = spawnSync(process.env.CDK_DOCKER ?? 'docker', ['info'], {
    stdio: 'ignore',
    timeout: 20_000,
  });
  return status === 0
    ? undefined
    : "Docker, running, to build the bot's image. Or leave the bot out: npm run deploy -- -c bot=false";
}

function checkRegion(region: string, { anyRegion, zones = [] }: StackSettings): Missing[] {
  const elsewhere = zones.find((zone) => !zone.startsWith(region));
  return [
    REGIONS_WITHOUT_FUNCTION_URLS.includes(region) && !anyRegion
      ? `A region with Lambda Function URLs, which ${region} lacked in December 2026. Set AWS_REGION to another. If it has them now, go on with: npm run deploy -- -c anyRegion=true`
      : undefined,
    elsewhere &&
      `Zones of ${region}, which ${elsewhere} is not. To list them, run: aws ec2 describe-availability-zones --region ${region}`,
  ];
}

async function checkAccount(
  settings: StackSettings,
): Promise<Omit<Preflight, 'missing'> & { missing: Missing[] }> {
  const { bot, tokenSecret, adoptBucket } = settings;
  // The SDK ignores AWS_DEFAULT_REGION, and the CDK does not. Both put AWS_REGION first, so the region is settled there.
  if (!process.env.AWS_REGION && process.env.AWS_DEFAULT_REGION)
    process.env.AWS_REGION = process.env.AWS_DEFAULT_REGION;
  const sts = new STSClient(CLIENT);
  const region = await sts.config.region().catch(() => undefined);
  if (!region) return { missing: ['An AWS region. Set AWS_REGION, or run: aws configure'] };
  process.env.AWS_REGION = region;
  const ofRegion = checkRegion(region, settings);
  try {
    await sts.send(new GetCallerIdentityCommand());
  } catch (error) {
    return {
      missing: [...ofRegion, `AWS credentials that work (${(error as Error).message}). Run: aws configure`],
    };
  }

  const [bootstrap, token, bucket] = await Promise.all([
    ifNotFound(
      new SSMClient(CLIENT).send(new GetParameterCommand({ Name: BOOTSTRAP_PARAMETER })),
      'ParameterNotFound',
      `The CDK's bootstrap in ${region}. Run once: npx cdk bootstrap`,
    ),
    bot
      ? checkTokenSecret(new SecretsManagerClient(CLIENT), settings.tokenSecretArn ?? tokenSecret, region)
      : undefined,
    adoptBucket &&
      ifNotFound(
        new S3Client(CLIENT).send(new HeadBucketCommand({ Bucket: adoptBucket })),
        'NotFound',
        `The bucket ${adoptBucket}. Check the adoptBucket setting.`,
      ),
  ]);
  const arn = bot && !token?.missing && !token?.secret?.arn ? whyArnIsNeeded(settings) : undefined;
  return { ...token, missing: [...ofRegion, bootstrap, token?.missing, arn, bucket] };
}

export async function preflight(settings: StackSettings): Promise<Preflight> {
  const { missing, ...found } = await checkAccount(settings);
  return {
    missing: [...missing, settings.bot ? checkDocker() : undefined].filter((lack) => lack !== undefined),
    ...found,
  };
}
