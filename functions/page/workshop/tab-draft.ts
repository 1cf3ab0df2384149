import * as z from 'zod/mini';
import { Draft, type DraftList } from './draft-list.js';
import type { JsonStorage } from './json-storage.js';

const KEY = 'spellbrawl-open-draft';
const UNSTORED_KEY = 'spellbrawl-unstored-drafts';
/** A larger file is listed only once it is edited, so that it cannot take the room of typed text. */
const MAX_LISTED_FILE_LENGTH = 100_000;

/** So that an edited example is not listed twice under one name. */
const draftNameOf = (exampleName: string): string => `${exampleName}, my own`;

const OpenDraft = z.object({
  draft: Draft,
  /** The text that the browser had for it when this tab last looked or wrote. */
  storedText: z.optional(z.string()),
  /** Whether this tab has changed it, and so must keep its own version. */
  isEdited: z.boolean(),
});

/**
 * The draft that one tab has open. The tab keeps a copy of its own, so if another tab changes the same draft, this tab's text
 * becomes a new draft, and neither is lost.
 */
export class TabDraft {
  /** How often another draft has been opened. A draft that only gets a new id does not count. */
  openings = 0;
  private open: z.infer<typeof OpenDraft>;

  /** A new tab opens the latest draft, or failing that `example`. */
  constructor(
    readonly list: DraftList,
    private readonly storage: JsonStorage,
    private readonly example: Pick<Draft, 'name' | 'text'>,
  ) {
    const copy = OpenDraft.safeParse(storage.get(KEY)).data;
    this.open =
      copy ?? this.opened(list.all.at(0) ?? list.create({ ...example, name: draftNameOf(example.name) }));
    for (const draft of z.array(Draft).safeParse(storage.get(UNSTORED_KEY)).data ?? [])
      if (list.all.every(({ text }) => text !== draft.text) && !list.store(draft)) list.hold(draft);
    if (copy?.isEdited && copy.draft.text !== copy.storedText) this.save();
    this.followOtherTabs();
    this.remember();
  }

  get draft(): Draft {
    return this.open.draft;
  }

  /** Call this when another tab has changed what is stored. */
  followOtherTabs(): void {
    this.list.reload();
    if (!this.isChangedElsewhere()) return;
    if (this.open.isEdited) this.save();
    else this.show(this.list.read(this.draft.id) ?? this.draft);
  }

  type(text: string): void {
    this.change({ text });
  }

  rename(name: string): void {
    this.change({ name });
  }

  show(draft: Draft): void {
    this.open = this.opened(draft);
    this.openings++;
    this.remember();
  }

  /** An example is listed only once it is edited. */
  showExample(example: Pick<Draft, 'name' | 'text'>): void {
    this.show(this.list.create({ ...example, name: draftNameOf(example.name) }));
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
    const next = this.list.all.at(0);
    if (next) this.show(next);
    else this.showExample(this.example);
  }

  private opened(draft: Draft): z.infer<typeof OpenDraft> {
    const isUnstored = this.list.unstoredDrafts.includes(draft);
    return { draft, storedText: isUnstored ? undefined : draft.text, isEdited: isUnstored };
  }

  private isChangedElsewhere(): boolean {
    const stored = this.list.read(this.draft.id);
    return stored !== undefined && stored.text !== this.open.storedText && stored.text !== this.draft.text;
  }

  private change(changes: Partial<Draft>): void {
    this.open = { ...this.open, draft: { ...this.draft, ...changes, changedAt: Date.now() }, isEdited: true };
    this.save();
  }

  private save(): void {
    const copyOf = (draft: Draft): Draft => ({ ...this.list.create(draft), changedAt: draft.changedAt });
    let draft = this.isChangedElsewhere() ? copyOf(this.draft) : this.draft;
    const isStored = this.list.store(draft);
    // Under an id of its own, it can be stored later without overwriting what another tab has typed meanwhile.
    if (!isStored && this.list.read(draft.id)) draft = copyOf(draft);
    if (!isStored) this.list.hold(draft);
    this.open = { draft, storedText: isStored ? draft.text : undefined, isEdited: true };
    this.remember();
  }

  private remember(): void {
    if (!this.storage.set(KEY, this.open)) this.storage.remove(KEY);
    const others = this.list.unstoredDrafts.filter(({ id }) => id !== this.draft.id);
    this.storage.set(UNSTORED_KEY, others);
  }
}
