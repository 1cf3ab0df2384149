export const EXIT = { done: 0, refused: 1, usage: 2, interrupted: 130 } as const;

/** Ends the command with one message on standard error. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: number = EXIT.refused,
  ) {
    super(message);
  }
}
