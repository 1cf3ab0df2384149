import { zipOf } from '../../core/api/archive.js';
import { battleLog, type LogPart } from '../../core/api/battle-logs.js';
import { openRecord } from '../../core/api/record.js';
import { fileNamesOf, type ResultFiles } from '../../core/api/result-files.js';
import { renderPage } from '../page/render.js';

/** Lambda answers with at most 6 MiB, and base64 makes four bytes of three. */
export const MAX_ANSWER_BYTES = 4_400_000;

/** All the computing that the results function does. `record` is the text of record.json. */
export const resultJobs = {
  /** Undefined if one of the result's files is missing, as while it is being deleted. */
  resultPage: (
    record: string,
    place: { id: string; url: string },
    files: ResultFiles,
  ): string | undefined => {
    const opened = openRecord(record);
    const isWhole = fileNamesOf(opened).every((name) => files[name]);
    return isWhole ? renderPage(opened, files, { ...place, maxBytes: MAX_ANSWER_BYTES }) : undefined;
  },
  resultArchive: (record: string, files: ResultFiles): Uint8Array<ArrayBuffer> | undefined => {
    const opened = openRecord(record);
    const names = fileNamesOf(opened);
    if (!names.every((name) => files[name])) return undefined;
    const inOrder = Object.fromEntries(names.map((name) => [name, files[name]]));
    return zipOf(inOrder, opened.game === 'battle' ? opened : undefined, MAX_ANSWER_BYTES);
  },
  resultLog: (record: string, part: LogPart): string | undefined => {
    const opened = openRecord(record);
    return opened.game === 'battle' ? battleLog(opened, part, MAX_ANSWER_BYTES) : undefined;
  },
};
