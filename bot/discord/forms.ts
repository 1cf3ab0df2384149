import {
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmission,
  ComponentType,
  LabelBuilder,
  ModalBuilder,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';

export const MAX_TYPED_LENGTH = 4000;

/** A form, in the few kinds of part that the bot uses. */
export interface FormSpec {
  /** Its first word routes the submission. */
  id: string;
  title: string;
  parts: TextBox[];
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

export function toModal({ id, title, parts }: FormSpec): APIModalInteractionResponseCallbackData {
  return new ModalBuilder().setCustomId(id).setTitle(title).addLabelComponents(parts.map(labelled)).toJSON();
}

/** A form as it was submitted. A box that was left blank has no value. */
export interface FilledForm {
  id: string;
  values: Map<string, string>;
}

export function filledForm({ custom_id: id, components }: APIModalSubmission): FilledForm {
  const values = new Map<string, string>();
  for (const row of components) {
    const inputs =
      row.type === ComponentType.Label ? [row.component] : 'components' in row ? row.components : [];
    for (const input of inputs)
      if (input.type === ComponentType.TextInput && input.value?.trim())
        values.set(input.custom_id, input.value);
  }
  return { id, values };
}
