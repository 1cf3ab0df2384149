import {
  type APIInteraction,
  type APIMessage,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
  type RequestData,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { retryOutages } from '../async/back-off.js';
import { AnsweredElsewhere, Declined } from '../errors.js';
import { type Button, buttonRows } from '../messages/buttons.js';
import { MAX_ATTACHMENT_BYTES, type Post } from '../messages/post.js';
import { newShortId } from '../ids.js';
import type { Suggestion } from './command-options.js';
import { type FormSpec, toModal } from './forms.js';
import { addPictureLater } from './late-pictures.js';
import { sendWhatCanBeSent } from './refused-parts.js';
import { ask, isDenied, messageRequest, NO_MENTIONS, type Rest } from './rest.js';

export interface Person {
  id: string;
  /** Has Manage Messages in the channel, or Manage Server. */
  moderates: boolean;
}

/** The waits are short, since Discord needs a first answer within 3 seconds. */
const RETRIES = { attempts: 4, firstMs: 50 };
/** A token lasts 15 minutes. */
const TOKEN_LIFE_MS = 14.5 * 60_000;
const MAX_SUGGESTIONS = 25;
const PRIVATELY = { flags: MessageFlags.Ephemeral };

/** A command, button press or form, and the answers to it. It works on the raw event, so no cache is needed. */
export class Interaction {
  /** Names this interaction in logs and error replies. A playback or sign-up that it starts takes it as its id. */
  logId = newShortId();
  private state: 'unanswered' | 'thinking' | 'answered' = 'unanswered';

  private audience: 'everyone' | 'asker' = 'asker';
  /** The first response, which everything else must follow. */
  private responded: Promise<unknown> = Promise.resolve();
  private readonly receivedAt = performance.now();

  /** `rest` must not retry by itself, so that a first try can be told from a later one. */
  constructor(
    readonly event: APIInteraction,
    private readonly rest: Rest,
  ) {}

  get person(): Person {
    const { member, user } = this.event;
    return {
      id: member?.user.id ?? user?.id ?? '',
      moderates: this.memberMay('ManageMessages') || this.memberMay('ManageGuild'),
    };
  }

  memberMay(permission: keyof typeof PermissionFlagsBits): boolean {
    return new PermissionsBitField(BigInt(this.event.member?.permissions ?? 0)).has(
      PermissionFlagsBits[permission],
    );
  }

  /** The server's id. Throws in a direct message. */
  requireServer(): string {
    if (!this.guildId)
      throw new Declined('That is for servers. Here, `/duel` is practice against one of my own wizards.');
    return this.guildId;
  }

  /** What was picked, if this is a menu. */
  get picked(): string[] {
    const { event } = this;
    return event.type === InteractionType.MessageComponent && 'values' in event.data ? event.data.values : [];
  }

  /** True for a press on a message that only the presser can see. */
  get isOnPrivateMessage(): boolean {
    return Boolean((this.event.message?.flags ?? 0) & MessageFlags.Ephemeral);
  }

  get guildId(): string | null {
    return this.event.guild_id ?? null;
  }

  get channelId(): string {
    return this.event.channel?.id ?? this.event.channel_id ?? '';
  }

  /** The largest file that may be attached here. */
  get maxFileBytes(): number {
    return Math.min(MAX_ATTACHMENT_BYTES, this.event.attachment_size_limit || Infinity);
  }

  get isReachable(): boolean {
    return performance.now() - this.receivedAt < TOKEN_LIFE_MS;
  }

  /** True after a public `defer`, until its reply has been filled in. */
  get owesPublicReply(): boolean {
    return this.state === 'thinking' && this.audience === 'everyone';
  }

  /** Discord needs a first answer within 3 seconds, and that fixes who will see the reply. */
  async defer(audience: 'everyone' | 'asker'): Promise<void> {
    await this.respond(
      InteractionResponseType.DeferredChannelMessageWithSource,
      audience === 'asker' ? PRIVATELY : undefined,
    );
    this.state = 'thinking';
    this.audience = audience;
  }

  acknowledgePress(): Promise<void> {
    return this.respond(InteractionResponseType.DeferredMessageUpdate);
  }

  openForm(form: FormSpec): Promise<void> {
    // Phones reopen a form with whatever they first saw under its id, so no id is used twice.
    return this.respond(
      InteractionResponseType.Modal,
      toModal({ ...form, id: `${form.id}:${newShortId()}` }),
    );
  }

  /** Answers a request for autocomplete. */
  suggest(suggestions: Suggestion[]): Promise<void> {
    const choices = suggestions.slice(0, MAX_SUGGESTIONS);
    return this.respond(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  }

  /** Fills in the deferred reply, and returns its id. */
  async reply(post: Post): Promise<string> {
    const message = await sendWhatCanBeSent(post, (sendable) => this.editOriginal(messageRequest(sendable)));
    this.state = 'answered';
    addPictureLater(this.rest, message, post, (request) => this.editOriginal(request));
    return message.id;
  }

  /** After `acknowledgePress`, rewrites the message that was pressed. A private one can be changed in no other way. */
  async rewritePressed(post: Post): Promise<void> {
    await this.reply({ buttons: [], ...post });
  }

  /** Tells the asker alone, unless a deferred reply is waiting to be filled in. */
  async tell(what: Post | string): Promise<void> {
    const post = typeof what === 'string' ? { content: what } : what;
    if (this.state === 'thinking') await this.reply(post);
    else if (this.state === 'answered') await this.followUp(post, PRIVATELY);
    else
      await sendWhatCanBeSent(post, (sendable) => {
        const { body, files } = messageRequest(sendable, PRIVATELY);
        return this.respond(InteractionResponseType.ChannelMessageWithSource, body, files);
      });
  }

  /** Tells the whole channel. This works where the bot may not post, as when it is timed out. */
  async announce(post: Post): Promise<string> {
    await this.responded;
    // A follow-up would fill in a waiting reply, which may be private.
    if (this.state === 'thinking') await this.reply({ content: 'See my message below.' });
    return (await this.followUp(post)).id;
  }

  /** Changes the buttons of the message that was pressed, if it is that one. This too works when the bot is timed out. */
  async setButtons(messageId: string, buttons: Button[]): Promise<void> {
    if (this.event.message?.id !== messageId) return;
    await this.responded;
    await this.editOriginal({ body: { components: buttonRows(buttons), ...NO_MENTIONS } });
  }

  private editOriginal(request: RequestData): Promise<APIMessage> {
    const route = Routes.webhookMessage(this.event.application_id, this.event.token);
    return retryOutages(() => ask(this.rest.patch(route, { ...request, auth: false })), RETRIES);
  }

  private async followUp(post: Post, fields: object = {}): Promise<APIMessage> {
    const route = Routes.webhook(this.event.application_id, this.event.token);
    const message = await sendWhatCanBeSent<APIMessage>(post, (sendable) =>
      retryOutages(
        () => ask(this.rest.post(route, { ...messageRequest(sendable, fields), auth: false })),
        RETRIES,
      ),
    );
    const own = Routes.webhookMessage(this.event.application_id, this.event.token, message.id);
    addPictureLater(this.rest, message, post, (request) =>
      ask(this.rest.patch(own, { ...request, auth: false })),
    );
    return message;
  }

  private async respond(
    type: InteractionResponseType,
    data?: unknown,
    files?: RequestData['files'],
  ): Promise<void> {
    const route = Routes.interactionCallback(this.event.id, this.event.token);
    const responding = retryOutages(async (attempt) => {
      try {
        await ask(this.rest.post(route, { body: { type, data }, files, auth: false }));
      } catch (error) {
        if (!isDenied(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
        // On a later try, our first got through, and only its answer was lost.
        if (attempt === 1) throw new AnsweredElsewhere();
      }
    }, RETRIES);
    this.responded = responding.catch(() => undefined);
    await responding;
    this.state = 'answered';
  }
}
