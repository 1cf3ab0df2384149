import type { SortOrder } from '../../core/party/alive.js';
import type { Reading } from '../../core/problems.js';
import { odds } from '../../core/result/odds.js';
import { type PlayOptions, playSession, playTournament } from '../../core/result/play.js';
import type { SessionFiles } from '../../core/result/read.js';
import type { GameRecord } from '../../core/result/record.js';
import type { InputFile } from '../../core/text/decode.js';
import { type ResultFile, resultFiles } from '../result-files.js';

/** A result, ready to be stored. */
export interface Played {
  seed: string | null;
  files: ResultFile[];
  record: Uint8Array;
}

function toFiles(reading: Reading<GameRecord>, uploads: (InputFile | undefined)[]): Reading<Played> {
  if (!reading.ok) return reading;
  const record = reading.value;
  const files = resultFiles(
    record,
    uploads.flatMap((upload) => (upload ? [upload.bytes] : [])),
  );
  return {
    ...reading,
    value: { seed: record.seed, files, record: new TextEncoder().encode(JSON.stringify(record)) },
  };
}

/** All the computing that the run function does. */
export const runJobs = {
  runBattle: (roster: InputFile, options: PlayOptions): Reading<Played> =>
    toFiles(playTournament(roster, options), [roster]),
  runSession: (files: SessionFiles, options: PlayOptions & { sort: SortOrder }): Reading<Played> =>
    toFiles(playSession(files, options), [files.characters, files.session]),
  runOdds: (roster: InputFile, strict: boolean): ReturnType<typeof odds> => odds(roster, { strict }),
};
