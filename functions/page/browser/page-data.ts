import type { GameRecord } from '../../../core/api/record.js';

/** What the page hands to its script. */
export interface PageData {
  record: GameRecord;
  /** Where this result's files are, relative to the page. Null for a page that no server hosts. */
  filesAt: string | null;
}
