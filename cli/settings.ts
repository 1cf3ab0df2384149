import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { textIn } from '../core/text/charset.js';
import { EXIT, Failure } from './failure.js';
import * as z from 'zod/mini';

const MAX_URL_LENGTH = 200;

function isBaseUrl(text: string): boolean {
  return /^https?:\/\/[^\s?#<>|]+$/i.test(text) && URL.canParse(text) && text.length <= MAX_URL_LENGTH;
}

function isPort(text: string): boolean {
  return /^\d{1,5}$/.test(text) && Number(text) <= 65_535;
}

const text = z.optional(z.string());
const url = z.optional(
  z.pipe(
    z
      .string()
      .check(z.refine(isBaseUrl, 'is no web address. Write one like https://example.com, with no ? or #')),
    z.transform((value) => value.replace(/\/+$/, '')),
  ),
);

const Settings = z.object({
  DISCORD_TOKEN: z.optional(
    z.string().check(z.regex(/^[!-~]+$/, 'has a space or a stray character in it. Copy the token again')),
  ),
  DISCORD_API_URL: url,
  SPELLBRAWL_RUN_URL: url,
  SPELLBRAWL_BUCKET: z.optional(
    z
      .string()
      .check(z.regex(/^[a-z0-9][a-z0-9.-]{1,62}$/, 'is no bucket name. Write the name alone, with no s3://')),
  ),
  SPELLBRAWL_DATA_DIR: z._default(z.string(), '.spellbrawl'),
  SPELLBRAWL_HOST: z._default(z.string(), '127.0.0.1'),
  SPELLBRAWL_PORT: z.pipe(
    z._default(z.string().check(z.refine(isPort, 'is no port. Write a number from 0 to 65535')), '8787'),
    z.transform(Number),
  ),
  SPELLBRAWL_PUBLIC_URL: url,
  SPELLBRAWL_CONTACT: z.optional(
    z.string().check(z.regex(/^.{1,200}$/, 'is too long. Write one line of up to 200 characters')),
  ),
  SPELLBRAWL_HEALTH_FILE: text,
  AWS_REGION: text,
});
export type Settings = z.infer<typeof Settings>;

/** Into the environment, where the AWS SDK looks too. What is set there already wins. */
function loadDotEnv(): void {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync('.env');
  } catch (error) {
    if (['ENOENT', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return;
    throw new Failure(`.env cannot be read: ${(error as Error).message}`);
  }
  // PowerShell's > writes UTF-16, and Notepad may add a byte order mark.
  const values = parseEnv(textIn(bytes).trimStart());
  for (const [name, value] of Object.entries(values)) process.env[name] ||= String(value);
}

/** No message shows a value, since one is a token. */
export function loadSettings(): Settings {
  loadDotEnv();
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const given = Object.fromEntries(
    Object.keys(Settings.shape).map((name) => [name, process.env[name]?.trim() || undefined]),
  );
  const parsed = Settings.safeParse({ ...given, DISCORD_TOKEN: given.DISCORD_TOKEN?.replace(/^Bot\s+/, '') });
  if (parsed.success) return parsed.data;
  throw new Failure(
    parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join('\n'),
    EXIT.usage,
  );
}
