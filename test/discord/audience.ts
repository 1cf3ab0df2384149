// What a test sees in a channel.
import { until } from '../support/processes.js';
import { ARROW, GUEST } from './people.js';
import { BOT } from './world.js';

export const SERVER_ERROR = { status: 500, json: { message: 'Internal Server Error' } };
export const NEVER = new Promise(() => {});

export const isPost = ({ method, path }) => method === 'POST' && /^\/channels\/\d+\/messages$/.test(path);
export const isOwnReaction = ({ method, path }) => method === 'PUT' && path.endsWith('/@me');

const isNotice = ({ content }) => /^\S+ This game (is waiting|has stopped)/.test(content);
export const noticesIn = (channel) => channel.messages.filter(isNotice);

/** The bot's messages in a channel, less its replies to commands and its notices of trouble. */
export const postsIn = (channel) =>
  channel.messages.filter(
    (message) => message.author.id === BOT.id && !message.webhook_id && !isNotice(message),
  );
export const hasOwnArrow = (message) =>
  message.reactions.some(({ user, emoji }) => user === BOT && emoji === ARROW);
export const buttonsOf = (message) =>
  message.components.flatMap((row) => row.components.map(({ label }) => label));
export const linkIn = ({ content }) => /https?:\/\/\S+\/results\/[0-9a-f]{32}/.exec(content)?.[0];
export const attached = (message, name) => message.files.find((file) => file.name === name)?.bytes;

/** "2.5" for round 5 of battle 2, "2.skip" for its skipped ending, "2.0" if it has no rounds, and "end". */
export function labelOf(message) {
  if (linkIn(message)) return 'end';
  const battle = /Battle (\d+) of/.exec(message.content)?.[1] ?? 1;
  return `${battle}.${message.content.includes('Skipped') ? 'skip' : (/Round (\d+)/.exec(message.content)?.[1] ?? 0)}`;
}

export const labelsIn = (channel) => postsIn(channel).map(labelOf);

/** The labels of a whole tournament, from its record or from the command line's JSON. */
export const labelsOf = ({ battles }) => [
  ...battles.flatMap(({ rounds }, battle) =>
    Array.from({ length: rounds || 1 }, (_, round) => `${battle + 1}.${rounds && round + 1}`),
  ),
  'end',
];

export const postNumber = (channel, number) =>
  until(
    () => postsIn(channel)[number - 1],
    () => `post ${number} after ${labelsIn(channel).join()}`,
  );

/** A round, once the bot has put its ▶️ on it. */
export async function readyRound(channel, number) {
  const message = await postNumber(channel, number);
  await until(() => hasOwnArrow(message));
  return message;
}

export const replyTo = (interaction, index = 0) =>
  until(() => !interaction.replies[index]?.thinking && interaction.replies[index], `reply ${index}`);

/** Reacts on each newest post until the link comes, and returns that last message. */
export async function reactToTheEnd(discord, channel = discord.channel, by = GUEST) {
  for (let number = Math.max(1, postsIn(channel).length); ; number++) {
    const message = await postNumber(channel, number);
    if (linkIn(message)) return message;
    discord.react(message, by);
  }
}

export const formOpenedBy = (interaction) =>
  until(
    () => interaction.answer?.type === 9 && interaction,
    () => `a form, and not ${JSON.stringify(interaction.answer)}`,
  );

/** Every version of a message, from the one that was posted to the one that stands. */
export const versionsOf = (message) => [...(message.earlier ?? []), message];
