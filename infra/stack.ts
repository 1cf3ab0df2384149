import { CfnOutput, Stack } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { FunctionUrlAuthType } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { inviteLink } from '../bot/invite.js';
import { allowInFolder, allowListing } from './access.js';
import { Alarms } from './alarms.js';
import { BotService } from './bot-service.js';
import { resultsBucket } from './bucket.js';
import { SettingError, type StackSettings, whyArnIsNeeded } from './settings.js';
import { WebFunction } from './web-function.js';

/** The size at which Lambda gives a whole processor, which solving odds needs. */
const ONE_VCPU_MB = 1769;

function homeBotPolicy(functionArn: string): object {
  const allow = (Action: string, Condition: object): object => ({
    Effect: 'Allow',
    Action,
    Resource: functionArn,
    Condition,
  });
  return {
    Version: '2012-10-17',
    Statement: [
      allow('lambda:InvokeFunctionUrl', { StringEquals: { 'lambda:FunctionUrlAuthType': 'AWS_IAM' } }),
      allow('lambda:InvokeFunction', { Bool: { 'lambda:InvokedViaFunctionUrl': 'true' } }),
    ],
  };
}

export class SpellbrawlStack extends Stack {
  constructor(scope: Construct, id: string, settings: StackSettings) {
    super(scope, id, { description: 'Spellbrawl: two functions, a bucket and a Discord bot' });
    const { maxConcurrency, contact, tokenSecret, tokenSecretArn, zones, applicationId } = settings;
    const lacking = settings.bot && whyArnIsNeeded(settings);
    if (lacking) throw new SettingError(`The stack needs this. ${lacking}`);
    const bucket = resultsBucket(this, settings);
    const environment = { SPELLBRAWL_BUCKET: bucket.bucketName };

    const results = new WebFunction(this, 'Results', {
      bundle: 'results',
      authType: FunctionUrlAuthType.NONE,
      memorySize: 1024,
      environment: { ...environment, ...(contact && { SPELLBRAWL_CONTACT: contact }) },
      maxConcurrency,
    });
    allowInFolder(results.role, bucket, 'results', ['s3:GetObject']);
    // Without this, S3 answers 403 for a missing key, and an unknown id would look like an outage.
    results.role.addToPolicy(
      new PolicyStatement({ actions: ['s3:ListBucket'], resources: [bucket.bucketArn] }),
    );

    const run = new WebFunction(this, 'Run', {
      bundle: 'run',
      authType: FunctionUrlAuthType.AWS_IAM,
      memorySize: ONE_VCPU_MB,
      environment: { ...environment, SPELLBRAWL_PUBLIC_URL: results.url.url },
      maxConcurrency,
    });
    allowInFolder(run.role, bucket, 'results', ['s3:PutObject', 's3:DeleteObject']);
    allowListing(run.role, bucket, ['results']);

    const alarms = new Alarms(this, 'Alarms', settings.alarmEmail);
    alarms.watchFunction(run);
    alarms.watchFunction(results);
    const bot = settings.bot
      ? new BotService(this, 'Bot', { bucket, runUrl: run.url, tokenSecret, tokenSecretArn, contact, zones })
      : undefined;
    if (bot) alarms.watchBot(bot.service, bot.logs);

    const outputs: Record<string, [value: string, description: string]> = {
      RunUrl: [run.url.url, 'SPELLBRAWL_RUN_URL, for a bot at home and for "spellbrawl delete"'],
      HomeBotPolicy: [
        this.toJsonString(homeBotPolicy(run.lambda.functionArn)),
        'The IAM policy that a bot at home needs',
      ],
      ResultsUrl: [results.url.url, 'The base of result links'],
      BucketName: [bucket.bucketName, 'Holds all the data. Give it as adoptBucket to a later stack'],
      ...(applicationId && { InviteLink: [inviteLink(applicationId), 'Open it to add the bot to a server'] }),
      ...(bot && {
        BotLogGroup: [bot.logs.logGroupName, "The bot's log, which has the invite link at each start"],
        ReadBotLog: [bot.commandToReadLog, "The command that shows the bot's log"],
        RestartBot: [bot.commandToRestart, 'The command that restarts the bot, as after changing its token'],
      }),
    };
    for (const [name, [value, description]] of Object.entries(outputs))
      new CfnOutput(this, name, { value, description });
  }
}
