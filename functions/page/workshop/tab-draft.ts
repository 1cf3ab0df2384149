import * as z from 'zod/mini';
import { Draft, type DraftList } from './draft-list.js';
import type { JsonStorage } from './json-storage.js';

const KEY = 'spellbrawl-open-draft';
/** A larger file is listed only once it is edited, so that it cannot take the room of typed text. */
const MAX_LISTED_FILE_LENGTH = 100_000;

const OpenDraft = z.object({
  draft: Draft,
  /** The text that the browser had for it when this tab last looked or wrote. */
  base: z.optional(z.string()),
  hasTyped: z.boolean(),
});

/**
 * The draft that one tab has open. The tab keeps a copy of its own, so if another tab changes the same draft, this tab's text
 * becomes a new draft, and neither is lost.
 */
export class TabDraft {
  private open: z.infer<typeof OpenDraft>;

  /** A new tab opens the latest draft, or failing that `example`. */
  constructor(
    readonly list: DraftList,
    private readonly storage: JsonStorage,
    private readonly example: Pick<Draft, 'name' | 'text'>,
  ) {
    const copy = OpenDraft.safeParse(storage.get(KEY)).data;
    this.open = copy ?? this.opened(list.all.at(0) ?? list.create(example));
    const stored = list.read(this.draft.id);
    if (copy && !copy.hasTyped && stored) this.open = this.opened(stored);
    if (copy?.hasTyped && copy.draft.text !== copy.base) this.save();
    this.followOtherTabs();
    this.remember();
  }

  get draft(): Draft {
    return this.open.draft;
  }

  /** Call this when another tab has changed what is stored. */
  followOtherTabs(): void {
    this.list.reload();
    if (this.open.hasTyped && this.isChangedElsewhere()) this.save();
  }

  type(text: string): void {
    this.change({ text });
  }

  rename(name: string): void {
    this.change({ name });
  }

  show(draft: Draft): void {
    this.open = this.opened(draft);
    this.remember();
  }

  /** An example is listed only once it is edited. */
  showExample(example: Pick<Draft, 'name' | 'text'>): void {
    this.show(this.list.create(example));
  }

  /** A file's or a link's text. If a draft has just that text, that one opens. */
  showFile(file: Pick<Draft, 'name' | 'text' | 'rules'>): void {
    const same = this.list.all.find(({ text, rules }) => text === file.text && rules === file.rules);
    const draft = same ?? this.list.create(file);
    if (!same && file.text.length <= MAX_LISTED_FILE_LENGTH) this.list.store(draft);
    this.show(draft);
  }

  delete(): void {
    if (!this.isChangedElsewhere()) this.list.remove(this.draft.id);
    // That may have made room.
    for (const draft of this.list.unstoredDrafts) this.list.store(draft);
    this.show(this.list.all.at(0) ?? this.list.create(this.example));
  }

  private opened(draft: Draft): z.infer<typeof OpenDraft> {
    const isUnstored = this.list.unstoredDrafts.includes(draft);
    return { draft, base: isUnstored ? undefined : draft.text, hasTyped: isUnstored };
  }

  private isChangedElsewhere(): boolean {
    const stored = this.list.read(this.draft.id);
    return stored !== undefined && stored.text !== this.open.base && stored.text !== this.draft.text;
  }

  private change(changes: Partial<Draft>): void {
    this.open = { ...this.open, draft: { ...this.draft, ...changes, changedAt: Date.now() }, hasTyped: true };
    this.save();
  }

  private save(): void {
    let draft = this.isChangedElsewhere() ? this.list.create(this.draft) : this.draft;
    const isStored = this.list.store(draft);
    // Under an id of its own, it can be stored later without overwriting what another tab has typed meanwhile.
    if (!isStored && this.list.read(draft.id)) draft = this.list.create(draft);
    if (!isStored) this.list.hold(draft);
    this.open = { draft, base: isStored ? draft.text : undefined, hasTyped: true };
    this.remember();
  }

  private remember(): void {
    if (!this.storage.set(KEY, this.open)) this.storage.remove(KEY);
  }
}
