import type { JSX } from 'preact';
import { SUMMARY_FILE } from '../../../core/api/file-names.js';
import type { GameRecord, SessionRecord, TournamentRecord } from '../../../core/api/record.js';
import { replayParty } from '../../../core/api/rulesets.js';
import { summarise } from '../../../core/api/summarise.js';
import { narrateChampions } from '../../../core/wizards/tournament/narrate.js';
import { standings } from '../../../core/wizards/tournament/standings.js';
import { Sentence, withMarks } from '../browser/names.js';
import { DataTable, LongList, Portrait } from '../browser/parts.js';
import { saveText } from '../browser/saved-copy.js';
import type { WorkState } from '../browser/use-work.js';
import type { Published } from './publish.js';

/** The focus comes here, and not to a button, so that a key that is still held presses nothing. */
function Verdict({ text }: { text: string }): JSX.Element {
  return (
    <p class="verdict" tabIndex={-1} data-focus>
      <Sentence text={text} />
    </p>
  );
}

function TournamentEnding({ record }: { record: TournamentRecord }): JSX.Element {
  const { competitors } = record;
  const table = standings(record);
  const rows = table.map(({ place, position, wins, draws, losses }) => [
    <span class="entrant">
      <span class="place">{place}.</span> <Portrait of={competitors[position]} />{' '}
      <bdi>{competitors[position].name}</bdi>
    </span>,
    wins,
    draws,
    losses,
  ]);
  return (
    <>
      <div class="entrant champion">
        {table[1].place > 1 && <Portrait of={competitors[table[0].position]} />}
        <Verdict text={`🏆 ${narrateChampions({ ...record, competitors: withMarks(competitors) })}`} />
      </div>
      <DataTable kind="final" headings={['Wizard', 'Won', 'Drew', 'Lost']} rows={rows} first={12} />
    </>
  );
}

function SessionEnding({ record }: { record: SessionRecord }): JSX.Element {
  const { hasWinner, verdict, survivors, deaths } = replayParty(record, withMarks).ending;
  const lines = [...survivors.map((line) => `❤️ ${line}`), ...deaths.map((line) => `💀 ${line}`)];
  return (
    <>
      <Verdict text={`${hasWinner ? '🏆 ' : ''}${verdict.join(' ')}`} />
      <LongList kind="final" items={lines} first={20}>
        {(line) => (
          <li>
            <Sentence text={line} />
          </li>
        )}
      </LongList>
    </>
  );
}

function ResultLinks({
  publishing: { isWorking, value },
  name,
}: {
  publishing: WorkState<Published>;
  name: string;
}): JSX.Element | null {
  if (isWorking) return <p class="notice">Storing the result…</p>;
  if (!value) return null;
  if ('failure' in value) return <p class="notice">The result was not stored. {value.failure}</p>;
  return (
    <p class="notice">
      Results and replay: <a href={value.url}>{value.url}</a>. Or just <a href={value.files[name]}>{name}</a>
    </p>
  );
}

export interface EndingProps {
  record: GameRecord;
  publishing: WorkState<Published>;
  onClose: () => void;
}

export function Ending({ record, publishing, onClose }: EndingProps): JSX.Element {
  const name = SUMMARY_FILE[record.game];
  return (
    <div class="ending">
      {record.game === 'battle' ? <TournamentEnding record={record} /> : <SessionEnding record={record} />}
      <ResultLinks publishing={publishing} name={name} />
      <div class="controls">
        <button type="button" onClick={() => saveText(name, summarise(record))}>
          Save {name}
        </button>
        <button type="button" onClick={onClose}>
          Close the game
        </button>
      </div>
      <p class="quiet">
        The seed was <code>{record.seed}</code>. The same text and seed play the same game in Discord and in
        the terminal.
      </p>
    </div>
  );
}
