import { battleLog, type LogPart } from '../../core/api/battle-logs.js';
import { openRecord } from '../../core/api/record.js';
import { fileNamesOf, type ResultFiles } from '../../core/api/result-files.js';
import { renderPage } from '../page/render.js';

/** Lambda answers with at most 6 MiB, and base64 makes four bytes of three. */
export const MAX_ANSWER_BYTES = 4_400_000;

/** All the computing that the results function does. `record` is the text of record.json. */
export const resultJobs = {
  /** Undefined if one of the result's files is missing, as while it is being deleted. */
  resultPage: (record: string, id: string, files: ResultFiles): string | undefined => {
    const opened = openRecord(record);
    const isWhole = fileNamesOf(opened).every((name) => files[name]);
    return isWhole ? renderPage(opened, files, { id, maxBytes: MAX_ANSWER_BYTES }) : undefined;
  },
  resultLog: (record: string, part: LogPart): string | undefined => {
    const opened = openRecord(record);
    return opened.game === 'battle' ? battleLog(opened, part, MAX_ANSWER_BYTES) : undefined;
  },
};
