import {
  type APIApplicationCommandInteractionDataOption as TypedOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
} from 'discord.js';
import { Declined } from '../errors.js';
import type { Command } from './command.js';
import { type CommandOptions, typedValues, type TypedValues } from './command-options.js';
import type { CustomId } from './custom-id.js';
import { filledForm, type FilledForm } from './forms.js';
import type { Interaction } from './interaction.js';

/** Handles one kind of button, menu or form. */
export interface ComponentRoute {
  /** Must be unique among routes. */
  key: string;
  isPrivate?: boolean;
  /** Undefined if the interaction is of another kind. */
  handle(interaction: Interaction): Promise<void> | undefined;
}

/** A route for a button or a menu. A menu's choices are in `interaction.picked`. */
export function onPress<Values>(
  id: CustomId<Values>,
  run: (interaction: Interaction, values: Values) => Promise<void>,
): ComponentRoute {
  return {
    key: `press ${id.prefix}`,
    handle(interaction) {
      const { type, data } = interaction.event;
      const values = type === InteractionType.MessageComponent ? id.read(data.custom_id) : undefined;
      return values === undefined ? undefined : run(interaction, values);
    },
  };
}

export function onForm<Values>(
  id: CustomId<Values>,
  run: (interaction: Interaction, form: FilledForm, values: Values) => Promise<void>,
): ComponentRoute {
  return {
    key: `form ${id.prefix}`,
    handle(interaction) {
      const { type, data } = interaction.event;
      if (type !== InteractionType.ModalSubmit) return undefined;
      const values = id.read(data.custom_id);
      return values === undefined ? undefined : run(interaction, filledForm(data), values);
    },
  };
}

/** Marks routes as a command's `isPrivate` does. */
export function markPrivate(...routes: ComponentRoute[]): ComponentRoute[] {
  return routes.map((route) => ({ ...route, isPrivate: true }));
}

const UNKNOWN =
  'That is from an older version of me, and no longer works. Type its command again, or `/resume` for a game or a sign-up. `/help` lists what I can do.';

/** The command or subcommand that was typed, with the options that belong to it. */
function findCommand(
  commands: Command[],
  { name, options = [] }: { name: string; options?: TypedOption[] },
): { command: Command | undefined; typed: TypedOption[] } {
  const command = commands.find((other) => other.name === name);
  const first = options.at(0);
  return first?.type === ApplicationCommandOptionType.Subcommand
    ? findCommand(command?.subcommands ?? [], first)
    : { command, typed: options };
}

/** Sends a command to its handler by name, and a button, menu or form by its id. */
export class Router {
  constructor(
    private readonly commands: Command[],
    private readonly components: ComponentRoute[],
    private readonly ifUnknown = UNKNOWN,
  ) {
    const keys = [...commands.map(({ name }) => name), ...components.map(({ key }) => key)];
    const repeated = keys.find((key, index) => keys.indexOf(key) !== index);
    if (repeated) throw new Error(`"${repeated}" has two handlers.`);
  }

  /** A router with only what posts nothing. It answers all else with `refusal`. */
  privateOnly(refusal: string): Router {
    return new Router(
      this.commands.filter(({ isPrivate }) => isPrivate),
      this.components.filter(({ isPrivate }) => isPrivate),
      refusal,
    );
  }

  async route(interaction: Interaction): Promise<void> {
    const handling = this.handle(interaction);
    if (!handling) throw new Declined(this.ifUnknown);
    await handling;
  }

  private handle(interaction: Interaction): Promise<void> | undefined {
    const { type, data } = interaction.event;
    if (type === InteractionType.ApplicationCommandAutocomplete) {
      const { command, typed } = findCommand(this.commands, data as { name: string });
      const focused = typed.find((option) => 'focused' in option && option.focused);
      const suggest = focused && command?.options?.[focused.name]?.suggest;
      if (!suggest || !('value' in focused)) return interaction.suggest([]);
      return suggest(String(focused.value)).then((suggestions) => interaction.suggest(suggestions));
    }
    if (type === InteractionType.ApplicationCommand && data.type === ApplicationCommandType.ChatInput) {
      const { command, typed } = findCommand(this.commands, data);
      return command?.run?.(interaction, typedValues(typed, data.resolved) as TypedValues<CommandOptions>);
    }
    for (const component of this.components) {
      const handling = component.handle(interaction);
      if (handling) return handling;
    }
    return undefined;
  }
}
