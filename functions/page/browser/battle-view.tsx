import type { JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import { logFileName } from '../../../core/api/battle-logs.js';
import { percent, withCommas } from '../../../core/text/words.js';
import { battleChart } from '../../../core/wizards/duel/chart.js';
import { BATTLE_RULES_CHANGED } from '../../../core/wizards/duel/narrate.js';
import { winChanceChart } from '../../../core/wizards/odds/chart.js';
import type { PairOdds } from '../../../core/wizards/odds/pair-odds.js';
import type { WinChances } from '../../../core/wizards/odds/win-chances.js';
import { narrateBattleAt } from '../../../core/wizards/tournament/narrate.js';
import { pairingAt, replayBattle, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { BattlePicker } from './battle-picker.js';
import { Page } from './context.js';
import { Sentence } from './names.js';
import { Panel } from './parts.js';
import { ReplayPlayer, useReplayAddress } from './player.js';
import { battleLines, type RoundLine, RoundLines } from './round-lines.js';
import { saveText } from './saved-copy.js';
import { useOpeningOdds, useWinChances } from './solvers.js';
import { DuelStage } from './stage.js';
import type { WorkState } from './use-work.js';

/** A smaller chance of a draw would show as under 1%. */
const NOTABLE_DRAW = 0.005;

function chancesLine(chances: WorkState<WinChances>, opening: WorkState<PairOdds>): string {
  if (chances.isWorking || opening.isWorking) return 'Working out the win chances…';
  if (chances.value) return 'Each win chance is exact, and uses only the rounds so far.';
  const tooLarge = 'This pairing is too large for a chance after each round.';
  if (!opening.value) return tooLarge;
  const { a, b, winA, winB, method } = opening.value;
  const about = method === 'exact' ? '' : 'about ';
  return `Before round 1, ${a} had ${about}${percent(winA)} to win, and ${b} ${about}${percent(winB)}. ${tooLarge}`;
}

/** The section in which any battle of a tournament can be replayed. `marked` is the tournament with marks for names. */
export function BattleView({
  tournament,
  marked,
}: {
  tournament: Tournament;
  marked: Tournament;
}): JSX.Element {
  const { navigation } = useContext(Page);
  const { battles, competitors } = tournament;
  const { shown, isAsked, missingBattle } = useReplayAddress((wanted) => {
    const battle = Math.max(1, Math.min(wanted.battle ?? 1, battles.length));
    return { battle, round: wanted.round && Math.min(wanted.round, battles[battle - 1].rounds) };
  });
  const { battle = 1, round = 0 } = shown;
  const fixture = battles[battle - 1];
  const replay = useMemo(() => replayBattle(marked, battle - 1), [marked, battle]);
  const rounds = replay.rounds.length;
  const chances = useWinChances(rounds > 0 ? replay : undefined);
  const charts = useMemo(
    () => [
      { chart: battleChart(replay), height: 250 },
      ...(chances.value ? [{ chart: winChanceChart(chances.value), height: 180 }] : []),
    ],
    [replay, chances],
  );
  const linesWith = useMemo(() => battleLines(marked, battle - 1, replay), [replay]);
  const linesOf = (one: number): RoundLine[] => linesWith(one, chances.value);
  const opening = useOpeningOdds(
    rounds > 0 && !chances.isWorking && !chances.value ? replay.pairing : undefined,
  );
  const [winA, winB] = chances.value?.[round] ?? [1, 0];
  const stage = (
    <DuelStage
      replay={replay}
      wizards={pairingAt(competitors, fixture)}
      positions={[fixture.a, fixture.b]}
      round={Math.min(round, rounds)}
      chances={chances.value}
    />
  );
  const save = (): void =>
    saveText(logFileName({ battle, part: 1 }), narrateBattleAt(tournament, battle - 1).join(''));
  return (
    <Panel title="Replay" isTarget={isAsked}>
      <p role="status">
        {missingBattle !== undefined &&
          `There is no battle ${missingBattle}. This is battle ${battle} of ${withCommas(battles.length)}.`}
      </p>
      <BattlePicker
        tournament={tournament}
        battle={battle}
        onPick={(picked) => navigation?.replace({ battle: picked })}
      />
      {rounds === 0 ? (
        <>
          {stage}
          {replay.rulesChanged && <p>{BATTLE_RULES_CHANGED}</p>}
          <RoundLines lines={linesOf(0)} first={2} />
        </>
      ) : (
        <ReplayPlayer
          {...{ battle, round, rounds, linesOf, stage, charts }}
          sequel={battles.at(battle)?.refight ? { label: 'Refight', to: { battle: battle + 1 } } : undefined}
        >
          {round < rounds && 1 - winA - winB >= NOTABLE_DRAW && (
            <p class="quiet">{percent(1 - winA - winB)} to be a draw</p>
          )}
          <p class="quiet">
            <Sentence text={chancesLine(chances, opening)} />
          </p>
        </ReplayPlayer>
      )}
      <button type="button" onClick={save}>
        Save this battle's log
      </button>
    </Panel>
  );
}
