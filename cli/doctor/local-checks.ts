import { loadSettings, type Settings } from '../settings.js';
import { Checklist, demand } from './checklist.js';

const SECRET_SETTINGS = ['DISCORD_TOKEN', 'AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'AWS_SESSION_TOKEN'];
const NODE = { least: [20, 19], supportedFrom: 22, recommended: 24 };

export async function checkNode(list: Checklist, version = process.versions.node): Promise<void> {
  await list.check('Node', '', () => {
    const [major, minor] = version.split('.').map(Number);
    const install = `Install Node ${NODE.recommended}`;
    demand(
      major > NODE.least[0] || (major === NODE.least[0] && minor >= NODE.least[1]),
      `${version} is older than ${NODE.least.join('.')}. ${install}.`,
    );
    const found = `${version}, with the time zone rules of ${process.versions.tz}`;
    return major < NODE.supportedFrom
      ? `${found}. It works, but gets no more security fixes or new rules. ${install} when you can.`
      : `${found}.`;
  });
}

/** Undefined if they cannot be used. */
export async function checkSettings(list: Checklist): Promise<Settings | undefined> {
  let settings: Settings | undefined;
  await list.check('Settings', 'Correct that in .env, or in the environment.', () => {
    settings = loadSettings();
    const { SPELLBRAWL_BUCKET: bucket, SPELLBRAWL_DATA_DIR: folder, SPELLBRAWL_RUN_URL: runUrl } = settings;
    return `Data is in ${bucket ? `the bucket ${bucket}` : `the folder ${folder}`}, and games are played ${runUrl ? 'by the deployed functions' : 'inside the bot'}.`;
  });
  return settings;
}

/** Errors from libraries can quote what they were given, so secrets are taken out of every line. */
export function withoutSecrets(text: string): string {
  return SECRET_SETTINGS.map((name) => process.env[name]?.trim().replace(/^Bot\s+/, '') ?? '')
    .filter(({ length }) => length >= 8)
    .reduce((clean, secret) => clean.replaceAll(secret, '[secret]'), text)
    .replace(/(?<=:\/\/)[^\s/]+@/g, '[secret]@');
}
