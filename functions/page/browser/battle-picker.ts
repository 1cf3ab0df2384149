import { versus } from '../../../core/duel/narrate.js';
import { battleTitles } from '../../../core/tournament/bracket.js';
import { pairingAt, type Tournament } from '../../../core/tournament/tournament.js';
import { element } from './dom.js';

/** A longer list is slow to open and no use to read. Past it, a battle is picked by its two wizards. */
const MAX_LISTED_BATTLES = 300;

export interface BattlePicker {
  nodes: HTMLElement[];
  /** Both count from 1. */
  show(battle: number): void;
}

function menu(label: string, choices: string[], onPick: () => void): HTMLSelectElement {
  const node = element(
    'select',
    { 'aria-label': label },
    choices.map((text) => element('option', {}, text)),
  );
  node.addEventListener('change', onPick);
  return node;
}

export function battlePicker(tournament: Tournament, onPick: (battle: number) => void): BattlePicker {
  const { battles, competitors } = tournament;
  if (battles.length <= MAX_LISTED_BATTLES) {
    const choices = battleTitles(tournament).map(
      (title, index) => `${title}: ${versus(pairingAt(competitors, battles[index]))}`,
    );
    const one = menu('Battle', choices, () => onPick(one.selectedIndex + 1));
    return { nodes: battles.length > 1 ? [one] : [], show: (battle) => (one.selectedIndex = battle - 1) };
  }

  const pick = (): void => {
    const [a, b] = two.map(({ selectedIndex }) => selectedIndex).sort((x, y) => x - y);
    if (a !== b) onPick(1 + battles.findIndex((battle) => battle.a === a && battle.b === b));
  };
  const two = ['One wizard', 'The other wizard'].map((label) =>
    menu(
      label,
      competitors.map(({ name }) => name),
      pick,
    ),
  );
  return {
    nodes: two,
    show: (battle) =>
      ([two[0].selectedIndex, two[1].selectedIndex] = [battles[battle - 1].a, battles[battle - 1].b]),
  };
}
