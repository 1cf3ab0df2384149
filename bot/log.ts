import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

/** Only these fields: Discord's errors also carry the request, whose URL can hold an interaction's token. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const expected = [
    'Outage',
    'StoreUnavailableError',
    'Denied',
    'ResultGone',
    'NewerVersionError',
    'DamagedDocumentError',
  ].includes(error.name);
  return { type: error.name, message: error.message, stack: expected ? undefined : error.stack };
}

interface Entry {
  time: string;
  level: string;
  msg: string;
  playback?: string;
  err?: { message: string; stack?: string };
}

function forPeople(json: string): string {
  const { time, level, msg, playback, err } = JSON.parse(json) as Entry;
  const parts = [
    time.slice(11, 19),
    level === 'info' ? '' : `${level}:`,
    msg,
    playback && `[${playback}]`,
    err?.stack ?? err?.message,
  ];
  return `${parts.filter(Boolean).join(' ')}\n`;
}

/** JSON lines, or plain ones on a terminal. */
export function createLogger(token: string, output: DestinationStream & { isTTY?: boolean }): Logger {
  return pino(
    {
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      // A token too short to be real would blot out ordinary words.
      hooks: { streamWrite: (line) => (token.length < 8 ? line : line.replaceAll(token, '[token]')) },
    },
    { write: (line) => output.write(output.isTTY ? forPeople(line) : line) },
  );
}
