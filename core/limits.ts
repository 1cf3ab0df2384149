export const MAX_FILE_BYTES = 2 * 1024 * 1024;
export const MAX_COMPETITORS = 100;
export const MAX_LINES_PER_FIELD = 16;
export const MAX_BATTLE_ROUNDS = 10_000;
export const MAX_TOURNAMENT_ROUNDS = 2_000_000;
export const MAX_MOVES = 1_000;
export const MAX_CHARACTERS = 1_000;
/** In one move's damage. */
export const MAX_DICE = 100;
export const MAX_ATTACKS = 20_000;
export const MAX_ATTACKS_IN_TURN = 10;
/** In code points, for a name, class, spell, move or seed. */
export const MAX_TEXT_LENGTH = 100;
export const MAX_NUMBER = 1_000_000;
