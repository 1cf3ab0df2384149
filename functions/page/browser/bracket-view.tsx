import { createContext, type JSX } from 'preact';
import { useContext, useMemo } from 'preact/hooks';
import type { TitleOdds } from '../../../core/wizards/odds/title.js';
import { count, percent } from '../../../core/text/words.js';
import { type Match, type Stage, stagesOf } from '../../../core/wizards/tournament/bracket.js';
import { inPairs } from '../../../core/wizards/tournament/formats/knockout.js';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import { Page, useRemembered } from './context.js';
import { Name } from './names.js';
import { Folded, Link, Panel, Portrait } from './parts.js';
import { type WorkState, workingLine } from './use-work.js';

/** Earlier stages are folded away, as the live view tells them as results alone. */
const OPEN_STAGES = 5;

interface StageProps {
  tournament: Tournament;
  stage: Stage;
  /** Whose path is marked. */
  followed: number;
  /** The match that the address points at. */
  target: Match | undefined;
  /** Given in the first stage only. Their room is kept while they are worked out, so that nothing moves. */
  chances: Pick<WorkState<TitleOdds>, 'value'> | undefined;
}

function Replays({
  tournament: { battles },
  match: { battles: fought, title },
}: {
  tournament: Tournament;
  match: Match;
}): JSX.Element {
  const draws = fought.filter((battle) => battles[battle].winner === null).length;
  return (
    <div class="replays">
      {fought.map((battle, index) => (
        <Link
          to={{ battle: battle + 1 }}
          label={`Replay ${title}${fought.length === 1 ? '' : `, battle ${index + 1}`}`}
        >
          ▶ {fought.length === 1 ? 'Replay' : `Battle ${index + 1}`}
        </Link>
      ))}
      {draws > 0 && (
        <span class="quiet">
          {count(draws, 'draw')}
          {draws === fought.length && ', then 🪙 a coin'}
        </span>
      )}
    </div>
  );
}

/** From the top of the bracket down, byes too, so that each match lies beside those that lead to it. */
function StageMatches({
  tournament,
  stage: { seats, matches },
  followed,
  target,
  chances,
}: StageProps): JSX.Element {
  const slot = (pair: (number | null)[]): JSX.Element => {
    const entrants = pair.filter((seat) => seat !== null);
    const match = matches.find(({ a, b }) => entrants.includes(a) && entrants.includes(b));
    return (
      <li
        class={
          entrants.includes(followed)
            ? (match?.winner ?? followed) === followed
              ? 'on-path goes-on'
              : 'on-path'
            : ''
        }
      >
        <div class="match" {...(match && match === target && { 'data-target': true, tabIndex: -1 })}>
          {entrants.map((position) => (
            <p class={position === match?.winner ? 'through' : match && 'out'}>
              <Portrait of={tournament.competitors[position]} />
              <span>
                <Name of={position} />
                {position === match?.winner && '\u00a0✓'}
              </span>
              {chances && (
                <span class="chance">
                  {chances.value && percent(chances.value.title[position].chance, 1)}
                </span>
              )}
            </p>
          ))}
          {match ? <Replays tournament={tournament} match={match} /> : <span class="quiet">A bye</span>}
        </div>
      </li>
    );
  };
  return <ul>{inPairs(seats).map(slot)}</ul>;
}

/** Only the line that tells of them follows their progress, so the bracket is not drawn again at each step. */
export const TitleChances = createContext<WorkState<TitleOdds>>({ isWorking: false });

function TitleChancesLine(): JSX.Element {
  return (
    <p class="quiet">
      The first stage shows each wizard's chance of the title before any match.
      <span class="one-line">{titleChancesLine(useContext(TitleChances))}</span>
    </p>
  );
}

function titleChancesLine(chances: WorkState<TitleOdds>): string {
  const { isWorking, value } = chances;
  if (!value) return isWorking ? workingLine('the chances', chances) : 'This field is too large for them.';
  return value.method === 'exact' ? 'These are exact.' : 'These are estimates.';
}

export function BracketView({
  tournament,
  chances,
  path,
}: {
  tournament: Tournament;
  chances: TitleOdds | undefined;
  /** As in the address. */
  path: number | undefined;
}): JSX.Element {
  const { names, navigation } = useContext(Page);
  const stages = useMemo(() => stagesOf(tournament), [tournament]);
  const [chosen, choose] = useRemembered('followed', stages[stages.length - 1].matches[0].winner);
  const asked = path !== undefined && path >= 1 && path <= names.length ? path - 1 : undefined;
  const followed = asked ?? chosen;
  const follow = (position: number): void => {
    choose(position);
    if (asked !== undefined) navigation?.replace({});
  };
  const lastMatch = stages
    .flatMap(({ matches }) => matches)
    .findLast(({ a, b }) => a === followed || b === followed);
  const target = asked === undefined ? undefined : lastMatch;
  const matchesOf = (stage: Stage): JSX.Element => (
    <StageMatches
      {...{ tournament, stage, followed, target }}
      chances={stage === stages[0] ? { value: chances } : undefined}
    />
  );
  // The final comes first, which is the top of a phone's screen and the right of a wide one.
  return (
    <Panel title="The bracket">
      <label class="controls">
        Mark the path of
        <select value={followed} onChange={({ currentTarget }) => follow(currentTarget.selectedIndex)}>
          {names.map((name, position) => (
            <option value={position}>{name}</option>
          ))}
        </select>
      </label>
      <p>
        <Link to={{ path: followed + 1 }}>Go to its last match</Link>
      </p>
      <TitleChancesLine />
      <div class="bracket">
        {stages
          .slice(-OPEN_STAGES)
          .toReversed()
          .map((stage) => (
            <div>
              <h3>{stage.name}</h3>
              {matchesOf(stage)}
            </div>
          ))}
      </div>
      {stages
        .slice(0, -OPEN_STAGES)
        .toReversed()
        .map((stage) => (
          <Folded
            title={`${stage.name}: ${count(stage.matches.length, 'match', 'matches')}`}
            isNeeded={target && stage.matches.includes(target)}
          >
            {() => <div class="early">{matchesOf(stage)}</div>}
          </Folded>
        ))}
    </Panel>
  );
}
