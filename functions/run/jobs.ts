import { type AnyOdds, type AnyOddsOptions, oddsWithin } from '../../core/api/odds.js';
import { playSession, playTournament, type SessionOptions } from '../../core/api/play.js';
import type { SessionFiles } from '../../core/api/read.js';
import type { GameRecord } from '../../core/api/record.js';
import { resultFiles, type ResultFiles, sessionUploads } from '../../core/api/result-files.js';
import type { TournamentOptions } from '../../core/api/rosters.js';
import { rulesetNameOf } from '../../core/api/rulesets.js';
import type { RulesetName } from '../../core/dnd/ruleset.js';
import type { InputFile } from '../../core/text/decode.js';
import type { Reading } from '../../core/text/problems.js';

/** A result, ready to be stored. */
export interface Played {
  seed: string | null;
  rules?: RulesetName;
  files: ResultFiles;
  record: Uint8Array;
}

function toFiles(reading: Reading<GameRecord>, uploads: ResultFiles): Reading<Played> {
  if (!reading.ok) return reading;
  const record = reading.value;
  const files = resultFiles(record, uploads);
  return {
    ...reading,
    value: {
      seed: record.seed,
      ...(record.game === 'session' && { rules: rulesetNameOf(record.party) }),
      files,
      record: new TextEncoder().encode(JSON.stringify(record)),
    },
  };
}

/** All the computing that the run function does. */
export const runJobs = {
  runBattle: (roster: InputFile, options: TournamentOptions): Reading<Played> =>
    toFiles(playTournament(roster, options), { 'roster.txt': roster.bytes }),
  runSession: (files: SessionFiles, options: SessionOptions): Reading<Played> =>
    toFiles(playSession(files, options), sessionUploads(files)),
  runOdds: (file: InputFile, options: AnyOddsOptions): Reading<AnyOdds> => oddsWithin(file, options),
};
