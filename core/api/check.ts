import { writeDamage } from '../damage.js';
import type { Competitor } from '../duel/competitor.js';
import { describeSpells, describeStats } from '../duel/narrate.js';
import { type Creature, isEncounter } from '../encounter/creature.js';
import { describeCreature } from '../encounter/narrate.js';
import { describeCharacter } from '../party/narrate.js';
import type { Character, Party } from '../party/party.js';
import { countAttacks } from '../party/read/attacks.js';
import { countOf } from '../sheet/sides.js';
import { copiesIn } from '../sheet/teams.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import type { Note, Problem, Reading } from '../text/problems.js';
import { readUndressing } from '../text/undress.js';
import { count } from '../text/words.js';
import { explainNoKind, type FileKind, kindOf } from './file-kind.js';
import type { Rules } from './read-party.js';
import { rosterIn, sessionIn, type SessionInput, type SessionReadOptions } from './read.js';

export interface CheckReport {
  /** Null if the file looks like none of the three. */
  kind: FileKind | null;
  /** One sentence: what the file is, and whether it can be played. */
  verdict: string;
  /** A line for each thing that was read. */
  understood: string[];
  notes: Note[];
  problems: Problem[];
  /** For a party that can be played. */
  rules?: Rules;
  creatures?: CreatureData[];
}

export interface CreatureData {
  name: string;
  team: string | null;
  hp: number;
  ac: number;
  /** One turn's attacks. A damage is text, such as "2d6+3". */
  attacks: { bonus: number; damage: string }[];
  area: { damage: string; dc: number } | null;
}

function creatureData({ name, team, hp, armorClass, attacks, area }: Creature): CreatureData {
  return {
    name,
    team: team ?? null,
    hp,
    ac: armorClass,
    attacks: attacks.map((strike) => ({ bonus: strike.bonus, damage: writeDamage(strike) })),
    area: area ? { damage: writeDamage(area), dc: area.dc } : null,
  };
}

function partyData(party: Party): Pick<CheckReport, 'rules' | 'creatures'> {
  return isEncounter(party)
    ? { rules: '5e', creatures: party.characters.map(creatureData) }
    : { rules: 'simple', creatures: party.characters.map(characterData) };
}

function characterData({ name, team, hp, armorClass, bonus = 0, signatureMove }: Character): CreatureData {
  const damage = writeDamage(signatureMove);
  return { name, team: team ?? null, hp, ac: armorClass, attacks: [{ bonus, damage }], area: null };
}

const KINDS: Record<FileKind, string> = {
  roster: "a roster for the wizards' duel",
  characters: "a party's characters file",
  session: "a party's session file",
};

function report<T>(
  kind: FileKind | null,
  reading: Reading<T>,
  describe: (value: T) => string[],
): CheckReport {
  const { notes } = reading;
  if (!reading.ok) {
    const verdict = kind
      ? `This looks like ${KINDS[kind]}, but it has problems.`
      : 'This is no roster, encounter, characters file or session file.';
    return { kind, verdict, understood: [], notes, problems: reading.problems };
  }
  const [contents, ...understood] = describe(reading.value);
  return {
    kind,
    verdict: `This is ${KINDS[kind ?? 'roster']}, with ${contents}.`,
    understood,
    notes,
    problems: [],
  };
}

function describeRoster(competitors: Competitor[]): string[] {
  const lines = competitors.map((competitor) =>
    [`${competitor.name}: ${describeStats(competitor)}`, ...describeSpells(competitor)].join('; '),
  );
  return [count(competitors.length, 'competitor'), ...lines];
}

function describeSession({ party, attacks }: SessionInput): string[] {
  const session = attacks ? `, and a session of ${count(attacks.length, 'attack')}` : '';
  const { characters, moves } = party;
  const contents = isEncounter(party)
    ? `${count(characters.length, 'creature')}, under the fifth-edition rules (5e)`
    : `${count(moves.length, 'move')} and ${count(characters.length, 'character')}${session}${party.isEncounter ? ', under the simple rules' : ''}`;
  const describe = (at: number): string =>
    isEncounter(party) ? describeCreature(party.characters[at]) : describeCharacter(characters[at]);
  return [
    contents,
    ...copiesIn(characters).map(
      ({ name, members }) => `${countOf(name, members.length)}: ${describe(members[0])}`,
    ),
  ];
}

/** Tells what a file is and what was understood of it, and plays nothing. */
export function check(
  input: InputFile,
  { session, strict = false, rules }: { session?: InputFile } & SessionReadOptions = {},
): CheckReport {
  const file = new DecodedFile(input);
  const kind = kindOf(file) ?? null;
  if (kind !== 'roster' || session) {
    // The look of a file is only a guess, so one that reads as a party is one.
    const party = sessionIn(file, session && new DecodedFile(session), { strict, rules });
    if (party.ok || session || kind === 'characters')
      return {
        ...report(party.ok ? 'characters' : kind, party, describeSession),
        ...(party.ok && partyData(party.value.party)),
      };
  }
  if (kind === 'session') {
    const unchecked =
      'Its names are checked only beside its characters file: give that first, and this one as the session.';
    return report(
      kind,
      readUndressing(file, { strict, bringsNames: false }, (rows) => countAttacks(rows, strict)),
      (attacks) => [count(attacks, 'attack'), unchecked],
    );
  }
  return report(kind, explainNoKind(rosterIn(file, { strict, allowOne: true }), file), describeRoster);
}
