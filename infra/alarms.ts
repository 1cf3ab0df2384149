import { Duration, Stack } from 'aws-cdk-lib';
import { Alarm, type AlarmProps, ComparisonOperator, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { FargateService } from 'aws-cdk-lib/aws-ecs';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { FilterPattern, type LogGroup } from 'aws-cdk-lib/aws-logs';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import type { WebFunction } from './web-function.js';

const PERIOD = Duration.minutes(5);

/** By metric. `Errors` counts only crashes and timeouts: an outage of S3 is an orderly 503, and a throttled call never runs. */
const FUNCTION_TROUBLES = {
  Errors: 'is failing. See its logs.',
  Url5xxCount: 'is failing. See its logs.',
  Throttles:
    "is turning requests away. Raise maxConcurrency, or the account's quota of concurrent executions.",
};

/** Without an address, alarms show only in the console. */
export class Alarms extends Construct {
  private readonly topic: Topic | undefined;

  constructor(scope: Construct, id: string, email: string | undefined) {
    super(scope, id);
    if (!email) return;
    this.topic = new Topic(this, 'Topic', { enforceSSL: true });
    this.topic.addSubscription(new EmailSubscription(email));
    // The TLS policy replaces the topic's default one, which is what let CloudWatch publish.
    const principals = [new ServicePrincipal('cloudwatch.amazonaws.com')];
    const conditions = { StringEquals: { 'aws:SourceAccount': this.topic.stack.account } };
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        actions: ['sns:Publish'],
        principals,
        resources: [this.topic.topicArn],
        conditions,
      }),
    );
  }

  watchFunction({ lambda, node }: WebFunction): void {
    for (const [name, trouble] of Object.entries(FUNCTION_TROUBLES)) {
      this.add(`${node.id}${name}`, {
        alarmDescription: `The ${node.id.toLowerCase()} function ${trouble}`,
        metric: lambda.metric(name, { statistic: 'Sum', period: PERIOD }),
        threshold: 1,
        evaluationPeriods: 1,
        treatMissingData: TreatMissingData.NOT_BREACHING,
      });
    }
  }

  watchBot(service: FargateService, logs: LogGroup): void {
    const waits = logs.addMetricFilter('DiscordWaits', {
      filterPattern: FilterPattern.numberValue('$.waitSeconds', '>', 0),
      metricNamespace: Stack.of(this).stackName,
      metricName: 'DiscordWaits',
    });
    this.add('BotWaiting', {
      alarmDescription:
        'Discord has told the bot to wait a long time. Its log says until when. Do not restart it: that does not end the wait.',
      metric: waits.metric({ statistic: 'Sum', period: PERIOD }),
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    // A running task reports its CPU every minute, so silence means that there is none.
    this.add('BotStopped', {
      alarmDescription: 'The bot is not running. See its logs.',
      metric: service.metricCpuUtilization({ statistic: 'SampleCount', period: PERIOD }),
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      threshold: 1,
      evaluationPeriods: 2,
      treatMissingData: TreatMissingData.BREACHING,
    });
  }

  private add(id: string, props: AlarmProps): void {
    const alarm = new Alarm(this, id, props);
    if (this.topic) alarm.addAlarmAction(new SnsAction(this.topic));
  }
}
