import { cleanText, count, quote } from './words.js';

/** Why a file is refused. `line` is null when the whole file, or no file, is at fault. */
export interface Problem {
  file: string;
  line: number | null;
  message: string;
}

/** Something worth knowing about a file. It never stops a run. */
export type Note = Problem;

export interface Refusal {
  ok: false;
  problems: Problem[];
  notes: Note[];
}

export type Reading<T> = { ok: true; value: T; notes: Note[] } | Refusal;

const MAX_LISTED_PROBLEMS = 100;
const EXCUSE = 'It was read all the same.';

/** A function puts off costly wording, such as a search for the nearest name, until it will be shown. */
type Wording = string | (() => string);

interface FoldedNote {
  line: number | null;
  message: string;
  times: number;
  /** It says that something was read, which is untrue of a refused file. */
  isExcuse: boolean;
}

const word = (message: Wording): string => (typeof message === 'string' ? message : message());
const byLine = (a: Problem, b: Problem): number => (a.line ?? 0) - (b.line ?? 0);

export function refusal(file: string, message: string, line: number | null = null): Refusal {
  return { ok: false, problems: [{ file: cleanText(file), line, message }], notes: [] };
}

/** Gathers one file's problems and notes, in bounded memory. */
export class Findings {
  private readonly file: string;
  private readonly problems: Problem[] = [];
  private readonly notes = new Map<string, FoldedNote>();
  private unlisted = 0;

  constructor(file: string) {
    this.file = cleanText(file);
  }

  copy(): Findings {
    const copy = new Findings(this.file);
    copy.problems.push(...this.problems);
    copy.unlisted = this.unlisted;
    for (const [kind, note] of this.notes) copy.notes.set(kind, { ...note });
    return copy;
  }

  get refused(): boolean {
    return this.problems.length > 0;
  }

  /** Returns undefined, so that a reader can give up with `return findings.problem(…)`. */
  problem(line: number | null, message: Wording): undefined {
    if (this.problems.length === MAX_LISTED_PROBLEMS) this.unlisted++;
    else this.problems.push({ file: this.file, line, message: word(message) });
  }

  /** Notes of one `kind` fold into the first. The kind is a plural, as in "fields in another letter case". */
  note(kind: string, line: number | null, message: Wording, { isExcuse = false } = {}): void {
    const earlier = this.notes.get(kind);
    if (earlier) earlier.times++;
    else this.notes.set(kind, { line, message: word(message), times: 1, isExcuse });
  }

  /** For a line that was read without what chat or a phone added to it. */
  noteDressing({ number, text }: { number: number; text: string }, plain: string): void {
    this.note(
      'lines with marks from chat or a phone',
      number,
      () => `${quote(text)} was taken as ${quote(plain)}.`,
    );
  }

  /** A note that something odd was read anyway. A refusal leaves it out, since then nothing was read. */
  excuse(kind: string, line: number, oddity: () => string): void {
    this.note(kind, line, () => `${oddity()} ${EXCUSE}`, { isExcuse: true });
  }

  refusal(): Refusal {
    const problems = this.problems.toSorted(byLine);
    if (this.unlisted > 0) {
      const message = `And ${count(this.unlisted, 'more problem')}. Fix these first, then try again.`;
      problems.push({ file: this.file, line: null, message });
    }
    return {
      ok: false,
      problems,
      notes: this.foldedNotes({ withExcuses: false }),
    };
  }

  conclude<T>(value: T): Reading<T> {
    return this.refused
      ? this.refusal()
      : { ok: true, value, notes: this.foldedNotes({ withExcuses: true }) };
  }

  private foldedNotes({ withExcuses }: { withExcuses: boolean }): Note[] {
    return [...this.notes]
      .filter(([, { isExcuse }]) => withExcuses || !isExcuse)
      .map(([kind, { line, message, times }]) => ({
        file: this.file,
        line,
        message: times === 1 ? message : `${times} ${kind}, first on line ${line}: ${message}`,
      }))
      .sort(byLine);
  }
}

/** `file:line: message`, as compilers print it. */
export function writeProblem({ file, line, message }: Problem): string {
  return line === null ? `${file}: ${message}` : `${file}:${line}: ${message}`;
}
