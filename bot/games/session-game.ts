import { replaySession, type SessionRecord, type SessionReplay, wasRolled } from '../../core/api/record.js';
import { SUMMARY_FILE } from '../../core/api/result-files.js';
import { OTHERS, paint, PALETTE } from '../../core/chart/palette.js';
import { sessionPaints } from '../../core/party/chart.js';
import {
  describeCharacter,
  narrateAttack,
  narrateDeath,
  narrateSessionEnding,
  NO_ATTACKS,
  SESSION_RULES_CHANGED,
} from '../../core/party/narrate.js';
import { isAlive } from '../../core/party/party.js';
import { type AttackEvent, hitPointsAfter } from '../../core/party/session.js';
import { count, shorten } from '../../core/text/words.js';
import { bar, BLANK, md, type MessageLine } from '../format/markdown.js';
import type { Draft } from '../format/post.js';
import { atMost, Extra, WAIT_FOR_EXTRAS_MS } from './extra.js';
import type { Game, GameTools } from './game.js';

const ICONS: Record<AttackEvent['result'], string> = {
  landed: '💥',
  'too low': '🛡️',
  'not the signature move': '💨',
};
const BYTES_FOR_THE_PICTURE = 100_000;
const BYTES_FOR_AN_ATTACK = 200;
const LEGEND_NAME_LENGTH = 24;

export class SessionGame implements Game {
  readonly chapters = 1;
  readonly canSkipChapters = false;
  readonly endingFiles: string[];
  readonly cacheBytes: number;
  private readonly session: SessionReplay;
  private picture: Extra<Uint8Array> | undefined;

  constructor(
    private readonly record: SessionRecord,
    private readonly tools: GameTools,
  ) {
    this.session = replaySession(record);
    this.endingFiles = [SUMMARY_FILE.session, ...(wasRolled(record) ? ['session.txt'] : [])];
    this.cacheBytes = BYTES_FOR_THE_PICTURE + BYTES_FOR_AN_ATTACK * record.attacks.length;
  }

  roundsIn(): number {
    return Math.max(1, this.session.rounds.length);
  }

  introduction(): Draft {
    const { characters, rounds } = this.session;
    const length = wasRolled(this.record) ? 'rolled by the dice' : count(rounds.length, 'round');
    return {
      head: [md`🎲 **A free-for-all of ${count(characters.length, 'character')}, ${length}**`],
      body: characters.map(
        (character, position) =>
          md`${this.squareOf(position)} **${character.name}**: ${describeCharacter(character)}`,
      ),
      overflowName: 'party.txt',
    };
  }

  round(_chapter: number, index: number): Draft {
    const { characters, rounds, rulesChanged } = this.session;
    const overflowName = 'round.txt';
    const events = rounds.at(index);
    if (!events)
      return { head: [md`${rulesChanged ? SESSION_RULES_CHANGED : NO_ATTACKS}`], body: [], overflowName };

    const attacks = events.flatMap((event) => [
      md`${ICONS[event.result]} ${narrateAttack(event, characters)}`,
      ...(event.kills ? [md`💀 **${narrateDeath(event, characters)}**`] : []),
    ]);
    const hp = hitPointsAfter(this.session, index + 1);
    const everyone = characters.map(
      ({ name, hp: full }, at) =>
        md`${isAlive(hp[at]) ? this.squareOf(at) : '💀'} ${bar(hp[at], full)} **${name}** ${hp[at]}/${full} HP`,
    );
    const landed = events.filter(({ result }) => result === 'landed').length;
    const deaths = count(events.filter(({ kills }) => kills).length, 'death');
    return {
      head: [md`**Round ${index + 1}**`],
      gist: md`${count(events.length, 'attack')}, ${landed} landed, ${deaths}. ${count(hp.filter(isAlive).length, 'character')} still standing.`,
      body: [...attacks, BLANK, ...everyone],
      bare: [md`**Round ${index + 1}**`],
      overflowName,
    };
  }

  async ending(): Promise<Draft> {
    await atMost(WAIT_FOR_EXTRAS_MS, this.prepare());
    const { record } = this;
    const {
      verdict: [top, ...why],
      survivors,
      deaths,
    } = narrateSessionEnding(this.session, record.stop);
    const picture = this.picture?.value;
    return {
      head: [md`🏆 **${top}**`, ...why.map((reason) => md`${reason}`), BLANK],
      body: [...survivors.map((line) => md`❤️ ${line}`), ...deaths.map((line) => md`💀 ${line}`)],
      foot: [
        BLANK,
        ...(picture ? [this.legend()] : []),
        ...(wasRolled(record) ? [md`Seed: ${record.seed}`] : []),
      ],
      files: picture
        ? [{ name: 'chart.png', bytes: picture, description: 'Everyone’s hit points by round' }]
        : [],
      overflowName: 'ending.txt',
    };
  }

  async prepare(): Promise<void> {
    if (this.session.rounds.length === 0) return;
    this.picture ??= new Extra(() => this.tools.jobs.sessionPicture(this.session), this.tools.logError);
    await this.picture.ready;
  }

  /** In a larger party the chart's colours go to those who last longest, so showing them early would give the ending away. */
  private squareOf(position: number): string {
    return this.session.characters.length > PALETTE.length ? '▫️' : paint(position).square;
  }

  private legend(): MessageLine {
    const { characters } = this.session;
    const named = sessionPaints(this.session).flatMap((place, at) =>
      place < PALETTE.length
        ? [`${paint(place).square} ${shorten(characters[at].name, LEGEND_NAME_LENGTH)}`]
        : [],
    );
    return md`-# In the chart: ${[...named, ...(characters.length > named.length ? [`${OTHERS.square} the rest`] : [])].join('  ')}`;
  }
}
