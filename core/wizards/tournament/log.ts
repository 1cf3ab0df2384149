import { battleTitles } from './bracket.js';
import { narrateBattleAt } from './narrate.js';
import { hasBracket, type Tournament } from './tournament.js';

/** The plain log, derived lazily, in one piece of text a round. */
export function* narrateTournament(tournament: Tournament): Generator<string> {
  const titles = hasBracket(tournament) ? battleTitles(tournament) : [];
  for (const index of tournament.battles.keys()) {
    const pieces = narrateBattleAt(tournament, index);
    if (titles[index]) pieces[0] = `${titles[index]}\n${pieces[0]}`;
    if (index > 0) pieces[0] = `\n${pieces[0]}`;
    yield* pieces;
  }
}
