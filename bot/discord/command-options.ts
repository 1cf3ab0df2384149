import type { APIAttachment, APIChatInputApplicationCommandInteraction, APIUser } from 'discord.js';

/** What was typed into a slash command. */
export class CommandOptions {
  constructor(private readonly data: APIChatInputApplicationCommandInteraction['data']) {}

  text(name: string): string | undefined {
    const option = this.data.options?.find((other) => other.name === name);
    return option && 'value' in option ? String(option.value) : undefined;
  }

  user(name: string): APIUser | undefined {
    return this.data.resolved?.users?.[this.text(name) ?? ''];
  }

  attachment(name: string): APIAttachment | undefined {
    return this.data.resolved?.attachments?.[this.text(name) ?? ''];
  }
}
