import type { SortOrder } from '../dnd/alive.js';
import type { RulesetName, Targeting } from '../dnd/ruleset.js';
import type { InputFile } from '../text/decode.js';
import type { Reading } from '../text/problems.js';
import { explainNoRoster } from './file-kind.js';
import { readSession, type SessionFiles } from './read.js';
import { readChoice, readSeed } from './read-options.js';
import type { SessionRecord, TournamentRecord } from './record.js';
import { type PlayOptions, playRoster, type TournamentOptions } from './rosters.js';
import { RULES_VERSION } from './rules-version.js';
import { rulesetOf } from './rulesets.js';

export interface SessionOptions extends PlayOptions {
  sort?: SortOrder;
  rules?: RulesetName;
  targets?: Targeting;
}

export function playTournament(file: InputFile, options: TournamentOptions): Reading<TournamentRecord> {
  return explainNoRoster(playRoster(file, options), file);
}

/** Reads a party's files and plays the session silently. Without a session file, it is rolled from the seed. */
export function playSession(files: SessionFiles, options: SessionOptions): Reading<SessionRecord> {
  const { strict = false, sort = 'file', rules } = options;
  const targets = readChoice('targets', options.targets);
  if (!targets.ok) return targets;
  const input = readSession(files, { strict, rules });
  if (!input.ok) return input;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const request = { fileName: files.characters.name, seed: seed.value, strict, sort, targets: targets.value };
  const outcome = rulesetOf(input.value.party).play(input.value, request);
  if (!outcome.ok) return outcome;
  const { recordVersion, played } = outcome.value;
  return {
    ok: true,
    value: { format: recordVersion, rules: RULES_VERSION, game: 'session', ...played },
    notes: [...input.notes, ...outcome.notes],
  };
}
