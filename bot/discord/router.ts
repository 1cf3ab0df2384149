import { ApplicationCommandType, InteractionType } from 'discord.js';
import { Declined } from '../errors.js';
import { CommandOptions } from './command-options.js';
import { type FilledForm, filledForm } from './forms.js';
import type { Interaction } from './interaction.js';

type Handler<Input> = (interaction: Interaction, input: Input) => Promise<void>;

const UNKNOWN = 'That no longer works. `/help` lists what I can do.';

/** An id's prefix is its first word. */
const prefixOf = (id: string): string => id.split(/[:=]/, 1)[0];

function register<Input>(
  handlers: Map<string, Handler<Input>>,
  names: string[],
  handler: Handler<Input>,
): void {
  for (const name of names) {
    if (handlers.has(name)) throw new Error(`"${name}" has two handlers.`);
    handlers.set(name, handler);
  }
}

/** Sends a command to its handler by name, and a button or a form by the prefix of its id. */
export class Router {
  private readonly commands = new Map<string, Handler<CommandOptions>>();
  private readonly buttons = new Map<string, Handler<string>>();
  private readonly forms = new Map<string, Handler<FilledForm>>();

  onCommand(name: string, handler: Handler<CommandOptions>): void {
    register(this.commands, [name], handler);
  }

  /** The handler gets the button's whole id. */
  onButton(prefixes: string[], handler: Handler<string>): void {
    register(this.buttons, prefixes, handler);
  }

  onForm(prefixes: string[], handler: Handler<FilledForm>): void {
    register(this.forms, prefixes, handler);
  }

  async route(interaction: Interaction): Promise<void> {
    const { event } = interaction;
    const run = <Input>(handler: Handler<Input> | undefined, input: Input): Promise<void> => {
      if (!handler) throw new Declined(UNKNOWN);
      return handler(interaction, input);
    };
    if (
      event.type === InteractionType.ApplicationCommand &&
      event.data.type === ApplicationCommandType.ChatInput
    ) {
      await run(this.commands.get(event.data.name), new CommandOptions(event.data));
    } else if (event.type === InteractionType.MessageComponent) {
      await run(this.buttons.get(prefixOf(event.data.custom_id)), event.data.custom_id);
    } else if (event.type === InteractionType.ModalSubmit) {
      await run(this.forms.get(prefixOf(event.data.custom_id)), filledForm(event.data));
    }
  }
}
