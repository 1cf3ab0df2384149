import type { JSX } from 'preact';
import type { GameRecord } from '../../../core/api/record.js';
import { Panel } from '../browser/parts.js';
import { useWork } from '../browser/use-work.js';
import { workPool } from './jobs.js';
import type { GameRequest } from './play-form.js';
import { Playthrough } from './playthrough.js';
import { publish } from './publish.js';

interface GamePanelProps {
  request: GameRequest;
  /** The text as it is now. */
  text: string;
  canPublish: boolean;
  onClose: () => void;
}

/** A game that has begun goes on, whatever is typed meanwhile. */
export function GamePanel({ request, text, canPublish, onClose }: GamePanelProps): JSX.Element | null {
  const { isWorking, value: played } = useWork(request, (input, signal) =>
    workPool.run('play', [input], signal),
  );
  const record = played?.ok ? played.value : undefined;
  const publishing = useWork(canPublish ? record : undefined, ({ game }: GameRecord) =>
    publish(request, game),
  );
  const isOfEarlierText = request.text !== text;
  if (!isWorking && !record && isOfEarlierText) return null;

  const whyNot = played?.ok === false ? played.problems[0].message : 'Reload the page, and try again.';
  return (
    <Panel title="The game">
      <p role="status">{isWorking ? 'Rolling the dice…' : !record && `It cannot be played. ${whyNot}`}</p>
      {record && <Playthrough key={request.key} {...{ record, publishing, onClose }} gameKey={request.key} />}
      {record && isOfEarlierText && (
        <p class="notice">The text has changed since this game began. Press Play for a new one.</p>
      )}
    </Panel>
  );
}
