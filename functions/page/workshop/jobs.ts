import { balanceFile } from '../../../core/api/balance.js';
import { foesIn } from '../../../core/api/encounter.js';
import { kindOf } from '../../../core/api/file-kind.js';
import { type AnyOdds, describeOdds, partyOdds } from '../../../core/api/odds.js';
import { playSession, playTournament } from '../../../core/api/play.js';
import { readRosterOrParty } from '../../../core/api/read.js';
import type { GameRecord } from '../../../core/api/record.js';
import type { BalancedRoster } from '../../../core/api/rosters.js';
import { hasOnlyComments, wizardsIn } from '../../../core/api/roster-edits.js';
import { namedItemsIn } from '../../../core/dnd/fifth/read/named-edits.js';
import type { NamedItem } from '../../../core/dnd/fifth/read/named.js';
import type { RulesetName } from '../../../core/dnd/ruleset.js';
import { DecodedFile, type InputFile } from '../../../core/text/decode.js';
import { fileOfText } from '../../../core/text/file-text.js';
import type { Reading } from '../../../core/text/problems.js';
import type { Section } from '../../../core/text/report.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { KnownPairings } from '../../../core/wizards/odds/known-pairings.js';
import { describeIdleLines } from '../../../core/wizards/odds/narrate.js';
import { listIdleLines, type RosterOdds, rosterOdds } from '../../../core/wizards/odds/roster-odds.js';
import { solveBatch } from '../../../core/wizards/odds/solve-ahead.js';
import { type TitleOdds, titleOddsOf } from '../../../core/wizards/odds/title.js';
import type { FormatName } from '../../../core/wizards/tournament/formats/formats.js';
import { pagePool } from '../browser/background.js';

// All that the workshop computes. It runs in workers, so that typing never waits for it.

const fileOf = (text: string): InputFile => fileOfText('The text', text);

export interface FieldOdds {
  competitors: Competitor[];
  odds: RosterOdds;
  title: TitleOdds;
  /** Weak spots, and lines that can never matter. */
  remarks: Section[];
}

/** A longer text gets no cards, since each tap on one would read it again on the page's own thread. */
const MAX_BUILT_LENGTH = 100_000;

export interface RuledText {
  text: string;
  rules?: RulesetName;
}

export interface FightParts {
  items: NamedItem[];
  /** From stat blocks, and from tables with a Count column. */
  otherFoes: ReturnType<typeof foesIn>;
  /** How many creatures are in neither list. */
  unlisted: number;
}

export interface TextReading extends RuledText {
  /** A roster's competitors, or how many creatures a party has. */
  reading: Reading<Competitor[] | number>;
  isBlank: boolean;
  playedBy: RulesetName;
  /** What it looks like, even if it has problems. */
  kind: 'roster' | 'fight' | undefined;
  /** What can be changed without typing. */
  parts: { wizards: Competitor[] } | FightParts | undefined;
}

function fightPartsIn(text: string, creatures: number): FightParts {
  const items = namedItemsIn(text);
  const named = new Set(
    items.map((item) => item.ownName ?? ('monster' in item ? item.monster.name : item.className)),
  );
  const otherFoes = foesIn(fileOf(text)).filter(({ name }) => !named.has(name));
  const listed = [...items.map(({ copies = 1 }) => copies), ...otherFoes.map(({ count }) => count)];
  return { items, otherFoes, unlisted: listed.reduce((left, count) => left - count, creatures) };
}

function readText({ text, rules }: RuledText): TextReading {
  const input = readRosterOrParty(fileOf(text), { rules });
  const party = input.ok && !Array.isArray(input.value) ? input.value.party : undefined;
  const look = kindOf(new DecodedFile(fileOf(text)));
  const kind = party || (look && look !== 'roster') ? 'fight' : look;
  const partsOf = (): TextReading['parts'] => {
    if (text.length > MAX_BUILT_LENGTH) return undefined;
    if (kind === 'fight')
      return party && (party.rules === '5e' || party.isEncounter)
        ? fightPartsIn(text, party.characters.length)
        : undefined;
    const wizards = wizardsIn(text);
    return wizards && { wizards };
  };
  const reading = input.ok
    ? { ...input, value: Array.isArray(input.value) ? input.value : input.value.party.characters.length }
    : input;
  return {
    text,
    rules,
    reading,
    isBlank: hasOnlyComments(text),
    playedBy: party?.rules ?? 'simple',
    kind,
    parts: partsOf(),
  };
}

export const WORKSHOP_JOBS = {
  solveBatch,
  read: readText,
  /** A file's text as the readers see it, whatever its encoding. */
  open(file: InputFile): Reading<string> {
    const decoded = new DecodedFile(file);
    const texts: string[] = [];
    for (const { number, text } of decoded.lines ?? []) texts[number - 1] = text;
    return decoded.newFindings().conclude(`${texts.join('\n')}\n`);
  },
  fieldOdds({
    competitors,
    known,
  }: {
    competitors: Competitor[];
    known: KnownPairings;
  }): FieldOdds | undefined {
    const odds = rosterOdds(competitors, { advice: false, known });
    return (
      odds && {
        competitors,
        odds,
        title: titleOddsOf(competitors, odds.pairs),
        remarks: describeIdleLines(listIdleLines(competitors)),
      }
    );
  },
  partyOdds({ text, rules }: RuledText, sample?: number): Section[] | undefined {
    const answer = partyOdds(fileOf(text), { rules, sample });
    return answer.ok ? describeOdds(answer.value as AnyOdds) : undefined;
  },
  balance: (text: string): Reading<BalancedRoster> => balanceFile(fileOf(text)),
  play({ text, ...options }: RuledText & { seed: string; format: FormatName }): Reading<GameRecord> {
    const input = readRosterOrParty(fileOf(text), options);
    if (!input.ok) return input;
    return Array.isArray(input.value)
      ? playTournament(fileOf(text), options)
      : playSession({ characters: fileOf(text) }, options);
  },
};

/** Reading has a worker of its own, so that problems show at once while the others solve. */
export const readerPool = pagePool<typeof WORKSHOP_JOBS>(1);
export const workPool = pagePool<typeof WORKSHOP_JOBS>();
