// Many servers whose weekly tournaments start at the same moment. The documents are in released formats, so any build reads them.
import { readRoster } from '../../core/api/read.js';
import { linkIn, postsIn } from '../discord/audience.js';
import { user } from '../discord/people.js';
import { APPLICATION_ID } from '../discord/world.js';
import { projectFile } from '../support/files.js';
import { times, valueOf } from '../support/rosters.js';

const ENTRANTS = 16;
const FIELD = valueOf(readRoster(projectFile('test/cases/fair/field.txt')));

export const guildIdOf = (number) => String(700000000000000000n + BigInt(number));
export const documentId = (number) => number.toString(16).padStart(12, '0');

/** No two servers have the same wizards, so that no odds are remembered from another. */
function wizardOf(server, seat) {
  const wizard = FIELD[(server + 3 * seat) % FIELD.length];
  const attacks = [{ chance: 1, mostDamage: 1 + (server % 20), name: 'Spark' }, ...wizard.attacks];
  return { ...wizard, hp: wizard.hp + (Math.floor(server / 640) % 2), attacks };
}

/** Gives each server a channel, and returns those. `store` is given each key and document. */
export function planFriday(discord, servers, startsAt, store) {
  return times(servers, (number) => {
    const guildId = guildIdOf(number);
    const channel = discord.addChannel({ guildId });
    const entrants = times(ENTRANTS, (seat) => user(10_000 + ENTRANTS * number + seat).id);
    for (const [seat, id] of entrants.entries())
      store(`members/${id}.json`, {
        format: 1,
        servers: [guildId],
        results: [],
        wizard: wizardOf(number, seat),
      });
    store(`presence/${guildId}.json`, { format: 1, bots: { [APPLICATION_ID]: null } });
    store(`sign-ups/${documentId(number)}.json`, {
      format: 2,
      id: documentId(number),
      guildId,
      channelId: channel.id,
      messageId: discord.addMessage(channel, {}).id,
      name: 'Friday',
      hostId: '0',
      hostModerates: false,
      week: { scheduleId: documentId(number), scheduledAt: startsAt, pingRole: null, isReminded: true },
      entrants,
      removed: [],
      startsAt,
      lastActiveAt: startsAt,
      counts: null,
      setup: null,
      setback: null,
      outcome: null,
    });
    return channel;
  });
}

/**
 * Notes, in milliseconds, how long each face-off was shown, and how long after its words each picture came. A picture that its
 * face-off went without is tried again with round 1, and counts from then.
 */
export function watchEdits(discord) {
  const seen = { faceOffs: [], pictures: [] };
  const faceOffEnds = new Map();
  const handle = discord.handle.bind(discord);
  discord.handle = (request) => {
    const [, channelId, messageId] = /^\/channels\/(\d+)\/messages\/(\d+)$/.exec(request.path) ?? [];
    const message = discord.channels.get(channelId)?.messages.find(({ id }) => id === messageId);
    if (!message || discord.channel === discord.channels.get(channelId)) return handle(request);
    if (request.files?.length) seen.pictures.push(discord.now() - (faceOffEnds.get(message) ?? message.at));
    else if (JSON.stringify(message.components).includes('Back blue')) {
      seen.faceOffs.push(discord.now() - message.at);
      faceOffEnds.set(message, discord.now());
    }
    return handle(request);
  };
  return seen;
}

export const endingOf = (channel) => postsIn(channel).find(linkIn);
