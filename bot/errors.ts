import { StoreUnavailableError } from '../functions/store/store.js';

/** Something did not answer. Trying again later can work. */
abstract class Outage extends Error {
  override readonly name = 'Outage';

  constructor(what: string, cause: unknown) {
    super(`${what}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

export class DiscordOutage extends Outage {}

export class FunctionsOutage extends Outage {}

export function isOutage(error: unknown): boolean {
  return error instanceof Outage || error instanceof StoreUnavailableError;
}

/** Discord said no, and would say so again. */
export class Denied extends Error {
  override readonly name = 'Denied';

  constructor(
    message: string,
    readonly code: number | string,
  ) {
    super(message);
  }
}

export class ResultGone extends Error {
  override readonly name = 'ResultGone';
}

/** Another process with this token has answered the interaction, and so is the one to act on it. */
export class AnsweredElsewhere extends Error {
  override readonly name = 'AnsweredElsewhere';
}

/** The bot cannot run. The message is the one line that its operator gets. */
export class CannotRun extends Error {
  override readonly name = 'CannotRun';
}

/** A command that cannot be done. The message, in Discord's markdown, is the reply. */
export class Declined extends Error {
  override readonly name = 'Declined';
}

export function apology(id: string): string {
  return `Something went wrong on my side. If it happens again, give whoever runs this bot the id \`${id}\`.`;
}

/** For `catch`, where work goes on without whatever Discord refused. */
export function unlessDenied(error: unknown): undefined {
  if (!(error instanceof Denied)) throw error;
}
