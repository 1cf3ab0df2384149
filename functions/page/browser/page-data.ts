/** What the page hands to its script. */
export interface PageData<Record> {
  record: Record;
  /** Where this result's files are, relative to the page. Null for a page that no server hosts. */
  filesAt: string | null;
}
