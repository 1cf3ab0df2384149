import { expect, test, vi } from 'vitest';
import { botJobs } from '../../bot/games/jobs.js';
import { TournamentGame } from '../../bot/games/tournament/tournament-game.js';
import { arrivedAt } from '../../bot/playback/drafts.js';
import { Rehearsal } from '../../bot/playback/rehearsal.js';
import { playTournament } from '../../core/index.js';
import { projectFile } from '../support/files.js';
import { valueOf } from '../support/rosters.js';

test('a round that was written early is the one that would be written now, and is used for no other step', async () => {
  const record = valueOf(playTournament(projectFile('examples/giant-killer.txt'), { seed: 'early' }));
  const game = new TournamentGame(record, {
    jobs: { ...botJobs(), battlePicture: () => new Uint8Array(1) },
    logError: expect.unreachable,
  });
  await game.rounds.prepare(0);
  const [first, second, third] = [0, 1, 2].map((round) => ({ at: 'round', chapter: 0, round }));
  const shown = { cursor: first, messageId: '1', autoplayLeft: 0 };
  const rehearsal = new Rehearsal();
  rehearsal.writeAfter(shown, game);
  const written = vi.spyOn(game.rounds, 'step');

  const steps = [
    [second, shown],
    [third, shown],
    [second, { ...shown, autoplayLeft: 1 }],
  ];
  const messagesBy = (writer) =>
    steps.map(([cursor, before]) => writer().messageFor(game, arrivedAt(cursor, before, game), before));
  const messages = messagesBy(() => rehearsal);

  expect(written).toHaveBeenCalledTimes(2);
  expect(messages).toEqual(messagesBy(() => new Rehearsal()));
  expect(messages[2].content).toContain('Autoplay has paused');
});
