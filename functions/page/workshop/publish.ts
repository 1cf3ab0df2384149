// Only the page that `npm start` serves sends a game anywhere. The public workshop's policy forbids any request.
import type { Created } from '../../../core/api/answers.js';
import type { GameRecord } from '../../../core/api/record.js';
import type { GameRequest } from './play-form.js';

export type Published = Pick<Created, 'url' | 'files'> | { failure: string };

const NOT_REACHED = 'Spellbrawl could not be reached. Run npm start again, and then reload this page.';

/** Asks the run function to play and store the same game. The request's key makes a repeat, as after a reload, store nothing more. */
export async function publish(
  { text, seed, format, rules, key }: GameRequest,
  game: GameRecord['game'],
): Promise<Published> {
  const isBattle = game === 'battle';
  const body = new FormData();
  body.set(isBattle ? 'roster' : 'characters', new File([text], isBattle ? 'roster.txt' : 'characters.txt'));
  body.set('seed', seed);
  if (isBattle) body.set('format', format);
  else if (rules) body.set('rules', rules);
  try {
    const response = await fetch(isBattle ? '/battles' : '/sessions', {
      method: 'POST',
      body,
      headers: { 'idempotency-key': key },
    });
    const answer: unknown = await response.json();
    if (response.ok) return answer as Created;
    const { title, detail = '' } = answer as { title: string; detail?: string };
    return { failure: `${title}. ${detail}` };
  } catch {
    return { failure: NOT_REACHED };
  }
}
