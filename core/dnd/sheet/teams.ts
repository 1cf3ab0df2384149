/** What every creature has, under either set of rules. */
export interface TeamMember {
  name: string;
  /** Without one, it is a team of one. */
  team?: string;
}

export interface Team {
  name: string;
  /** Positions among the characters. */
  members: number[];
  /** False for a character with no team, under its own name. */
  isNamed: boolean;
}

/** A fight with teams is called an encounter, and one without a free-for-all. */
export function hasTeams(characters: TeamMember[]): boolean {
  return characters.some(({ team }) => team);
}

/** In the order in which they first come up. */
export function teamsOf(characters: TeamMember[]): Team[] {
  const teams = new Map<string | number, Team>();
  characters.forEach(({ name, team }, position) => {
    const own = teams.get(team ?? position) ?? {
      name: team ?? name,
      members: [],
      isNamed: team !== undefined,
    };
    own.members.push(position);
    teams.set(team ?? position, own);
  });
  return [...teams.values()];
}

const PARTY_NAME = /\b(party|heroes|players|pcs|adventurers)\b/i;
const FOES_NAME = /\b(monsters?|enem(y|ies)|foes|villains|npcs)\b/i;

/** The position of the team that the reader is asking about: the one that is named like a party, or else the first that is not named like its foes. */
export function ownTeamOf(teams: Team[]): number {
  const party = teams.findIndex(({ name, isNamed }) => isNamed && PARTY_NAME.test(name));
  return Math.max(0, party === -1 ? teams.findIndex(({ name }) => !FOES_NAME.test(name)) : party);
}

/** Each named team, then all who have none. A party with no teams is one group, with no name. */
export function groupsOf(characters: TeamMember[]): { name: string | undefined; members: number[] }[] {
  const teams = teamsOf(characters);
  const named = teams.filter(({ isNamed }) => isNamed);
  const alone = teams.flatMap(({ isNamed, members }) => (isNamed ? [] : members));
  return [
    ...named,
    ...(alone.length > 0 ? [{ name: named.length > 0 ? 'No team' : undefined, members: alone }] : []),
  ];
}

/** One creature, or those that a Count made of one row. */
export interface Copies {
  name: string;
  members: number[];
}

/** Neighbours that are numbered from 1, and otherwise the same, are copies. */
export function copiesIn(creatures: TeamMember[]): Copies[] {
  const statsOf = (position: number): string => JSON.stringify({ ...creatures[position], name: '' });
  const found: Copies[] = [];
  for (let first = 0; first < creatures.length;) {
    const { name } = creatures[first];
    const stem = name.endsWith(' 1') ? name.slice(0, -2) : name;
    const members = [first];
    const next = (): number => first + members.length;
    while (
      stem !== name &&
      creatures[next()]?.name === `${stem} ${members.length + 1}` &&
      statsOf(next()) === statsOf(first)
    )
      members.push(next());
    found.push({ name: members.length > 1 ? stem : name, members });
    first = next();
  }
  return found;
}
