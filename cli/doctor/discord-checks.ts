import {
  type APIApplication,
  type APIApplicationCommand,
  type APIGatewayBotInfo,
  ApplicationIntegrationType,
  DiscordAPIError,
  PermissionsBitField,
  type RateLimitData,
  REST,
  Routes,
} from 'discord.js';
import { WRONG_TOKEN } from '../../bot/discord/gateway.js';
import { describeWait } from '../../bot/discord/long-waits.js';
import { inviteLink, NEEDED_PERMISSIONS } from '../../bot/invite.js';
import { listInWords, quote } from '../../core/text/words.js';
import { Checklist, demand } from './checklist.js';

const UNREACHABLE = "Check this machine's connection, and DISCORD_API_URL if it is set.";
const IN_THE_PORTAL = "In Discord's portal, under";

const REQUEST_TIMEOUT_MS = 8000;

/** A client that fails with the cause where the bot's would sit out a long wait. */
export function doctorsRest(token: string, api: string | undefined): REST {
  const rejectOnRateLimit = ({ retryAfter, timeToReset }: RateLimitData): boolean => {
    const waitMs = Math.max(retryAfter, timeToReset);
    demand(waitMs <= REQUEST_TIMEOUT_MS, describeWait(Date.now() + waitMs));
    return false;
  };
  return new REST({
    ...(api && { api }),
    timeout: REQUEST_TIMEOUT_MS,
    retries: 1,
    rejectOnRateLimit,
  }).setToken(token);
}

/** Each fault has its fix. */
function installFaults(application: APIApplication): string[] {
  const { integration_types_config: installs = {}, bot_public: isPublic } = application;
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  const defaults = installs[GuildInstall]?.oauth2_install_params ?? application.install_params;
  const granted = new PermissionsBitField(BigInt(defaults?.permissions ?? 0));
  const lacking = Object.entries(NEEDED_PERMISSIONS).flatMap(([name, bit]) => (granted.has(bit) ? [] : name));
  // Only a public bot is added with the default settings. The invite link has its own.
  const usesDefaults = isPublic && defaults !== undefined;
  const hasBotScope = defaults?.scopes.some((scope) => String(scope) === 'bot');
  return [
    application.interactions_endpoint_url &&
      `Commands go to a web address, and never reach the bot. ${IN_THE_PORTAL} General Information, empty Interactions Endpoint URL.`,
    application.bot_require_code_grant &&
      `The invite link cannot work. ${IN_THE_PORTAL} Bot, turn off Requires OAuth2 Code Grant.`,
    UserInstall in installs &&
      `It can be installed for a user, where it cannot play. ${IN_THE_PORTAL} Installation, tick Guild Install alone.`,
    usesDefaults &&
      !hasBotScope &&
      `Add App installs the commands without the bot. ${IN_THE_PORTAL} Installation, add the bot scope to Default Install Settings.`,
    usesDefaults &&
      hasBotScope &&
      lacking.length > 0 &&
      `Add App does not ask for ${listInWords(lacking)}. ${IN_THE_PORTAL} Installation, add that to Default Install Settings.`,
  ].filter((fault) => typeof fault === 'string' && fault !== '') as string[];
}

interface CommandShape {
  name?: string;
  type?: number;
  options?: CommandShape[];
}

/** Discord adds fields of its own to a registered command, so only the names and types of its options are compared. */
function shapeOf({ name, options = [] }: CommandShape): string {
  return `${name}(${options.map((option) => `${option.type} ${shapeOf(option)}`).join()})`;
}

/** Resolves with whether the token works. `commands` are those that this release registers. */
export async function checkDiscord(
  list: Checklist,
  rest: REST | undefined,
  commands: CommandShape[],
): Promise<boolean> {
  const found: { application?: APIApplication } = {};
  const whatToDo = (error: Error): string =>
    error instanceof DiscordAPIError && error.status === 401 ? WRONG_TOKEN : UNREACHABLE;
  await list.check('Discord token', whatToDo, async () => {
    demand(
      rest,
      'DISCORD_TOKEN is not set. Put DISCORD_TOKEN=your-token in a file named .env here. docs/deploying.md shows how to get one.',
    );
    found.application = (await rest.get(Routes.currentApplication())) as APIApplication;
    return `It belongs to the application ${quote(found.application.name)}.`;
  });
  const { application } = found;
  if (!rest || !application) return false;

  await list.check('Discord install settings', '', () => {
    const faults = installFaults(application);
    demand(faults.length === 0, faults.join(' '));
    const servers = application.approximate_guild_count === 0 ? 'The bot is in no server yet. ' : '';
    return `${servers}The invite link is ${inviteLink(application.id)}`;
  });
  await list.check('Discord logins', UNREACHABLE, async () => {
    const { session_start_limit: logins } = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
    return `${logins.remaining} of today's ${logins.total} are left.`;
  });
  await list.check('Discord commands', UNREACHABLE, async () => {
    const registered = (await rest.get(
      Routes.applicationCommands(application.id),
    )) as APIApplicationCommand[];
    demand(
      registered.length > 0,
      'No commands are registered. The bot registers them when it starts, so start it once with npm start.',
    );
    const [own, theirs] = [commands, registered].map((all) => new Set(all.map(shapeOf)));
    const differing = [...commands, ...registered].filter(
      (command) => own.has(shapeOf(command)) !== theirs.has(shapeOf(command)),
    );
    const names = [...new Set(differing.map(({ name }) => `/${name}`))];
    demand(
      names.length === 0,
      `Discord's commands differ from this release's: ${listInWords(names)}. Restart the bot, which registers its own.`,
    );
    return `All ${registered.length} are registered.`;
  });
  return true;
}
