import { MAX_COMPETITORS, MAX_LINES_PER_FIELD } from '../../limits.js';
import type { Findings } from '../../problems.js';
import type { Line } from '../../text/decode.js';
import { quote } from '../../text/words.js';
import { type Competitor, DEFAULT_HP } from '../competitor.js';
import { type Entry, readValue } from './field-value.js';
import { exampleLine, type Field, FIELDS, NAME } from './fields.js';

interface Draft {
  competitor: Competitor;
  line: number;
  /** The first line of each field, how many there were, and the first value that could be read. */
  seen: Map<Field, { line: number; times: number; numbers?: string }>;
}

/** Gathers entries into competitors, and checks all that spans more than one entry. */
export class RosterBuilder {
  private readonly drafts: Draft[] = [];
  /** The skipped line most likely to be a misspelled Name line. */
  private suspect: (Line & { resemblesName: boolean; reported: boolean }) | undefined;
  /** Set past the limit on competitors, when there is no use in reading on. */
  full = false;

  constructor(
    readonly strict: boolean,
    readonly findings: Findings,
  ) {}

  /** `unreadable` marks an entry that has its problem already, so that it is not also reported as missing. */
  add(entry: Entry, unreadable = false): void {
    const { field, line } = entry;
    if (field === NAME) this.open(line);
    if (this.full) return;

    const value = unreadable ? undefined : readValue(entry, this.strict, this.findings);
    const draft = this.drafts.at(-1);
    if (!draft) return this.blameMissingName(entry, 'stands before the first Name line');

    const seen = draft.seen.get(field) ?? { line, times: 0 };
    draft.seen.set(field, seen);
    seen.times++;
    if (field.repeats && seen.times > MAX_LINES_PER_FIELD) {
      if (seen.times > MAX_LINES_PER_FIELD + 1) return;
      const limit = `the limit of ${MAX_LINES_PER_FIELD} ${field.key} lines`;
      return this.findings.problem(line, `${this.nameOf(draft)} is over ${limit}. Remove some.`);
    }
    if (!value) return;

    seen.numbers ??= value.numbers.join();
    if (field.repeats || seen.numbers === value.numbers.join()) {
      field.apply(draft.competitor, value.numbers, value.text);
    } else {
      const clash = `is a second ${field.key} for ${this.nameOf(draft)}, who has ${seen.numbers} from line ${seen.line}`;
      this.blameMissingName(entry, clash);
    }
  }

  skip(line: Line, resembles: Field | undefined): void {
    const resemblesName = resembles === NAME;
    const holdsSuspicion = this.suspect?.resemblesName && !this.suspect.reported;
    if (resemblesName || !holdsSuspicion)
      this.suspect = { number: line.number, text: line.text, resemblesName, reported: false };
  }

  /** A spreadsheet's last row may add up the others, and would make a fearsome competitor. */
  isTotal(name: string, pow: number): boolean {
    const sum = this.drafts.reduce((total, { competitor }) => total + competitor.pow, 0);
    return this.drafts.length > 1 && /^((grand )?totals?|sum):?$/i.test(name) && pow === sum;
  }

  /** The competitors, each with a name of their own and the line that opened them. */
  finish(): { competitor: Competitor; line: number }[] {
    if (!this.full) this.close();
    this.numberNamesakes();
    return this.drafts;
  }

  private open(line: number): void {
    this.close();
    this.suspect = undefined;
    if (this.drafts.length === MAX_COMPETITORS) {
      this.full = true;
      const message = `The file is over the limit of ${MAX_COMPETITORS} competitors. Remove this one and all after it.`;
      return this.findings.problem(line, message);
    }
    const spells = { attacks: [], heals: [], environmentals: [], wimpyChances: [] };
    this.drafts.push({
      competitor: { name: '', pow: 0, def: 0, hp: DEFAULT_HP, ...spells },
      line,
      seen: new Map(),
    });
  }

  private close(): void {
    const draft = this.drafts.at(-1);
    if (!draft) return;
    for (const field of FIELDS) {
      if (!field.required || draft.seen.has(field)) continue;
      this.findings.problem(
        draft.line,
        `${this.nameOf(draft)} has no ${field.key}. Add it, like ${exampleLine(field)}.`,
      );
    }
  }

  private blameMissingName({ field, line, value }: Entry, fault: string): void {
    const { suspect } = this;
    const found = `${quote(`${field.key}: ${value}`)} ${fault}`;
    if (!suspect) return this.findings.problem(line, `${found}. Remove it, or add a Name line above it.`);

    if (!suspect.reported) {
      const mend = `If it opens a competitor, write it like ${exampleLine(NAME)}.`;
      this.findings.problem(suspect.number, `${quote(suspect.text)} is not a Name line. ${mend}`);
      suspect.reported = true;
    }
    this.findings.problem(line, `${found}. Remove it, or make line ${suspect.number} a Name line.`);
  }

  private nameOf({ competitor, line }: Draft): string {
    return competitor.name || `The competitor on line ${line}`;
  }

  private numberNamesakes(): void {
    const key = (name: string): string => name.normalize('NFC');
    const taken = new Set(this.drafts.map(({ competitor }) => key(competitor.name)));
    const used = new Set<string>();
    for (const { competitor, line } of this.drafts) {
      const { name } = competitor;
      if (name !== '' && used.has(key(name))) {
        let number = 2;
        while (taken.has(key(`${name} (${number})`))) number++;
        competitor.name = `${name} (${number})`;
        taken.add(key(competitor.name));
        this.findings.note(
          'shared names',
          line,
          `Another competitor is called ${name}, so this one is ${competitor.name}.`,
        );
      }
      used.add(key(name));
    }
  }
}
