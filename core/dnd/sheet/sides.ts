import { listInWords, visiblePart, withCommas } from '../../text/words.js';
import { copiesIn, groupsOf, hasTeams, ownTeamOf, type TeamMember, teamsOf } from './teams.js';

// Who fights whom, in words.

const MAX_NAMED = 6;

/** "3 Goblins". A name whose plural is not plain keeps its spelling, as in "3 × Swarm of Rats". */
export function countOf(name: string, amount: number): string {
  if (amount === 1) return name;
  const irregular = name
    .replace(/(?<=\b(?:wol|werewol|el|dwar))f$/i, 'ves')
    .replace(/(?<=\b(?:lich|witch|leech))$/i, 'es');
  if (irregular !== name) return `${withCommas(amount)} ${irregular}`;
  if (
    !/^[a-z' -]+$/i.test(visiblePart(name)) ||
    / of |(man|folk|foot|oo[st]he?|ouse|[uis]s|x|[cs]h|f|fe|o)$/i.test(name)
  )
    return `${withCommas(amount)} × ${name}`;
  return `${withCommas(amount)} ${name.replace(/(?<![aeiou])y$/, 'ie').replace(/s?$/, 's')}`;
}

function listed(items: string[], separator = ', '): string {
  const rest = items.length - MAX_NAMED;
  return [...items.slice(0, MAX_NAMED), ...(rest > 0 ? [`and ${withCommas(rest)} more`] : [])].join(
    separator,
  );
}

function folded(creatures: TeamMember[]): string[] {
  return copiesIn(creatures).map(({ name, members }) => countOf(name, members.length));
}

/** "Party: 4 characters, against Monsters: Ogre, 3 Goblins". */
export function describeSides(creatures: TeamMember[]): string {
  if (!hasTeams(creatures)) return `Everyone fights alone: ${listed(folded(creatures))}`;
  const teams = teamsOf(creatures);
  const party = teams[ownTeamOf(teams)].name;
  const sides = groupsOf(creatures).map(({ members }) => {
    const names = folded(members.map((position) => creatures[position]));
    const { team } = creatures[members[0]];
    if (team === undefined) return `${listed(names)} (${members.length > 1 ? 'each ' : ''}alone)`;
    // A dungeon master knows who is in the party.
    return `${team}: ${team === party && names.length > 2 && names.length === members.length ? `${members.length} characters` : listed(names)}`;
  });
  return listed(sides, sides.length > 2 ? '; against ' : ', against ');
}

/** Why the sides may not be what was meant. `position` is the first creature that it is about. */
export function doubtAboutSides(creatures: TeamMember[]): { position: number; warning: string } | undefined {
  if (!hasTeams(creatures)) {
    const group = copiesIn(creatures).find(({ members }) => members.length > 1);
    const fix = 'To put them on one side, add a Team column, and give them all the same team.';
    return (
      group && {
        position: group.members[0],
        warning: `${countOf(group.name, group.members.length)} have no team, so they also attack each other. ${fix}`,
      }
    );
  }
  const alone = creatures.filter(({ team }) => team === undefined);
  const teams = teamsOf(creatures);
  if (teams.length === 1)
    return {
      position: 0,
      warning: `Everyone is in the team ${teams[0].name}, so nobody fights. Give the foes another team.`,
    };
  // One creature against one team is two sides, whatever it is called.
  if (alone.length === 0 || teams.length === 2) return undefined;
  const who = alone.length === 1 ? 'has no team, and so fights' : 'have no team, so each fights';
  return {
    position: creatures.indexOf(alone[0]),
    warning: `${alone.length > MAX_NAMED ? listed(folded(alone)) : listInWords(folded(alone))} ${who} everyone else. Fill in Team on every row: a merged cell fills only its first.`,
  };
}

/** "Team Heroes", but not "Team Team Rocket". */
export function teamLabel(name: string): string {
  return /\bteam\b/i.test(name) ? name : `Team ${name}`;
}

/** How a fight of teams stands at its end. Undefined if there are no teams, or if one creature without a team has won. */
export function narrateTeams(
  creatures: TeamMember[],
  isStanding: (position: number) => boolean,
): { verdict: string; hasWinner: boolean } | undefined {
  const standing = teamsOf(creatures)
    .map((team) => ({ ...team, left: team.members.filter(isStanding).length }))
    .filter(({ left }) => left > 0);
  const [first] = standing;
  if (!hasTeams(creatures) || !first || (standing.length === 1 && !first.isNamed)) return undefined;
  if (first.members.length === creatures.length)
    return {
      verdict: `${teamLabel(first.name)} had no foe. ${first.left} of ${first.members.length} are standing.`,
      hasWinner: false,
    };
  if (standing.length === 1)
    return {
      verdict: `${teamLabel(first.name)} wins, with ${first.left} of ${first.members.length} standing.`,
      hasWinner: true,
    };
  const counts = standing.map(({ name, isNamed, left, members }) =>
    isNamed ? `${name} (${left} of ${members.length})` : name,
  );
  return { verdict: `No team has won. Still standing: ${listed(counts)}.`, hasWinner: false };
}
