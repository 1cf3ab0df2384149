import { expiringCache } from '../async/expiring-cache.js';
import { Declined } from '../errors.js';
import { type Post, textFile } from '../messages/post.js';
import { newShortId } from '../ids.js';
import { customId, TEXT_FIELD } from './custom-id.js';
import type { FilledForm, FormSpec } from './forms.js';
import type { Interaction } from './interaction.js';
import { onPress } from './router.js';

const FIX_IT = customId('fix', { id: TEXT_FIELD });
const KEPT_MS = 15 * 60_000;
const MAX_KEPT_CHARACTERS = 4_000_000;
const FORGOTTEN =
  'I keep what was typed for 15 minutes, and no longer have it. It is attached to my refusal: copy it from there into a new form.';

/** Refuses a form privately, with a button that opens it again on what was typed. A form cannot answer a form. */
export class FixIt {
  private readonly kept = expiringCache<FormSpec>(
    KEPT_MS,
    MAX_KEPT_CHARACTERS,
    (form) => JSON.stringify(form).length,
  );

  readonly route = onPress(FIX_IT, (interaction, { id }) => {
    const form = this.kept.get(id);
    if (!form) throw new Declined(FORGOTTEN);
    return interaction.openForm(form);
  });

  async refuse(interaction: Interaction, why: Post, form: FormSpec, values: FilledForm): Promise<void> {
    const id = newShortId();
    const parts = form.parts.map((part) => ({ ...part, value: values.get(part.name) }));
    this.kept.set(id, { ...form, parts });
    const typed = parts.flatMap((part) =>
      part.value && !('choices' in part) && !part.maxLength ? [textFile(`${part.name}.txt`, part.value)] : [],
    );

    if (interaction.owesPublicReply)
      await interaction.reply({ content: 'That did not work. I have told you why, in private.' });
    await interaction.tell({
      ...why,
      files: [...(why.files ?? []), ...typed],
      buttons: [{ label: 'Fix it', id: FIX_IT.write({ id }), look: 'Primary' }],
    });
  }
}
