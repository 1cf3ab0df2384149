import { openRecord } from '../../core/result/record.js';
import { renderPage } from '../page/render.js';
import type { ResultFile } from '../result-files.js';
import { battleLog, type LogPart } from './logs.js';

/** Lambda answers with at most 6 MiB, and base64 makes four bytes of three. */
export const MAX_ANSWER_BYTES = 4_400_000;

/** All the computing that the results function does. `record` is the text of record.json. */
export const resultJobs = {
  resultPage: (record: string, id: string, files: ResultFile[]): string =>
    renderPage(openRecord(record), files, { id, maxBytes: MAX_ANSWER_BYTES }),
  resultLog: (record: string, part: LogPart): string | undefined => {
    const opened = openRecord(record);
    return opened.game === 'battle' ? battleLog(opened, part, MAX_ANSWER_BYTES) : undefined;
  },
};
