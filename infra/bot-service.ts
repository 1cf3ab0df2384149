import { Duration, IgnoreMode, RemovalPolicy, Stack } from 'aws-cdk-lib';
import { SubnetType, Vpc } from 'aws-cdk-lib/aws-ec2';
import { Platform } from 'aws-cdk-lib/aws-ecr-assets';
import * as ecs from 'aws-cdk-lib/aws-ecs';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { FunctionUrl } from 'aws-cdk-lib/aws-lambda';
import type { LogGroup } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { BOT_FOLDERS } from '../functions/store/folders.js';
import { allowInFolder, allowListing } from './access.js';
import { logGroup } from './logs.js';
import { acknowledge } from './nag.js';
import { PROJECT_ROOT } from './paths.js';

interface BotServiceProps {
  bucket: IBucket;
  runUrl: FunctionUrl;
  tokenSecret: string;
  tokenSecretArn: string | undefined;
  contact: string | undefined;
  zones: string[] | undefined;
}

const HEALTH_FILE = '/tmp/healthy';

function botImage(): ecs.ContainerImage {
  return ecs.ContainerImage.fromAsset(PROJECT_ROOT, {
    file: 'infra/Dockerfile',
    platform: Platform.LINUX_ARM64,
    ignoreMode: IgnoreMode.DOCKER,
  });
}

/** The one long-lived process, on Fargate. */
export class BotService extends Construct {
  readonly service: ecs.FargateService;
  readonly logs: LogGroup;

  constructor(scope: Construct, id: string, props: BotServiceProps) {
    super(scope, id);
    // A bot that cannot start rolls a first deployment back, and only its log says why.
    this.logs = logGroup(this, RemovalPolicy.RETAIN);

    // A public address reaches Discord for a tenth of a NAT gateway's price. Nothing is let in.
    const vpc = new Vpc(this, 'Vpc', {
      ...(props.zones ? { availabilityZones: props.zones } : { maxAzs: 2 }),
      natGateways: 0,
      subnetConfiguration: [{ name: 'Public', subnetType: SubnetType.PUBLIC }],
    });
    const cluster = new ecs.Cluster(this, 'Cluster', { vpc });
    acknowledge(
      vpc,
      'VPC7',
      'One task that accepts no connection has no traffic worth the price of flow logs.',
    );
    acknowledge(cluster, 'ECS4', 'The alarm uses a free metric, so Container Insights would only add cost.');

    this.service = new ecs.FargateService(this, 'Service', {
      cluster,
      taskDefinition: this.task(props),
      desiredCount: 1,
      assignPublicIp: true,
      circuitBreaker: { rollback: true },
      // The old bot stops before the new one starts. Zone rebalancing would need room for two.
      minHealthyPercent: 0,
      maxHealthyPercent: 100,
      availabilityZoneRebalancing: ecs.AvailabilityZoneRebalancing.DISABLED,
    });
  }

  get commandToReadLog(): string {
    return `aws logs tail ${this.logs.logGroupName} --since 1h --follow --region ${Stack.of(this).region}`;
  }

  get commandToRestart(): string {
    const { cluster, serviceName } = this.service;
    return `aws ecs update-service --cluster ${cluster.clusterName} --service ${serviceName} --force-new-deployment --region ${Stack.of(this).region}`;
  }

  private task({
    bucket,
    runUrl,
    tokenSecret,
    tokenSecretArn,
    contact,
  }: BotServiceProps): ecs.FargateTaskDefinition {
    const taskRole = new Role(this, 'Role', { assumedBy: new ServicePrincipal('ecs-tasks.amazonaws.com') });
    runUrl.grantInvokeUrl(taskRole);
    for (const folder of BOT_FOLDERS)
      allowInFolder(taskRole, bucket, folder, ['s3:GetObject', 's3:PutObject', 's3:DeleteObject']);
    allowListing(taskRole, bucket, BOT_FOLDERS);

    const task = new ecs.FargateTaskDefinition(this, 'Task', {
      cpu: 512,
      memoryLimitMiB: 1024,
      runtimePlatform: {
        cpuArchitecture: ecs.CpuArchitecture.ARM64,
        operatingSystemFamily: ecs.OperatingSystemFamily.LINUX,
      },
      taskRole,
    });
    task.addContainer('Bot', {
      image: botImage(),
      environment: {
        SPELLBRAWL_RUN_URL: runUrl.url,
        SPELLBRAWL_BUCKET: bucket.bucketName,
        SPELLBRAWL_HEALTH_FILE: HEALTH_FILE,
        ...(contact && { SPELLBRAWL_CONTACT: contact }),
      },
      secrets: {
        DISCORD_TOKEN: ecs.Secret.fromSecretsManager(
          tokenSecretArn
            ? Secret.fromSecretCompleteArn(this, 'Token', tokenSecretArn)
            : Secret.fromSecretNameV2(this, 'Token', tokenSecret),
        ),
      },
      logging: ecs.LogDrivers.awsLogs({ streamPrefix: 'bot', logGroup: this.logs }),
      // The bot touches the file every 10 seconds while it works. While Discord makes it wait, it touches one with
      // ".waiting" added. That passes too, since ECS would restart the bot into the same wait.
      healthCheck: {
        command: ['CMD-SHELL', `find ${HEALTH_FILE}* -mmin -2 | grep -q .`],
        startPeriod: Duration.minutes(5),
        interval: Duration.minutes(1),
        retries: 3,
      },
    });
    acknowledge(
      task,
      'ECS2',
      'The variables are an address, a bucket name, a path and a public contact. The token is a secret.',
    );
    acknowledge(
      task,
      'IAM5[Resource::*]',
      'ecr:GetAuthorizationToken, which pulling the image needs, has no narrower resource.',
    );
    return task;
  }
}
