import {
  type APIAttachment,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIMessage,
  type APIModalInteractionResponseCallbackData,
  InteractionResponseType,
  MessageFlags,
  PermissionFlagsBits,
  PermissionsBitField,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import type { Post } from '../format/post.js';
import { newShortId } from '../ids.js';
import { ask, isDenied, messageRequest, NO_MENTIONS, type Rest } from './rest.js';

export interface Person {
  id: string;
  /** Has Manage Messages in the channel. */
  moderates: boolean;
}

/** A command, button press or form, and the answers to it. It works on the raw event, so no cache is needed. */
export class Interaction {
  /** In logs and apologies. It becomes the id of a playback that this starts. */
  logId = newShortId();
  private state: 'unanswered' | 'thinking' | 'answered' = 'unanswered';

  constructor(
    readonly event: APIInteraction,
    private readonly rest: Rest,
  ) {}

  get person(): Person {
    const { member, user } = this.event;
    const moderates = new PermissionsBitField(BigInt(member?.permissions ?? 0)).has(
      PermissionFlagsBits.ManageMessages,
    );
    return { id: member?.user.id ?? user?.id ?? '', moderates };
  }

  get guildId(): string | null {
    return this.event.guild_id ?? null;
  }

  get channelId(): string {
    return this.event.channel?.id ?? this.event.channel_id ?? '';
  }

  /** Discord needs a first answer within 3 seconds, and that fixes who will see the reply. */
  async defer(audience: 'everyone' | 'asker'): Promise<void> {
    await this.respond(
      InteractionResponseType.DeferredChannelMessageWithSource,
      audience === 'asker' ? { flags: MessageFlags.Ephemeral } : undefined,
    );
    this.state = 'thinking';
  }

  acknowledgePress(): Promise<void> {
    return this.respond(InteractionResponseType.DeferredMessageUpdate);
  }

  openForm(form: APIModalInteractionResponseCallbackData): Promise<void> {
    return this.respond(InteractionResponseType.Modal, form);
  }

  /** Fills in the deferred reply, and returns its id. */
  async reply(post: Post): Promise<string> {
    const route = Routes.webhookMessage(this.event.application_id, this.event.token);
    const { id } = await ask<APIMessage>(this.rest.patch(route, { ...messageRequest(post), auth: false }));
    this.state = 'answered';
    return id;
  }

  /** Tells the asker alone, unless a deferred reply is waiting to be filled in. */
  async tell(content: string): Promise<void> {
    const privately = { flags: MessageFlags.Ephemeral };
    if (this.state === 'unanswered') {
      await this.respond(InteractionResponseType.ChannelMessageWithSource, {
        content,
        ...NO_MENTIONS,
        ...privately,
      });
    } else if (this.state === 'thinking') {
      await this.reply({ content });
    } else {
      const route = Routes.webhook(this.event.application_id, this.event.token);
      await ask(this.rest.post(route, { ...messageRequest({ content }, privately), auth: false }));
    }
  }

  private async respond(type: InteractionResponseType, data?: object): Promise<void> {
    try {
      await ask(
        this.rest.post(Routes.interactionCallback(this.event.id, this.event.token), {
          body: { type, data },
          auth: false,
        }),
      );
    } catch (error) {
      // The first try got through, and only its answer was lost.
      if (!isDenied(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
    }
    this.state = 'answered';
  }
}

/** What was typed into a slash command. */
export class CommandOptions {
  constructor(private readonly data: APIChatInputApplicationCommandInteraction['data']) {}

  text(name: string): string | undefined {
    const option = this.data.options?.find((other) => other.name === name);
    return option && 'value' in option ? String(option.value) : undefined;
  }

  attachment(name: string): APIAttachment | undefined {
    return this.data.resolved?.attachments?.[this.text(name) ?? ''];
  }
}
