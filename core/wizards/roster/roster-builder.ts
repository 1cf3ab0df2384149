import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { MAX_COMPETITORS, MAX_LINES_PER_FIELD } from '../../limits.js';
import type { Line } from '../../text/decode.js';
import type { Findings } from '../../text/problems.js';
import { quote, visiblePart } from '../../text/words.js';
import { fairFaults } from './fair-ranges.js';
import { type Entry, readValue } from './field-value.js';
import { exampleLine, type Field, FIELD_OF, FIELDS, NAME } from './fields.js';

/** A competitor, and where the file has it. */
export interface PlacedCompetitor {
  competitor: Competitor;
  /** That of its name. */
  line: number;
  /** The line of each entry that it has. */
  entries: Pick<Entry, 'field' | 'line'>[];
}

interface Entrant extends PlacedCompetitor {
  /** The first line of each field, how many there were, and the first value that could be read. */
  seen: Map<Field, { line: number; times: number; numbers?: string }>;
}

/** Gathers entries into competitors, and checks all that spans more than one entry. */
export class RosterBuilder {
  private readonly entrants: Entrant[] = [];
  /** The skipped line most likely to be a misspelled Name line. */
  private suspect: (Line & { resemblesName: boolean; reported: boolean }) | undefined;
  /** Set past the limit on competitors, when there is no use in reading on. */
  full = false;

  constructor(
    readonly strict: boolean,
    readonly findings: Findings,
    private readonly fair = false,
  ) {}

  /** `unreadable` marks an entry that has its problem already, so that it is not also reported as missing. */
  add(entry: Entry, unreadable = false): void {
    const { field, line } = entry;
    if (field === NAME) this.open(line);
    if (this.full) return;
    if (field.isDecoration && !/^\d{1,6}$/.test(entry.value.trim())) return this.skipDecoration(entry);

    const value = unreadable ? undefined : readValue(entry, this.strict, this.findings);
    const entrant = this.entrants.at(-1);
    if (!entrant) return this.blameMissingName(entry, 'stands before the first Name line');

    const seen = entrant.seen.get(field) ?? { line, times: 0 };
    entrant.seen.set(field, seen);
    seen.times++;
    if (field.repeats && seen.times > MAX_LINES_PER_FIELD) {
      if (seen.times > MAX_LINES_PER_FIELD + 1) return;
      const limit = `the limit of ${MAX_LINES_PER_FIELD} ${field.key} lines`;
      return this.findings.problem(line, `${this.nameOf(entrant)} is over ${limit}. Remove some.`);
    }
    if (!value) return;
    entrant.entries.push({ field, line });
    if (this.fair)
      for (const fault of fairFaults(entry, value, seen.times)) this.findings.problem(line, fault);
    if (this.fair && field === FIELD_OF.hp)
      this.findings.note('HP lines', line, `HP ${value.numbers[0]} was replaced by the fair hit points.`);

    seen.numbers ??= value.numbers.join();
    if (field.repeats || seen.numbers === value.numbers.join()) {
      field.apply(entrant.competitor, value.numbers, value.text);
    } else {
      const clash = `is a second ${field.key} for ${this.nameOf(entrant)}, who has ${seen.numbers} from line ${seen.line}`;
      this.blameMissingName(entry, clash);
    }
  }

  skip(line: Line, resembles: Field | undefined): void {
    const resemblesName = resembles === NAME;
    const holdsSuspicion = this.suspect?.resemblesName && !this.suspect.reported;
    if (resemblesName || !holdsSuspicion)
      this.suspect = { number: line.number, text: line.text, resemblesName, reported: false };
  }

  /** The end of a sentence about a skipped Name line. */
  whoGetsNextLines(): string {
    const name = this.entrants.at(-1)?.competitor.name;
    return name ? `, so the lines after it go to ${name}` : '';
  }

  /** The competitors, each with a name of their own and the line that opened them. */
  finish(): PlacedCompetitor[] {
    if (!this.full) this.close();
    this.numberNamesakes();
    return this.entrants;
  }

  private skipDecoration({ field, line, value }: Entry): void {
    const message = `${field.key} ${quote(value)} was skipped. It takes a whole number, like ${exampleLine(field)}.`;
    this.findings.note(`${field.key} values that are no number`, line, message);
  }

  private open(line: number): void {
    this.close();
    this.suspect = undefined;
    if (this.entrants.length === MAX_COMPETITORS) {
      this.full = true;
      const message = `The file is over the limit of ${MAX_COMPETITORS} competitors. Remove this one and all after it.`;
      return this.findings.problem(line, message);
    }
    this.entrants.push({ competitor: blankCompetitor(), line, entries: [], seen: new Map() });
  }

  private close(): void {
    const entrant = this.entrants.at(-1);
    if (!entrant) return;
    for (const field of FIELDS) {
      if (!field.required || entrant.seen.has(field)) continue;
      this.findings.problem(
        entrant.line,
        `${this.nameOf(entrant)} has no ${field.key}. Add it, like ${exampleLine(field)}.`,
      );
    }
  }

  private blameMissingName({ field, line, value }: Entry, fault: string): void {
    const { suspect } = this;
    const found = `${quote(`${field.key}: ${value}`)} ${fault}`;
    if (!suspect) return this.findings.problem(line, `${found}. Remove it, or add a Name line above it.`);

    if (!suspect.reported) {
      const fix = `If it opens a competitor, write it like ${exampleLine(NAME)}.`;
      this.findings.problem(suspect.number, `${quote(suspect.text)} is not a Name line. ${fix}`);
      suspect.reported = true;
    }
    this.findings.problem(line, `${found}. Remove it, or make line ${suspect.number} a Name line.`);
  }

  private nameOf({ competitor, line }: Entrant): string {
    return competitor.name || `The competitor on line ${line}`;
  }

  private numberNamesakes(): void {
    const key = (name: string): string => visiblePart(name).normalize('NFC');
    const taken = new Set(this.entrants.map(({ competitor }) => key(competitor.name)));
    const used = new Set<string>();
    for (const { competitor, line } of this.entrants) {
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
