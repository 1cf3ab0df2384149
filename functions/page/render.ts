import { html } from 'hono/html';
import { logFileName } from '../../core/api/battle-logs.js';
import { ARCHIVE_FILE, INPUT_FILES, RECORD_FILE, SUMMARY_FILE } from '../../core/api/file-names.js';
import { type GameRecord, type TournamentRecord, wasRolled } from '../../core/api/record.js';
import { fileNamed, fileNamesOf, type ResultFiles } from '../../core/api/result-files.js';
import { rulesetNameOf, rulesetOf } from '../../core/api/rulesets.js';
import { hasTeams } from '../../core/dnd/sheet/teams.js';
import { charsetOf } from '../../core/text/charset.js';
import { count } from '../../core/text/words.js';
import { versus } from '../../core/wizards/duel/narrate.js';
import { formatOf, hasBracket, pairingAt } from '../../core/wizards/tournament/tournament.js';
import { fragmentFor } from './browser/file-link.js';
import type { PageData } from './browser/page-data.js';
import { type Html, renderDocument, RESULT_BUNDLES } from './document.js';

/** For a page that a server hosts. */
interface Hosting {
  id: string;
  /** The page's own address, for a saved copy to lead back to. */
  url: string;
  maxBytes: number;
}

/** A hosted page carries copies of small files, so that it is whole when saved or attached in Discord. */
const MAX_COPIED_BYTES = 100_000;
/** Enough to read on the page. The file has the rest. */
const SHOWN_SUMMARY = { lines: 150, bytes: 20_000 };
const MAX_LISTED_LOGS = 50;

/** Both show in a link's preview, so neither gives the outcome away. */
function heading(record: GameRecord): { title: string; description: string } {
  if (record.game === 'session') {
    const { characters } = record.party;
    const title = `${hasTeams(characters) ? 'An encounter' : 'A free-for-all'} of ${count(characters.length, 'character')}`;
    return { title, description: 'Replay the session, round by round.' };
  }
  const { competitors, battles } = record;
  if (competitors.length === 2)
    return {
      title: versus(pairingAt(competitors, battles[0])),
      description: 'Replay the duel, round by round.',
    };
  // A count of a bracket's battles would give its refights away.
  const replayed = hasBracket(record) ? 'every match' : `all ${count(battles.length, 'battle')}`;
  return {
    title: `A ${formatOf(record).noun} of ${count(competitors.length, 'wizard')}`,
    description: `Replay ${replayed}, round by round.`,
  };
}

function replayCommand(record: GameRecord): string {
  const quoted = (text: string): string =>
    /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  const words =
    record.game === 'battle'
      ? ['battle roster.txt']
      : ['session characters.txt', wasRolled(record) ? '' : 'session.txt'];
  if (record.seed !== null)
    words.push(`--seed${record.seed.startsWith('-') ? '=' : ' '}${quoted(record.seed)}`);
  if (record.game === 'session' && record.options.sort !== 'file')
    words.push(`--sort ${record.options.sort}`);
  if (record.game === 'session') words.push(...rulesetOf(record.party).replayFlags(record));
  if (record.game === 'battle' && record.schedule) words.push(`--format ${record.schedule}`);
  if (record.options.strict) words.push('--strict');
  return `spellbrawl ${words.filter(Boolean).join(' ')}`;
}

/** Relative to the page. */
function filesAddress({ id }: Hosting): string {
  return `../results/${id}/`;
}

function fileLink(name: string, bytes: Uint8Array, hosting: Hosting | undefined): Html {
  const copy = (): string =>
    `data:text/plain;charset=${charsetOf(bytes)};base64,${Buffer.from(bytes).toString('base64')}`;
  if (!hosting) return html`<li><a href="${copy()}" download="${name}">${name}</a></li>`;
  const inCopy =
    bytes.length > MAX_COPIED_BYTES
      ? html`data-copy="" data-online="${hosting.url}/${name}?download"`
      : html`data-copy="${copy()}"`;
  return html`<li><a href="${filesAddress(hosting)}${name}?download" download="${name}" ${inCopy}>${name}</a></li>`;
}

function logLinks({ competitors, battles }: TournamentRecord, filesAt: string): Html {
  const items = battles.slice(0, MAX_LISTED_LOGS).map((battle, index) => {
    const name = logFileName({ battle: index + 1, part: 1 });
    return html`<li><a href="${filesAt}${name}?download" download="${name}">${name}</a> ${versus(pairingAt(competitors, battle))}</li>`;
  });
  const last = logFileName({ battle: battles.length, part: 1 });
  const rest =
    battles.length > MAX_LISTED_LOGS
      ? html`<p class="quiet">And so on, up to <a href="${filesAt}${last}">${last}</a>. Each replay has its own log to save.</p>`
      : '';
  return html`<details data-hosted>
    <summary>Each battle's log</summary>
    <ul class="logs">
      ${items}
    </ul>
    ${rest}
  </details>`;
}

function workshopLink(record: GameRecord, files: ResultFiles): Html {
  const [name] = INPUT_FILES[record.game];
  const fragment = fragmentFor(
    fileNamed(files, name),
    record.game === 'session' ? rulesetNameOf(record.party) : undefined,
  );
  return fragment
    ? html`<p data-hosted><a href="../workshop${fragment}">Open ${name} in the workshop</a> to change it, and see the odds.</p>`
    : html`<p data-hosted>${name} is too large for a link. To change it, save it and open it in <a href="../workshop">the workshop</a>.</p>`;
}

function filesSection(record: GameRecord, files: ResultFiles, hosting: Hosting | undefined): Html {
  const filesAt = hosting ? filesAddress(hosting) : null;
  const summary = SUMMARY_FILE[record.game];
  const bytes = fileNamed(files, summary);
  const lines = new TextDecoder().decode(bytes.subarray(0, SHOWN_SUMMARY.bytes)).split('\n');
  const isWhole = bytes.length <= SHOWN_SUMMARY.bytes && lines.length <= SHOWN_SUMMARY.lines;
  const text = (isWhole ? lines : lines.slice(0, -1).slice(0, SHOWN_SUMMARY.lines)).join('\n');
  const recordLink =
    filesAt === null
      ? ''
      : html`<li data-hosted><a href="${filesAt}${RECORD_FILE}?download" download="${RECORD_FILE}">${RECORD_FILE}</a></li>`;
  // Away from the server, the script puts a button in its place.
  const archiveLink = html`<li data-archive>${filesAt === null ? '' : html`<a href="${filesAt}${ARCHIVE_FILE}" download="${ARCHIVE_FILE}">${ARCHIVE_FILE}</a>`}</li>`;
  return html`<section aria-labelledby="files">
    <h2 id="files">Files</h2>
    <ul class="files">
      ${fileNamesOf(record).map((name) => fileLink(name, fileNamed(files, name), hosting))}${archiveLink}${recordLink}
    </ul>
    ${filesAt === null ? '' : workshopLink(record, files)}
    <details id="summary">
      <summary>Read ${summary} here</summary>
      <pre>${text}</pre>
      ${isWhole ? '' : html`<p class="quiet">That is only its start. Save ${summary}, above, for all of it.</p>`}
    </details>
    ${record.game === 'battle' && filesAt !== null ? logLinks(record, filesAt) : ''}
    <p class="quiet">
      ${record.seed === null ? '' : html`Seed <code>${record.seed}</code>.`} Replay it with
      <code>${replayCommand(record)}</code>
    </p>
  </section>`;
}

/** The result page: one file that loads nothing. */
export function renderPage(record: GameRecord, files: ResultFiles, hosting?: Hosting): string {
  const filesAt = hosting ? filesAddress(hosting) : null;
  const render = (data: PageData<GameRecord> | undefined): string => {
    const replay = data
      ? html`<div id="replay">
          <noscript
            ><p>The standings and charts need JavaScript. The files below hold every result.</p></noscript
          >
        </div>`
      : html`<p>
          This game is too large to replay here. Add <code>--html replay.html</code> to the command below.
        </p>`;
    return renderDocument({
      ...heading(record),
      ...(record.game === 'battle' && record.title && { title: record.title }),
      home: hosting && '../',
      body: html`${replay}${filesSection(record, files, hosting)}`,
      data,
      bundle: RESULT_BUNDLES[record.game],
    });
  };
  const whole = render({ record, filesAt });
  return hosting && Buffer.byteLength(whole) > hosting.maxBytes ? render(undefined) : whole;
}
