/** What an operator can set, under "context" in cdk.json or with `-c name=value`. */
export interface StackSettings {
  /** False leaves the bot out, for running it at home. */
  bot: boolean;
  /** The name of the secret that holds the bot's token. */
  tokenSecret: string;
  /** That secret's full ARN. `npm run deploy` looks it up. */
  tokenSecretArn?: string;
  /** A bucket that an earlier stack left behind. */
  adoptBucket?: string;
  /** Results are kept for good without this. */
  resultDays?: number;
  /** For each function. New accounts may have too little concurrency to reserve any. */
  maxConcurrency?: number;
  alarmEmail?: string;
  /** How users reach the operator. */
  contact?: string;
  /** The availability zones that the bot may run in. The region's first two, without this. */
  zones?: string[];
  /** Go on in a region that is listed as having no Function URLs. */
  anyRegion: boolean;
  /** For the invite link. `npm run deploy` takes it from the token. */
  applicationId?: string;
}

export class SettingError extends Error {}

/** AWS ends an ARN with a hyphen and six characters, so Fargate cannot find a secret by a name that ends in the same way. */
export function whyArnIsNeeded({ tokenSecret, tokenSecretArn }: StackSettings): string | undefined {
  return !tokenSecretArn && /-[^-]{6}$/.test(tokenSecret)
    ? `The full ARN of the secret ${tokenSecret}, as the setting tokenSecretArn, since its name ends in a hyphen and six characters. To see it, run: aws secretsmanager describe-secret --secret-id ${tokenSecret} --query ARN`
    : undefined;
}

/** `lookUp` gives a string from the command line, or any JSON value from cdk.json. */
export function readSettings(lookUp: (name: string) => unknown): StackSettings {
  const text = (name: keyof StackSettings, pattern: RegExp, expected: string): string | undefined => {
    const value = lookUp(name);
    if (value === undefined) return undefined;
    const given = typeof value === 'string' ? value : JSON.stringify(value);
    if (pattern.test(given)) return given;
    throw new SettingError(`The setting ${name} is "${given}". Give ${expected}.`);
  };
  const number = (name: keyof StackSettings): number | undefined => {
    const given = text(name, /^[1-9]\d{0,5}$/, 'a whole number, 1 or more');
    return given === undefined ? undefined : Number(given);
  };

  const flag = (name: keyof StackSettings, otherwise: boolean): boolean =>
    (text(name, /^(true|false)$/, 'true or false') ?? String(otherwise)) === 'true';

  const settings = {
    bot: flag('bot', true),
    tokenSecret: text('tokenSecret', /^[\w/+=.@-]+$/, "a secret's name") ?? 'spellbrawl/discord-token',
    tokenSecretArn: text(
      'tokenSecretArn',
      /^arn:[\w-]+:secretsmanager:[\w-]+:\d{12}:secret:.+-\w{6}$/,
      "a secret's full ARN",
    ),
    adoptBucket: text('adoptBucket', /^[a-z0-9][a-z0-9.-]{2,62}$/, "a bucket's name"),
    resultDays: number('resultDays'),
    maxConcurrency: number('maxConcurrency'),
    alarmEmail: text('alarmEmail', /^\S+@\S+$/, 'an email address'),
    contact: text('contact', /^.{1,200}$/, 'one line of up to 200 characters'),
    zones: text(
      'zones',
      /^[a-z\d-]+(, ?[a-z\d-]+)*$/,
      'names with commas between them, like us-east-1a,us-east-1b',
    )?.split(/, ?/),
    anyRegion: flag('anyRegion', false),
    applicationId: text('applicationId', /^\d{17,20}$/, "the Application ID from Discord's portal"),
  };
  if (settings.adoptBucket && settings.resultDays) {
    throw new SettingError(
      "An adopted bucket keeps its own lifecycle rule. Remove resultDays, and set the days in the bucket's console.",
    );
  }
  return settings;
}
