import { GetSecretValueCommand, type SecretsManagerClient } from '@aws-sdk/client-secrets-manager';

/** Three parts with dots between them. The first is the bot's id, in base64. */
const TOKEN_SHAPE = /^(?:Bot\s+)?([\w-]{20,})\.[\w-]{5,}\.[\w-]{25,}$/;

/** All are undefined if the secret may not be read, which does not show that the deployment would fail. */
export interface TokenCheck {
  missing?: string;
  applicationId?: string;
  secret?: { arn: string | undefined; token: string };
}

function whatItHolds(secret: string | undefined): string {
  if (secret === undefined) return 'binary data';
  if (secret.startsWith('{')) return 'JSON, as the console\'s "Key/value" tab makes';
  return "something else. A token has three parts with dots between them, and is under Bot in Discord's portal";
}

/** Looks at the secret that the bot will be given. Nothing of it is ever shown but the bot's id, which is public. */
export async function checkTokenSecret(
  client: SecretsManagerClient,
  name: string,
  region: string,
): Promise<TokenCheck> {
  const run = (command: string): string => `Run: aws secretsmanager ${command} --region ${region}`;
  let secret: string | undefined;
  let arn: string | undefined;
  try {
    const { SecretString, ARN } = await client.send(new GetSecretValueCommand({ SecretId: name }));
    secret = SecretString?.trim();
    arn = ARN;
  } catch (error) {
    const { name: kind, message } = error as Error;
    if (kind === 'ResourceNotFoundException')
      return {
        missing: `The bot's token, in a secret in ${region}. ${run(`create-secret --name ${name} --secret-string YOUR_TOKEN`)}`,
      };
    if (kind === 'InvalidRequestException' && /delet/i.test(message))
      return {
        missing: `The secret ${name}, which is marked for deletion. ${run(`restore-secret --secret-id ${name}`)}`,
      };
    return {};
  }

  const id = Buffer.from(TOKEN_SHAPE.exec(secret ?? '')?.[1] ?? '', 'base64').toString();
  if (secret && /^\d{17,20}$/.test(id)) return { applicationId: id, secret: { arn, token: secret } };
  const fix = run(`put-secret-value --secret-id ${name} --secret-string YOUR_TOKEN`);
  return {
    missing: `The bot's token alone, as plain text, in the secret ${name}. It holds ${whatItHolds(secret)}. ${fix}`,
  };
}
