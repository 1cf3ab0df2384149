import {
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmission,
  ComponentType,
  LabelBuilder,
  ModalBuilder,
  StringSelectMenuBuilder,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';

export const MAX_TYPED_LENGTH = 4000;

/** A form, in the few kinds of part that the bot uses. */
export interface FormSpec {
  id: string;
  title: string;
  parts: (TextBox | Menu)[];
}

/** One choice of several. It opens on `value`. */
export interface Menu {
  name: string;
  label: string;
  value?: string;
  choices: { value: string; label: string; description?: string }[];
}

export interface TextBox {
  name: string;
  label: string;
  hint?: string;
  value?: string;
  required?: boolean;
  /** For a box of one line. */
  maxLength?: number;
}

function labelled({ name, label, hint, value, required = false, maxLength }: TextBox): LabelBuilder {
  const input = new TextInputBuilder()
    .setCustomId(name)
    .setStyle(maxLength ? TextInputStyle.Short : TextInputStyle.Paragraph)
    .setMaxLength(maxLength ?? MAX_TYPED_LENGTH)
    .setRequired(required);
  const part = new LabelBuilder()
    .setLabel(label)
    .setTextInputComponent(value ? input.setValue(value) : input);
  return hint ? part.setDescription(hint) : part;
}

function labelledMenu({ name, label, value, choices }: Menu): LabelBuilder {
  const menu = new StringSelectMenuBuilder()
    .setCustomId(name)
    .addOptions(choices.map((choice) => ({ ...choice, default: choice.value === value })));
  return new LabelBuilder().setLabel(label).setStringSelectMenuComponent(menu);
}

export function toModal({ id, title, parts }: FormSpec): APIModalInteractionResponseCallbackData {
  return new ModalBuilder()
    .setCustomId(id)
    .setTitle(title)
    .addLabelComponents(parts.map((part) => ('choices' in part ? labelledMenu(part) : labelled(part))))
    .toJSON();
}

/** What a form was submitted with, by the names of its parts. A box that was left blank has no value. */
export type FilledForm = Map<string, string>;

export function filledForm({ components }: APIModalSubmission): FilledForm {
  const values = new Map<string, string>();
  for (const row of components) {
    const inputs =
      row.type === ComponentType.Label ? [row.component] : 'components' in row ? row.components : [];
    for (const input of inputs) {
      if (input.type === ComponentType.StringSelect) values.set(input.custom_id, input.values[0]);
      if (input.type === ComponentType.TextInput && input.value?.trim())
        values.set(input.custom_id, input.value);
    }
  }
  return values;
}
