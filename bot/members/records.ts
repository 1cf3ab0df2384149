// Keeps a server's lists of games short, by moving older games into totals and into each member's own record.
import pMap from 'p-map';
import { Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import { Turns } from '../async/turns.js';
import { PARALLEL_READS, unlessNewer } from '../load-documents.js';
import type { Logger } from '../log.js';
import { type DuelLog, duelLogAfter, withDuel } from './duel-log.js';
import type { FinishedGame, MemberChange } from './finished-game.js';
import { withTournamentsSummed } from './older-tournaments.js';
import {
  type Games,
  NEW_RECORD,
  OWN_RECORDS,
  type OwnRecord,
  ownRecordAfter,
  positionIn,
  recordAfter,
  withGames,
  withoutOtherEntrants,
} from './own-record.js';
import type { PerServer } from './per-server.js';
import type { Presence } from './presence.js';
import { type FinishedTournament, type Server, serverAfter, withTournament } from './server.js';

/** A moderator can void the latest ten tournaments. */
export const LISTED_GAMES = { duels: 20, tournaments: 12 };

const ownersIn = (games: FinishedGame[]): Set<string> =>
  new Set(games.flatMap(({ entrants }) => entrants.flatMap(({ owner }) => owner ?? [])));

export interface ServerGames {
  server: Server;
  log: DuelLog;
}

interface RecordsDeps {
  store: Store;
  log: Logger;
  presence: Presence;
  servers: PerServer<Server>;
  duelLogs: PerServer<DuelLog>;
}

export class Records {
  readonly documents: Documents<OwnRecord>;
  /** A server's changes go one at a time, so that no game is moved twice, and no forgotten id is moved back in. */
  private readonly turns = new Turns({ slots: Infinity });

  constructor(private readonly deps: RecordsDeps) {
    this.documents = new Documents(deps.store, OWN_RECORDS, deps.log);
    deps.presence.onDeletion((guildId) => this.deleteAll(guildId));
  }

  /** An earlier release listed every game. Such lists are shortened when they are first read. */
  async of(guildId: string): Promise<ServerGames> {
    const { servers, duelLogs } = this.deps;
    const [server, log] = await Promise.all([servers.of(guildId), duelLogs.of(guildId)]);
    if (server.tournaments.length <= LISTED_GAMES.tournaments && log.duels.length <= LISTED_GAMES.duels)
      return { server, log };
    return this.inTurn(guildId, async () => ({
      server: await this.changeTournaments(guildId, LISTED_GAMES.tournaments, (same) => same),
      log: await this.changeDuels(guildId, LISTED_GAMES.duels, (same) => same),
    }));
  }

  /** With the games that are still listed. `games` must have been read first, so that none is missed as it moves. */
  async memberOf(guildId: string, userId: string, { server, log }: ServerGames): Promise<OwnRecord> {
    const stored = (await this.documents.get(`${guildId}/${userId}`)) ?? NEW_RECORD;
    return withGames(stored, userId, { duels: log.duels, tournaments: server.tournaments });
  }

  addDuel(guildId: string, duel: FinishedGame): Promise<DuelLog> {
    return this.inTurn(guildId, () =>
      this.changeDuels(guildId, LISTED_GAMES.duels - 1, (log) => withDuel(log, duel)),
    );
  }

  addTournament(guildId: string, tournament: Omit<FinishedTournament, 'season'>): Promise<Server> {
    return this.inTurn(guildId, () =>
      this.changeTournaments(guildId, LISTED_GAMES.tournaments - 1, (server) =>
        withTournament(server, tournament),
      ),
    );
  }

  /** Removes or renames a member. Their opponents are found from their own record and the server's lists, so those are changed last. */
  changeMember(guildId: string, change: MemberChange): Promise<void> {
    const { servers, duelLogs } = this.deps;
    return this.inTurn(guildId, async () => {
      const skipped = await this.changeOpponents(guildId, change);
      // A document in a newer format must not keep the others from being changed.
      const outcomes = await Promise.allSettled([
        this.documents.update(`${guildId}/${change.userId}`, (own) =>
          ownRecordAfter(change, own, [...skipped.keys()]),
        ),
        servers.amend(guildId, (server) => serverAfter(change, server)),
        duelLogs.amend(guildId, (log) => duelLogAfter(change, log)),
      ]);
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      for (const error of skipped.values()) throw error;
    });
  }

  /** Resolves with the errors of those whose records are in a newer format, by their ids. */
  private async changeOpponents(guildId: string, change: MemberChange): Promise<Map<string, unknown>> {
    const { userId } = change;
    const [own, server, log] = await Promise.all([
      this.documents.get(`${guildId}/${userId}`).catch(unlessNewer),
      this.deps.servers.of(guildId).catch(unlessNewer),
      this.deps.duelLogs.of(guildId).catch(unlessNewer),
    ]);
    // A move that was cut short may have reached an opponent's record, and not their own.
    const listed = [...(server?.tournaments ?? []), ...(log?.duels ?? [])].filter(
      (game) => positionIn(game, userId) !== -1,
    );
    const opponents = new Set([...Object.keys(own?.against ?? {}), ...ownersIn(listed)]);
    const known = Array.from(opponents, (opponent) => `${guildId}/${opponent}`);
    const keys = own?.reset ? await this.documents.keys(`${guildId}/`) : known;
    const errors = new Map<string, unknown>();
    const changeOne = (key: string): Promise<unknown> =>
      this.documents
        .update(key, (record) => record && recordAfter(change, record))
        .catch((error: unknown) => errors.set(key.slice(guildId.length + 1), error));
    await pMap(
      keys.filter((key) => key !== `${guildId}/${userId}`),
      changeOne,
      { concurrency: PARALLEL_READS },
    );
    // An outage is thrown only now, so that no write outlasts the server's turn.
    for (const error of errors.values()) unlessNewer(error);
    return errors;
  }

  /** First moves all but the latest `kept` duels, and then makes the change, in one write. */
  private async changeDuels(
    guildId: string,
    kept: number,
    change: (log: DuelLog) => DuelLog,
  ): Promise<DuelLog> {
    const { duelLogs } = this.deps;
    const duels = (await duelLogs.of(guildId)).duels.slice(0, -kept);
    const ids = await this.addToMembers(guildId, { duels, tournaments: [] });
    const shortened = (log: DuelLog): DuelLog =>
      ids.size === 0 ? log : { ...log, duels: log.duels.filter(({ id }) => !ids.has(id)) };
    return duelLogs.change(guildId, (log) => shortened(change(log)));
  }

  private async changeTournaments(
    guildId: string,
    kept: number,
    change: (server: Server) => Server,
  ): Promise<Server> {
    const { servers } = this.deps;
    const tournaments = (await servers.of(guildId)).tournaments.slice(0, -kept);
    const ids = await this.addToMembers(guildId, { duels: [], tournaments });
    return servers.change(guildId, (server) => withTournamentsSummed(change(server), ids));
  }

  /** Returns the games' ids. */
  private async addToMembers(guildId: string, games: Games): Promise<Set<string>> {
    const all = [...games.duels, ...games.tournaments];
    const add = (userId: string): Promise<unknown> =>
      this.documents.update(`${guildId}/${userId}`, (stored) => {
        const record = withGames(stored ?? NEW_RECORD, userId, games);
        return record === (stored ?? NEW_RECORD) ? stored : withoutOtherEntrants(record, userId);
      });
    await pMap(ownersIn(all), add, { concurrency: PARALLEL_READS });
    return new Set(all.map(({ id }) => id));
  }

  private async deleteAll(guildId: string): Promise<void> {
    for (const key of await this.documents.keys(`${guildId}/`))
      await this.documents.delete(key).catch(unlessNewer);
  }

  private inTurn<T>(guildId: string, task: () => Promise<T>): Promise<T> {
    return this.turns.take({ userId: guildId }, task);
  }
}
