import * as z from 'zod/mini';
import { POINTS_FOR_A_TITLE, seasonPoints } from '../../core/wizards/tournament/season-points.js';
import { NAMED_WIZARD_FIELDS } from './finished-game.js';
import { matchesFromPlaces } from './setup-migrations.js';

/** `ties` counts matches won. */
const Version1Rows = z.record(
  z.string(),
  z.object({ wizard: z.string(), titles: z.number(), ties: z.number(), entered: z.number() }),
);

const Version1Server = z.looseObject({
  season: z.number(),
  rows: Version1Rows,
  recorded: z.array(z.string()),
  latest: z.array(z.looseObject({ counts: z.boolean(), champion: z.object(NAMED_WIZARD_FIELDS) })),
});

/** Version 1 stored one season's totals, and the champions of its latest tournaments. */
function fromVersion1(stored: unknown): object {
  const { rows, pastTitles, recorded, latest, ...rest } = Version1Server.parse(stored);
  // It did not store a tournament's season. This season has had one counted tournament for each title in its rows.
  let titlesLeft = Object.values(rows).reduce((sum, { titles }) => sum + titles, 0);
  const tournaments = latest.map(({ champion, ...facts }, age) => {
    const season = titlesLeft > 0 ? rest.season : Math.max(1, rest.season - 1);
    titlesLeft -= Number(facts.counts && champion.owner !== null);
    return { ...facts, id: recorded[age], season, entrants: [{ ...champion, place: 1 }], isCarried: true };
  });
  return {
    ...rest,
    format: 2,
    tournaments: tournaments.toReversed(),
    carried: { season: rest.season, rows, pastTitles },
  };
}

const Version2Tournament = z.looseObject({
  at: z.number(),
  season: z.number(),
  counts: z.boolean(),
  entrants: z.array(z.looseObject({ owner: z.nullable(z.string()), place: z.number() })),
  isCarried: z.optional(z.boolean()),
});

const Version2Server = z.looseObject({
  claims: z.array(z.looseObject({})),
  tournaments: z.array(Version2Tournament),
  carried: z.object({ season: z.number(), rows: Version1Rows, pastTitles: z.record(z.string(), z.number()) }),
});

function withPointsAndMatches({ isCarried, ...tournament }: z.infer<typeof Version2Tournament>): object {
  const { entrants } = tournament;
  const pointsFor = (place: number): number =>
    isCarried ? POINTS_FOR_A_TITLE : seasonPoints(place, entrants.length);
  return {
    ...tournament,
    entrants: entrants.map((entrant) => ({ ...entrant, points: pointsFor(entrant.place) })),
    matches: matchesFromPlaces(entrants.map(({ place }) => place)),
    ...(isCarried && { onlyChampionKnown: true }),
  };
}

const NO_ROW = { wizard: '', titles: 0, ties: 0, entered: 0 };

/** Version 1's totals, less what its listed tournaments give, so that nothing is counted twice. */
function openingTotalsOf({ carried, tournaments }: z.infer<typeof Version2Server>): object[] {
  const listed = tournaments.filter(({ isCarried }) => isCarried);
  const at = 1 + Math.max(0, ...listed.map((one) => one.at));
  const owners = new Set([...Object.keys(carried.rows), ...Object.keys(carried.pastTitles)]);
  return Array.from(owners, (owner) => {
    const { wizard, titles, ties, entered } = carried.rows[owner] ?? NO_ROW;
    const pastTitles = carried.pastTitles[owner] ?? 0;
    const won = listed.filter(({ counts, entrants }) => counts && entrants[0].owner === owner);
    const wonInSeason = Math.min(titles, won.filter(({ season }) => season === carried.season).length);
    const row = {
      season: carried.season,
      wizard,
      at,
      points: entered + ties + POINTS_FOR_A_TITLE * (titles - wonInSeason),
      titles: titles - wonInSeason,
      entered: entered - wonInSeason,
    };
    return {
      owner,
      titles: Math.max(0, titles + pastTitles - won.length),
      tournaments: entered + pastTitles,
      ...(owner in carried.rows && { row }),
    };
  });
}

/** Version 2 stored places alone. It had claims only for unofficial tournaments, and without their sizes. */
function fromVersion2(stored: unknown): object {
  const old = Version2Server.parse(stored);
  return {
    ...old,
    format: 3,
    claims: old.claims.map((claim) => ({ ...claim, entrants: 0, isOfficial: false })),
    tournaments: old.tournaments.map(withPointsAndMatches),
    openingTotals: openingTotalsOf(old),
  };
}

export const SERVER_MIGRATIONS = [fromVersion1, fromVersion2];
