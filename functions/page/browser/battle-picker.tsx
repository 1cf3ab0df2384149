import type { JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { versus } from '../../../core/wizards/duel/narrate.js';
import { battleTitles } from '../../../core/wizards/tournament/bracket.js';
import { pairingAt, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { Page } from './context.js';

/** A longer list is slow to open and no use to read. Past it, a battle is picked by its two wizards. */
const MAX_LISTED_BATTLES = 300;

function Menu({
  label,
  choices,
  chosen,
  onPick,
}: {
  label: string;
  choices: string[];
  chosen: number;
  onPick: (index: number) => void;
}): JSX.Element {
  const options = useMemo(
    () => choices.map((text, index) => <option value={index}>{text}</option>),
    [choices],
  );
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={({ currentTarget }) => onPick(currentTarget.selectedIndex)}
    >
      {options}
    </select>
  );
}

/** Each menu keeps the wizard that was picked in it, whichever of the two is earlier in the file. */
function PairPicker({ tournament: { battles }, battle, onPick }: PickerProps): JSX.Element {
  const { names } = useContext(Page);
  const [picked, setPicked] = useState({ battle: 0, pair: [0, 0] });
  const { a, b } = battles[battle - 1];
  const pair = picked.battle === battle ? picked.pair : [a, b];
  const pick = (next: number[]): void => {
    const found = 1 + battles.findIndex((one) => one.a === Math.min(...next) && one.b === Math.max(...next));
    setPicked({ battle: found || battle, pair: next });
    if (found) onPick(found);
  };
  return (
    <>
      {['One wizard', 'The other wizard'].map((label, at) => (
        <Menu label={label} choices={names} chosen={pair[at]} onPick={(one) => pick(pair.with(at, one))} />
      ))}
      {pair[0] === pair[1] && <span role="status">Pick two different wizards.</span>}
    </>
  );
}

interface PickerProps {
  tournament: Tournament;
  /** From 1, here and in `onPick`. */
  battle: number;
  onPick: (battle: number) => void;
}

export function BattlePicker(props: PickerProps): JSX.Element | null {
  const { tournament, battle, onPick } = props;
  const { battles, competitors } = tournament;
  const choices = useMemo(
    () =>
      battles.length > MAX_LISTED_BATTLES
        ? undefined
        : battleTitles(tournament).map(
            (title, index) => `${title}: ${versus(pairingAt(competitors, battles[index]))}`,
          ),
    [tournament],
  );
  if (battles.length === 1) return null;
  return (
    <div class="controls">
      {choices ? (
        <Menu label="Battle" choices={choices} chosen={battle - 1} onPick={(index) => onPick(index + 1)} />
      ) : (
        <PairPicker {...props} />
      )}
    </div>
  );
}
