import type { RulesetName } from '../dnd/ruleset.js';
import type { Note, Problem } from '../text/problems.js';
import type { AnyOdds } from './odds.js';

/** The answer of `POST /battles` and `POST /sessions`. */
export interface Created {
  id: string;
  url: string;
  files: Record<string, string>;
  seed: string | null;
  /** For a session. */
  rules?: RulesetName;
  notes: Note[];
}

/** On the run function. A GET answers `{ url }`, the base of result links. */
export const PUBLIC_URL_ROUTE = '/public-url';

/** The title of a 404 for a result, as against one for a route. */
export const NO_SUCH_RESULT = 'No such result';

/** The answer of `POST /odds`. */
export type OddsAnswer = AnyOdds & { notes: Note[] };

/** RFC 9457's problem details, as every error is sent. */
export interface ProblemDetails {
  title: string;
  status: number;
  detail?: string;
  problems: Problem[];
  notes?: Note[];
}

/** Pure functions that an app may be given in another form, such as calls to a worker thread. */
export type Offloadable<T> = {
  [Name in keyof T]: T[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Awaited<Result> | Promise<Awaited<Result>>
    : never;
};
