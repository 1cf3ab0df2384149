import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SessionRecord, TournamentRecord } from '../../../core/api/record.js';
import { replayParty } from '../../../core/api/rulesets.js';
import { withCommas } from '../../../core/text/words.js';
import { battleTitles } from '../../../core/wizards/tournament/bracket.js';
import { pairingAt, replayBattle } from '../../../core/wizards/tournament/tournament.js';
import { Page } from '../browser/context.js';
import { withMarks } from '../browser/names.js';
import { battleLines, partyRoundLines, type RoundLine, RoundLines } from '../browser/round-lines.js';
import { DuelStage, PartyStage } from '../browser/stage.js';
import { paintsByTeam } from '../browser/team-looks.js';
import { Ending, type EndingProps } from './ending.js';
import { useTabState } from './use-tab-state.js';

// A game, a round at a time. Unlike the result page it shows no count of rounds, chart or later pairing, since those give the result away.

/** One battle of a tournament, or a party's whole fight. */
interface Chapter {
  title: string;
  rounds: number;
  stageAt: (round: number) => JSX.Element;
  linesAt: (round: number) => RoundLine[];
}

interface Playable {
  names: string[];
  chapters: number;
  chapterAt: (index: number) => Chapter;
}

function playableTournament(record: TournamentRecord): Playable {
  const marked = { ...record, competitors: withMarks(record.competitors) };
  const titles = battleTitles(record);
  return {
    names: record.competitors.map(({ name }) => name),
    chapters: record.battles.length,
    chapterAt(index) {
      const replay = replayBattle(marked, index);
      const battle = record.battles[index];
      const wizards = pairingAt(record.competitors, battle);
      return {
        title: titles[index],
        rounds: replay.rounds.length,
        stageAt: (round) => <DuelStage {...{ replay, wizards, round }} positions={[battle.a, battle.b]} />,
        linesAt: battleLines(marked, index, replay),
      };
    },
  };
}

function playableSession(record: SessionRecord): Playable {
  const party = replayParty(record, withMarks);
  // Without teams the result page colours the survivors, which here would give them away.
  const paints = paintsByTeam(party.characters) ?? party.characters.map((_, position) => position);
  return {
    names: record.party.characters.map(({ name }) => name),
    chapters: 1,
    chapterAt: () => ({
      title: 'The fight',
      rounds: party.rounds.length,
      stageAt: (round) => <PartyStage {...{ party, paints, round }} />,
      linesAt: (round) => partyRoundLines(party, round),
    }),
  };
}

export function Playthrough({ gameKey, ...ending }: EndingProps & { gameKey: string }): JSX.Element {
  const { record } = ending;
  const game = useMemo(
    () => (record.game === 'battle' ? playableTournament(record) : playableSession(record)),
    [record],
  );
  const tools = useMemo(() => ({ names: game.names }), [game]);
  const start = { gameKey, index: 0, round: 0 };
  const [reached, setReached] = useTabState('round', start);
  const { index, round } = reached.gameKey === gameKey ? reached : start;
  const moveTo = (place: { index: number; round: number }): void => setReached({ gameKey, ...place });
  const isOver = index === game.chapters;
  const chapter = useMemo(() => (isOver ? undefined : game.chapterAt(index)), [game, index]);
  const node = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    node.current?.querySelector<HTMLElement>('[data-focus]')?.focus({ preventScroll: true });
    node.current?.scrollIntoView({ block: isOver ? 'nearest' : 'start' });
  }, [isOver]);

  const goOn = (rounds: number): void =>
    moveTo(round < (chapter?.rounds ?? 0) ? { index, round: rounds } : { index: index + 1, round: 0 });
  return (
    <Page.Provider value={tools}>
      <div ref={node} class="playthrough">
        {chapter ? (
          <>
            <div class="controls">
              <button
                type="button"
                class="main"
                data-focus
                aria-label="▶️ Next round"
                onClick={() => goOn(round + 1)}
              >
                ▶️
              </button>
              {game.chapters > 1 && (
                <button type="button" onClick={() => goOn(chapter.rounds)}>
                  Skip battle
                </button>
              )}
              <button type="button" onClick={() => moveTo({ index: game.chapters, round: 0 })}>
                Finish
              </button>
            </div>
            {chapter.stageAt(round)}
            <div class="now" aria-live="polite">
              <h3>
                {chapter.title}: {round === 0 ? 'the start' : `Round ${withCommas(round)}`}
              </h3>
              <RoundLines lines={chapter.linesAt(round)} first={40} />
            </div>
          </>
        ) : (
          <Ending {...ending} />
        )}
      </div>
    </Page.Provider>
  );
}
