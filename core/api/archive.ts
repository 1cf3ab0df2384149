// all.zip: a result's files and logs in one download.
import { deflateSync, strToU8, Zip, ZipDeflate } from 'fflate';
import { count, listInWords } from '../text/words.js';
import { narrateBattleAt } from '../wizards/tournament/narrate.js';
import type { Tournament } from '../wizards/tournament/tournament.js';
import { logFileName } from './battle-logs.js';

/** Logs are derived, and deriving more than this would keep someone waiting. */
const MAX_LOG_BYTES = 30e6;
/** For a file's two headers. */
const BYTES_FOR_AN_ENTRY = 200;
const BYTES_FOR_THE_NOTE = 1000;
const NOTE_FILE = 'left-out.txt';

class Archive {
  private readonly chunks: Uint8Array[] = [];
  private readonly zip = new Zip((_, chunk) => this.keep(chunk));
  private size = 0;

  constructor(private readonly maxBytes: number) {}

  /** False if there is no room for it. */
  addIfItFits(name: string, bytes: Uint8Array): boolean {
    const room = this.maxBytes - BYTES_FOR_THE_NOTE - BYTES_FOR_AN_ENTRY - this.size;
    const fits = 2 * bytes.length < room || deflateSync(bytes).length < room;
    if (fits) this.add(name, bytes);
    return fits;
  }

  add(name: string, bytes: Uint8Array): void {
    const file = new ZipDeflate(name);
    this.zip.add(file);
    file.push(bytes, true);
    this.size += BYTES_FOR_AN_ENTRY;
  }

  end(): Uint8Array<ArrayBuffer> {
    this.zip.end();
    const whole = new Uint8Array(this.chunks.reduce((length, chunk) => length + chunk.length, 0));
    let at = 0;
    for (const chunk of this.chunks) {
      whole.set(chunk, at);
      at += chunk.length;
    }
    return whole;
  }

  private keep(chunk: Uint8Array): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
  }
}

/** Returns how many logs there was room for. */
function addLogs(archive: Archive, tournament: Tournament): number {
  let bytes = 0;
  for (const index of tournament.battles.keys()) {
    const log = strToU8(narrateBattleAt(tournament, index).join(''));
    bytes += log.length;
    if (bytes > MAX_LOG_BYTES || !archive.addIfItFits(logFileName({ battle: index + 1, part: 1 }), log))
      return index;
  }
  return tournament.battles.length;
}

/** A file with no bytes, and whatever does not fit, is left out, and named in a note. */
export function zipOf(
  files: Record<string, Uint8Array | undefined>,
  tournament: Tournament | undefined,
  maxBytes = Infinity,
): Uint8Array<ArrayBuffer> {
  const archive = new Archive(maxBytes);
  const leftOut = Object.entries(files).flatMap(([name, bytes]) =>
    bytes && archive.addIfItFits(name, bytes) ? [] : name,
  );
  const battles = tournament?.battles.length ?? 0;
  const added = tournament ? addLogs(archive, tournament) : 0;
  if (added < battles)
    leftOut.push(`${count(battles - added, 'log')}, from ${logFileName({ battle: added + 1, part: 1 })} on`);
  if (leftOut.length > 0) {
    const note = `This archive had no room for ${listInWords(leftOut)}.\nThe result's page has each file by itself.\n`;
    archive.add(NOTE_FILE, strToU8(note));
  }
  return archive.end();
}
