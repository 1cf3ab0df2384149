// The colour of each team, the dashes of each of its members, and the key to both under a chart.
import type { JSX } from 'preact';
import { DASHES, paint, paintsForNames, PALETTE } from '../../../core/chart/palette.js';
import type { Participant } from '../../../core/dnd/replay.js';
import { hasTeams, teamsOf } from '../../../core/dnd/sheet/teams.js';
import { Name } from './names.js';

/** Each character's place in the palette: its team's, if there are teams. */
export function paintsByTeam(characters: Participant[]): number[] | undefined {
  const teams = teamsOf(characters).filter(({ isNamed }) => isNamed);
  const teamPaints = paintsForNames(teams.map(({ name }) => name));
  const paints = characters.map(() => PALETTE.length);
  for (const [team, { members }] of teams.entries()) for (const at of members) paints[at] = teamPaints[team];
  return hasTeams(characters) ? paints : undefined;
}

/** A team with more members than there are patterns has whole lines. */
export function dashesByTeam(characters: Participant[]): number[] {
  const dashes = characters.map(() => 0);
  for (const { members } of teamsOf(characters).filter((team) => team.members.length <= DASHES.length))
    for (const [place, at] of members.entries()) dashes[at] = place;
  return dashes;
}

export function ChartKey({
  characters,
  paints,
}: {
  characters: Participant[];
  paints: number[];
}): JSX.Element {
  const dashes = dashesByTeam(characters);
  const entry = (at: number, label: JSX.Element): JSX.Element => (
    <li>
      <svg width="32" height="8" aria-hidden="true">
        <path
          d="M0 4H32"
          stroke={paint(paints[at]).colour}
          stroke-width="2.5"
          stroke-dasharray={DASHES[dashes[at]]}
        />
      </svg>{' '}
      {label}
    </li>
  );
  const coloured = teamsOf(characters).filter(({ members }) => paints[members[0]] < PALETTE.length);
  return (
    <ul class="key" aria-label="The chart's lines">
      {coloured.flatMap(({ name, members }) =>
        members.length > DASHES.length
          ? entry(
              members[0],
              <>
                <bdi>{name}</bdi>, all {members.length}
              </>,
            )
          : members.map((at) => entry(at, <Name of={at} />)),
      )}
    </ul>
  );
}
