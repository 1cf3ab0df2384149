import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { SUMMARY_FILE } from '../../../core/api/file-names.js';
import type { GameRecord, SessionRecord, TournamentRecord } from '../../../core/api/record.js';
import { replayParty } from '../../../core/api/rulesets.js';
import { summarise } from '../../../core/api/summarise.js';
import { withCommas } from '../../../core/text/words.js';
import { battleTitles } from '../../../core/wizards/tournament/bracket.js';
import { narrateChampions } from '../../../core/wizards/tournament/narrate.js';
import { pairingAt, replayBattle } from '../../../core/wizards/tournament/tournament.js';
import { Page } from '../browser/context.js';
import { Sentence, withMarks } from '../browser/names.js';
import { SaveFile } from '../browser/own-view.js';
import { battleLines, partyRoundLines, type RoundLine, RoundLines } from '../browser/round-lines.js';
import { DuelStage, PartyStage } from '../browser/stage.js';
import { paintsByTeam } from '../browser/team-looks.js';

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
  /** With marks for names. */
  verdict: string;
}

function playableTournament(record: TournamentRecord): Playable {
  const marked = { ...record, competitors: withMarks(record.competitors) };
  const titles = battleTitles(record);
  return {
    names: record.competitors.map(({ name }) => name),
    chapters: record.battles.length,
    verdict: `🏆 ${narrateChampions(marked)}`,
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
    verdict: `${party.ending.hasWinner ? '🏆 ' : ''}${party.ending.verdict.join(' ')}`,
    chapterAt: () => ({
      title: 'The fight',
      rounds: party.rounds.length,
      stageAt: (round) => <PartyStage {...{ party, paints, round }} />,
      linesAt: (round) => partyRoundLines(party, round),
    }),
  };
}

export function Playthrough({ record }: { record: GameRecord }): JSX.Element {
  const game = useMemo(
    () => (record.game === 'battle' ? playableTournament(record) : playableSession(record)),
    [record],
  );
  const tools = useMemo(() => ({ names: game.names }), [game]);
  const [{ index, round }, moveTo] = useState({ index: 0, round: 0 });
  const isOver = index === game.chapters;
  const chapter = useMemo(() => (isOver ? undefined : game.chapterAt(index)), [game, index]);
  const node = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    node.current?.querySelector<HTMLElement>('button.main')?.focus({ preventScroll: true });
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
              <button type="button" class="main" aria-label="▶️ Next round" onClick={() => goOn(round + 1)}>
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
          <div>
            <p class="verdict" role="status">
              <Sentence text={game.verdict} />
            </p>
            <SaveFile name={SUMMARY_FILE[record.game]} write={() => summarise(record)} />
            <p class="quiet">
              The seed was <code>{record.seed}</code>. The same text and seed play the same game in Discord
              and in the terminal.
            </p>
          </div>
        )}
      </div>
    </Page.Provider>
  );
}
