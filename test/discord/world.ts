import { PermissionFlagsBits as Can } from 'discord.js';
import { Guild, userWithId } from './guild.js';
import {
  ApiError,
  checkCommands,
  checkMessage,
  checkModal,
  checkThread,
  FIRST_ATTACHMENT_ID,
} from './rules.js';

export const TOKEN = 'stand-in.bot-token.0123456789';
export const BOT = { id: '900000000000000001', username: 'Spellbrawl', discriminator: '0', bot: true };
export const APPLICATION_ID = '900000000000000002';
export const GUILD_ID = '900000000000000003';
export const INVITED_PERMISSIONS = 309238811712n;
export const [TEXT, DM, VOICE, THREAD, PRIVATE_THREAD, STAGE] = [0, 1, 2, 11, 12, 13];

const EPHEMERAL = 64;
/** The answers that a command, a press, autocomplete and a form may get. */
const CALLBACK_TYPES = { 2: [4, 5, 9], 3: [4, 5, 6, 9], 4: [8], 5: [4, 5] };
const NONCE_LIFE_MS = 3 * 60_000;
const TOKEN_LIFE_MS = 15 * 60_000;
const bare = (emoji) => emoji.replace('\ufe0f', '');
/** The members and roles that a message notifies, or that an edit leaves highlighted. */
const mentionedBy = ({ content = '', allowed_mentions: allowed }) => [
  ...(allowed?.users ?? []).filter((id) => content.includes(`<@${id}>`)),
  ...(allowed?.roles ?? []).filter((id) => content.includes(`<@&${id}>`)),
];
const ok = (json) => ({ status: json === undefined ? 204 : 200, json });

/** Discord's state and its REST API, without a network. */

export class World {
  channels = new Map();
  interactions = new Map();
  commands = [];
  /** As the portal has it, set up by the guide. */
  application = {
    id: APPLICATION_ID,
    name: 'Spellbrawl',
    bot_public: true,
    bot_require_code_grant: false,
    integration_types_config: {
      0: {
        oauth2_install_params: {
          scopes: ['applications.commands', 'bot'],
          permissions: String(INVITED_PERMISSIONS),
        },
      },
    },
  };
  /** Every request, and the mistakes that a bot should never make. */
  requests = [];
  mistakes = [];
  /** Added to the clock, to let nonces and tokens expire. */
  skewMs = 0;
  /** Posts allowed to a channel in 5 seconds. */
  postLimit = Infinity;
  loginsLeft = 1000;
  /** A timed-out bot keeps its permissions and its answers to interactions, and can do nothing else. */
  timedOut = false;
  /** What the server refuses in any message: `files`, and patterns for a `link` and for `words`. */
  refuses = {};
  guild = new Guild(GUILD_ID, BOT.id, INVITED_PERMISSIONS);
  gatewayUrl = '';
  dispatch = (_type, _data) => {};
  #lastId = 1_400_000_000_000_000_000n;
  #nonces = new Map();
  #interceptors = [];

  newId = () => String(++this.#lastId);
  now = () => Date.now() + this.skewMs;

  addChannel({
    id = this.newId(),
    type = TEXT,
    guildId = type === DM ? undefined : GUILD_ID,
    permissions = INVITED_PERMISSIONS,
  } = {}) {
    const channel = {
      id,
      type,
      guildId,
      permissions,
      archived: false,
      locked: false,
      hasBot: type !== PRIVATE_THREAD,
      messages: [],
      postTimes: [],
    };
    this.channels.set(id, channel);
    return channel;
  }

  addMessage(channel, fields) {
    const message = {
      id: this.newId(),
      channel_id: channel.id,
      author: BOT,
      content: '',
      components: [],
      files: [],
      reactions: [],
      at: this.now(),
      ...fields,
    };
    channel.messages.push(message);
    return message;
  }

  addReaction(channel, message, user, emoji, burst = false) {
    if (message.reactions.some((other) => other.user.id === user.id && bare(other.emoji) === bare(emoji)))
      return;
    message.reactions.push({ user, emoji, burst });
    const inGuild = channel.guildId && { guild_id: channel.guildId, member: { user, roles: [] } };
    this.dispatch('MESSAGE_REACTION_ADD', {
      user_id: user.id,
      channel_id: channel.id,
      message_id: message.id,
      emoji: { id: null, name: emoji },
      burst,
      type: Number(burst),
      ...inGuild,
    });
  }

  /** The next `times` requests that match go to `handler(proceed, request)`, which returns the answer. */
  intercept(matches, handler, times = 1) {
    const interceptor = { matches, handler, times };
    this.#interceptors.push(interceptor);
    return () => (interceptor.times = 0);
  }

  async handle(request) {
    this.requests.push(request);
    const interceptor = this.#interceptors.find(({ matches, times }) => times > 0 && matches(request));
    if (!interceptor) return this.#answer(request);
    interceptor.times--;
    return interceptor.handler(() => this.#answer(request), request);
  }

  #answer(request) {
    const { method, path, token, body } = request;
    try {
      if (!/^\/(interactions|webhooks)\//.test(path) && token !== `Bot ${TOKEN}`)
        throw new ApiError(401, 0, '401: Unauthorized');
      const text = body?.data ?? body;
      if (text?.content && text.allowed_mentions?.parse?.length !== 0)
        this.mistakes.push(`${method} ${path} could ping`);
      if (/^ +$/m.test(text?.content ?? ''))
        this.mistakes.push(`${method} ${path} has a line of stray spaces`);
      for (const [pattern, action] of this.#routes) {
        const match = pattern.exec(`${method} ${path}`);
        if (match) return action(request, ...match.slice(1).map(decodeURIComponent));
      }
      throw new ApiError(404, 0, '404: Not Found');
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if ([50035, 50006, 40005, 10062].includes(error.code) || error.message.startsWith('404'))
        this.mistakes.push(`${method} ${path}: ${error.message}`);
      return { status: error.status, json: { code: error.code, message: error.message } };
    }
  }

  #routes = [
    [
      /^GET \/gateway\/bot$/,
      () =>
        ok({
          url: this.gatewayUrl,
          shards: this.gateway?.shardCount ?? 1,
          session_start_limit: {
            total: 1000,
            remaining: this.loginsLeft,
            reset_after: 1000,
            max_concurrency: 16,
          },
        }),
    ],
    [/^PUT \/applications\/\d+\/commands$/, ({ body }) => (checkCommands(body), ok((this.commands = body)))],
    [
      /^GET \/applications\/\d+\/commands$/,
      () => ok(this.commands.map((command) => ({ id: this.newId(), type: 1, ...command }))),
    ],
    [/^GET \/applications\/(?:@|%40)me$/, () => ok(this.application)],
    [
      /^DELETE \/channels\/(\d+)\/messages\/(\d+)$/,
      (_, ...ids) => ((this.#openMessage(...ids).message.deleted = true), ok()),
    ],
    [/^POST \/channels\/(\d+)\/messages$/, (request, id) => this.#post(request, id)],
    [/^GET \/channels\/(\d+)\/messages$/, (request, id) => this.#list(request, id)],
    [
      /^PATCH \/channels\/(\d+)\/messages\/(\d+)$/,
      (request, ...ids) => this.#edit(request, this.#openMessage(...ids).message),
    ],
    [
      /^PUT \/channels\/(\d+)\/messages\/(\d+)\/reactions\/([^/]+)\/@me$/,
      (_, ...parts) => this.#react(...parts),
    ],
    [
      /^GET \/channels\/(\d+)\/messages\/(\d+)\/reactions\/([^/]+)$/,
      (request, ...parts) => this.#reactors(request, ...parts),
    ],
    [
      /^POST \/channels\/(\d+)\/messages\/(\d+)\/threads$/,
      (request, ...ids) => this.#thread(request, ...ids),
    ],
    [/^GET \/guilds\/\d+$/, () => ok(this.guild.toJson())],
    [/^GET \/guilds\/\d+\/members\/(\d+)$/, (_, id) => ok(this.guild.member(id))],
    [/^GET \/users\/(\d+)$/, (_, id) => ok(userWithId(id))],
    [/^GET \/guilds\/\d+\/channels$/, () => ok(this.guild.channels)],
    [
      /^(PUT|DELETE) \/guilds\/\d+\/members\/(\d+)\/roles\/(\d+)$/,
      (_, method, ...ids) => ok(this.guild.setRole(...ids, method === 'PUT')),
    ],
    [/^POST \/interactions\/\d+\/([^/]+)\/callback$/, (request, token) => this.#callback(request, token)],
    [
      /^PATCH \/webhooks\/\d+\/([^/]+)\/messages\/(?:@|%40)original$/,
      (request, token) => this.#edit(request, this.#original(this.#answered(token))),
    ],
    [
      /^PATCH \/webhooks\/\d+\/([^/]+)\/messages\/(\d+)$/,
      (request, token, id) =>
        this.#edit(request, this.#message({ messages: this.#answered(token).replies }, id)),
    ],
    [/^POST \/webhooks\/\d+\/([^/]+)$/, (request, token) => this.#followUp(request, token)],
  ];

  #channel(id, ...permissions) {
    const channel = this.channels.get(id);
    if (!channel) throw new ApiError(404, 10003, 'Unknown Channel');
    const needsConnect =
      [VOICE, STAGE].includes(channel.type) && permissions.includes(Can.ReadMessageHistory);
    if (
      !(channel.permissions & Can.ViewChannel) ||
      !channel.hasBot ||
      (needsConnect && !(channel.permissions & Can.Connect))
    )
      throw new ApiError(403, 50001, 'Missing Access');
    if (permissions.some((bit) => !(channel.permissions & bit)))
      throw new ApiError(403, 50013, 'Missing Permissions');
    return channel;
  }

  #checkAllowed({ content = '' }, files) {
    if (this.refuses.files && files.length > 0)
      throw new ApiError(403, 400001, 'Access to file uploads has been limited for this guild');
    if (this.refuses.link?.test(content))
      throw new ApiError(400, 240000, 'Message blocked by harmful links filter');
    if (this.refuses.words?.test(content))
      throw new ApiError(400, 200000, 'Message was blocked by automatic moderation');
  }

  #checkNotTimedOut() {
    if (this.timedOut) throw new ApiError(403, 50013, 'Missing Permissions');
  }

  #message(channel, id) {
    const message = channel.messages.findLast((other) => other.id === id && !other.deleted);
    if (!message) throw new ApiError(404, 10008, 'Unknown Message');
    return message;
  }

  #openMessage(channelId, messageId, ...permissions) {
    const channel = this.#channel(channelId, ...permissions);
    this.#checkNotTimedOut();
    if (channel.archived) throw new ApiError(400, 50083, 'Thread is archived');
    return { channel, message: this.#message(channel, messageId) };
  }

  toJson({ id, channel_id, author, content, components, files, reactions, webhook_id, flags = 0 }) {
    const counts = [...new Set(reactions.map(({ emoji }) => bare(emoji)))].map((name) => {
      const same = reactions.filter(({ emoji }) => bare(emoji) === name);
      const burst = same.filter((reaction) => reaction.burst).length;
      return {
        emoji: { id: null, name: same[0].emoji },
        count: same.length,
        count_details: { burst, normal: same.length - burst },
        me: same.some(({ user }) => user.id === BOT.id),
      };
    });
    const attachments = files.map(({ name, bytes }, index) => ({
      id: String(FIRST_ATTACHMENT_ID + index),
      filename: name,
      size: bytes.length,
    }));
    return {
      id,
      channel_id,
      author,
      content,
      components,
      attachments,
      webhook_id,
      flags,
      type: 0,
      embeds: [],
      ...(counts.length > 0 && { reactions: counts }),
    };
  }

  #post({ body, files }, id) {
    const send = [THREAD, PRIVATE_THREAD].includes(this.channels.get(id)?.type)
      ? Can.SendMessagesInThreads
      : Can.SendMessages;
    const channel = this.#channel(id, send, ...(files.length > 0 ? [Can.AttachFiles] : []));
    if (channel.locked) throw new ApiError(403, 160005, 'Thread is locked');
    this.#checkNotTimedOut();
    checkMessage(body, files);
    this.#checkAllowed(body, files);
    const earlier = body.enforce_nonce && this.#nonces.get(body.nonce);
    if (earlier && this.now() - earlier.at < NONCE_LIFE_MS)
      return ok(this.toJson(this.#message(channel, earlier.id)));

    channel.postTimes = channel.postTimes.filter((time) => this.now() - time < 5000);
    if (channel.postTimes.length >= this.postLimit) {
      this.mistakes.push('posted past the rate limit');
      return rateLimited((channel.postTimes[0] + 5000 - this.now()) / 1000);
    }
    channel.postTimes.push(this.now());
    channel.archived = false;
    const message = this.addMessage(channel, {
      content: body.content,
      components: body.components ?? [],
      files,
      nonce: body.nonce,
      pinged: mentionedBy(body),
      highlighted: mentionedBy(body),
    });
    this.#nonces.set(body.nonce, message);
    return ok(this.toJson(message));
  }

  #list({ query }, id) {
    const isVoice = [VOICE, STAGE].includes(this.channels.get(id)?.type);
    const channel = this.#channel(id, ...(isVoice ? [Can.ReadMessageHistory] : []));
    const limit = Number(query.get('limit') ?? 50);
    if (limit > 100) throw new ApiError(400, 50035, 'limit over 100');
    const visible =
      channel.permissions & Can.ReadMessageHistory ? channel.messages.filter(({ deleted }) => !deleted) : [];
    const page = query.has('after')
      ? visible.filter((message) => BigInt(message.id) > BigInt(query.get('after'))).slice(0, limit)
      : visible.slice(-limit);
    return ok(page.reverse().map((message) => this.toJson(message)));
  }

  #edit({ body, files }, message) {
    checkMessage(body, files, { isEdit: true });
    this.#checkAllowed(body, files);
    const { content = message.content, components = message.components } = body;
    if (mentionedBy(body).some((id) => !message.pinged?.includes(id)))
      this.mistakes.push('an edit highlights someone whom its message did not ping');
    const kept = (body.attachments ?? []).flatMap(({ id }) => message.files[id - FIRST_ATTACHMENT_ID] ?? []);
    if (body.content) message.highlighted = mentionedBy(body);
    if (body.content || body.components)
      (message.earlier ??= []).push({ content: message.content, components: message.components });
    return ok(
      this.toJson(
        Object.assign(
          message,
          { content, components, thinking: false },
          (files.length > 0 || body.attachments) && { files: [...kept, ...files] },
        ),
      ),
    );
  }

  #react(channelId, messageId, emoji) {
    const { channel, message } = this.#openMessage(
      channelId,
      messageId,
      Can.AddReactions,
      Can.ReadMessageHistory,
    );
    this.addReaction(channel, message, BOT, emoji);
    return ok();
  }

  #reactors({ query }, channelId, messageId, emoji) {
    const users = this.#message(this.#channel(channelId, Can.ReadMessageHistory), messageId)
      .reactions.filter(
        (reaction) => bare(reaction.emoji) === bare(emoji) && reaction.burst === (query.get('type') === '1'),
      )
      .map(({ user }) => user)
      .filter(({ id }) => BigInt(id) > BigInt(query.get('after') ?? 0))
      .sort((x, y) => Number(BigInt(x.id) - BigInt(y.id)));
    return ok(users.slice(0, Number(query.get('limit') ?? 25)));
  }

  #thread({ body }, channelId, messageId) {
    const parent = this.#channel(channelId, Can.CreatePublicThreads);
    this.#checkNotTimedOut();
    if (parent.type !== TEXT) throw new ApiError(400, 50024, 'Cannot execute action on this channel type');
    checkThread(body);
    const { id } = this.#message(parent, messageId);
    if (this.channels.has(id))
      throw new ApiError(400, 160004, 'A thread has already been created for this message');
    this.addChannel({ id, type: THREAD, permissions: parent.permissions });
    return ok({ id, type: THREAD, name: body.name, parent_id: parent.id });
  }

  #reply(interaction, fields) {
    const message = {
      content: '',
      files: [],
      components: [],
      reactions: [],
      webhook_id: APPLICATION_ID,
      ...fields,
    };
    const isPrivate = Boolean(fields.flags & EPHEMERAL);
    const reply = isPrivate
      ? { id: this.newId(), channel_id: interaction.channel.id, author: BOT, isPrivate, ...message }
      : this.addMessage(interaction.channel, message);
    interaction.replies.push(reply);
    return reply;
  }

  #callback({ body, files }, token) {
    const interaction = this.interactions.get(token);
    if (interaction?.answer) throw new ApiError(400, 40060, 'Interaction has already been acknowledged.');
    if (!interaction || Date.now() - interaction.sentAt > 3000)
      throw new ApiError(404, 10062, 'Unknown interaction');
    const { type, data = {} } = body;
    if (type === 4) {
      checkMessage(data, files);
      this.#checkAllowed(data, files);
    }
    if (type === 9) checkModal(data);
    if (type === 8 && data.choices.length > 25) throw new ApiError(400, 50035, 'more than 25 choices');
    if (!CALLBACK_TYPES[interaction.type].includes(type)) throw new ApiError(400, 50035, 'callback type');
    interaction.answer = body;
    if (type === 4 || type === 5)
      this.#reply(interaction, {
        content: data.content ?? '',
        flags: data.flags,
        components: data.components ?? [],
        files,
        thinking: type === 5,
      });
    return ok();
  }

  #answered(token) {
    const interaction = this.interactions.get(token);
    if (!interaction?.answer) throw new ApiError(404, 10015, 'Unknown Webhook');
    if (this.now() - interaction.at > TOKEN_LIFE_MS) throw new ApiError(401, 50027, 'Invalid Webhook Token');
    return interaction;
  }

  /** After a press that was only acknowledged, the original is the pressed message. */
  #original({ answer, message, replies }) {
    return [6, 7].includes(answer.type) ? message : replies[0];
  }

  #followUp(request, token) {
    const interaction = this.#answered(token);
    // Straight after a defer, a follow-up fills in that reply, and ignores its own flags.
    if (interaction.replies[0]?.thinking) return this.#edit(request, interaction.replies[0]);
    checkMessage(request.body, request.files);
    this.#checkAllowed(request.body, request.files);
    return ok(
      this.toJson(
        this.#reply(interaction, {
          content: request.body.content,
          flags: request.body.flags,
          components: request.body.components ?? [],
          files: request.files,
          pinged: mentionedBy(request.body),
        }),
      ),
    );
  }
}

export function rateLimited(seconds) {
  return {
    status: 429,
    headers: { 'retry-after': String(seconds), 'x-ratelimit-scope': 'user' },
    json: { message: 'You are being rate limited.', retry_after: seconds, global: false },
  };
}
