import { spawnSync } from 'node:child_process';
import { HeadBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { DescribeSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { GetParameterCommand, SSMClient } from '@aws-sdk/client-ssm';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import type { StackSettings } from './settings.js';

const CLIENT = {
  maxAttempts: 2,
  requestHandler: { connectionTimeout: 3_000, requestTimeout: 10_000, throwOnRequestTimeout: true },
};
/** Those that are known. AWS's page on Function URLs has the whole list. */
const REGIONS_WITHOUT_FUNCTION_URLS = ['eu-central-2', 'eu-south-2', 'il-central-1'];
const BOOTSTRAP_PARAMETER = '/cdk-bootstrap/hnb659fds/version';

type Missing = string | undefined;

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

async function checkAccount({ bot, tokenSecret, adoptBucket }: StackSettings): Promise<Missing[]> {
  const sts = new STSClient(CLIENT);
  const region = await sts.config.region().catch(() => undefined);
  if (!region) return ['An AWS region. Set AWS_REGION, or run: aws configure'];
  if (REGIONS_WITHOUT_FUNCTION_URLS.includes(region))
    return [`A region with Lambda Function URLs, which ${region} lacks. Set AWS_REGION to another.`];
  try {
    await sts.send(new GetCallerIdentityCommand());
  } catch (error) {
    return [`AWS credentials that work (${(error as Error).message}). Run: aws configure`];
  }

  const bootstrap = new SSMClient(CLIENT).send(new GetParameterCommand({ Name: BOOTSTRAP_PARAMETER }));
  const checks = [
    ifNotFound(
      bootstrap,
      'ParameterNotFound',
      `The CDK's bootstrap in ${region}. Run once: npx cdk bootstrap`,
    ),
  ];
  if (bot) {
    const secret = new SecretsManagerClient(CLIENT).send(
      new DescribeSecretCommand({ SecretId: tokenSecret }),
    );
    const advice = `The bot's token, in a secret in ${region}. Run: aws secretsmanager create-secret --name ${tokenSecret} --secret-string YOUR_TOKEN`;
    checks.push(ifNotFound(secret, 'ResourceNotFoundException', advice));
  }
  if (adoptBucket) {
    const bucket = new S3Client(CLIENT).send(new HeadBucketCommand({ Bucket: adoptBucket }));
    checks.push(ifNotFound(bucket, 'NotFound', `The bucket ${adoptBucket}. Check the adoptBucket setting.`));
  }
  return Promise.all(checks);
}

/** Everything that a deployment needs and lacks, each with how to get it. */
export async function whatIsMissing(settings: StackSettings): Promise<string[]> {
  return [...(await checkAccount(settings)), settings.bot ? checkDocker() : undefined].filter(
    (missing) => missing !== undefined,
  );
}
