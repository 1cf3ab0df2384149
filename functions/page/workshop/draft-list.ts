import * as z from 'zod/mini';
import { RULESET_NAMES } from '../../../core/dnd/ruleset.js';
import type { JsonStorage } from './json-storage.js';

const KEY_START = 'spellbrawl-draft:';
const VERSION_1_KEY = 'spellbrawl-workshop';

export const Draft = z.object({
  format: z.literal(2),
  id: z.string(),
  name: z.string(),
  text: z.string(),
  /** From the link that it came by. Without it, the text decides. */
  rules: z.optional(z.enum(RULESET_NAMES)),
  changedAt: z.number(),
});
export type Draft = z.infer<typeof Draft>;

/** Version 1 had one text, with those that Undo and Redo could bring back. */
const Version1 = z.object({
  text: z.string(),
  earlier: z.array(z.string()),
  undone: z.optional(z.array(z.string())),
});

/** The drafts that the browser keeps, each under a key of its own, so that no write touches another draft. */
export class DraftList {
  private stored = new Map<string, Draft>();
  /** Those that the browser would not store. They last as long as the page. */
  private readonly unstored = new Map<string, Draft>();

  constructor(
    private readonly storage: JsonStorage,
    private readonly newId: () => string,
  ) {}

  /** The latest first. */
  get all(): Draft[] {
    return [...new Map([...this.stored, ...this.unstored]).values()].sort(
      (x, y) => y.changedAt - x.changedAt,
    );
  }

  get unstoredDrafts(): Draft[] {
    return [...this.unstored.values()];
  }

  /** Call this whenever another tab may have changed something. */
  reload(): void {
    const ids = this.storage
      .keys()
      .flatMap((key) => (key.startsWith(KEY_START) ? key.slice(KEY_START.length) : []));
    this.stored = new Map(ids.flatMap((id) => this.read(id) ?? []).map((draft) => [draft.id, draft]));
  }

  /** As the browser has it now. */
  read(id: string): Draft | undefined {
    return Draft.safeParse(this.storage.get(KEY_START + id)).data;
  }

  /** A draft with a new id, and a name that no other has. It is not yet in the list. */
  create(fields: Pick<Draft, 'name' | 'text' | 'rules'>): Draft {
    const taken = new Set(this.all.map(({ name }) => name));
    const [, stem, extension] = /^(.*?)(?: \(\d+\))?(\.\w{2,4})?$/s.exec(fields.name) ?? [];
    let { name } = fields;
    for (let number = 2; taken.has(name); number++) name = `${stem} (${number})${extension ?? ''}`;
    return { ...fields, format: 2, id: this.newId(), name, changedAt: Date.now() };
  }

  /** False if the browser would not store it. */
  store(draft: Draft): boolean {
    if (!this.storage.set(KEY_START + draft.id, draft)) return false;
    this.stored.set(draft.id, draft);
    this.unstored.delete(draft.id);
    return true;
  }

  /** Lists a draft that the browser would not store. */
  hold(draft: Draft): void {
    this.unstored.set(draft.id, draft);
  }

  remove(id: string): void {
    this.storage.remove(KEY_START + id);
    this.stored.delete(id);
    this.unstored.delete(id);
  }

  /** Each text of version 1 becomes a draft, except for the examples. Any that does not fit stays under the old key. */
  migrate(examples: string[]): void {
    const old = Version1.safeParse(this.storage.get(VERSION_1_KEY)).data;
    if (!old) return;
    const known = new Set([...examples, ...this.all.map(({ text }) => text)]);
    const texts = new Set([old.text, ...old.earlier.toReversed(), ...(old.undone ?? [])]);
    // It goes first, since there may not be room for both.
    this.storage.remove(VERSION_1_KEY);
    for (const [age, text] of [...texts].entries()) {
      if (known.has(text)) continue;
      const created = this.create({ name: age === 0 ? 'My text' : 'Earlier text', text });
      const draft = { ...created, changedAt: created.changedAt - 1000 * age };
      if (!this.store(draft)) this.hold(draft);
    }
    const left = this.unstoredDrafts.map(({ text }) => text);
    if (left.length > 0) this.storage.set(VERSION_1_KEY, { text: left[0], earlier: left.slice(1) });
  }
}
