import type { JSX } from 'preact';
import { type Field, FIELDS } from '../../../core/wizards/roster/fields.js';

function partsOf({ numbers, text, required }: Field): string {
  if (numbers.length > 1) return [...numbers.map(({ label }) => label), text ?? []].flat().join(', ');
  return required ? 'required' : 'optional';
}

export function FieldGuide(): JSX.Element {
  return (
    <ul class="guide">
      {FIELDS.map((field) => (
        <li>
          <code>
            {field.key}: {field.example}
          </code>{' '}
          <span class="quiet">{partsOf(field)}</span>
        </li>
      ))}
      <li class="quiet">
        POW helps a wizard to hit, and DEF helps them to dodge. A chance is out of 100. A wizard heals or
        flees only with fewer hit points than the threshold.
      </li>
    </ul>
  );
}

const WAYS_TO_WRITE_A_FIGHT = {
  '4 at level 5 vs 2 Owlbears, Troll':
    'A fighter, a cleric, a rogue and a wizard, against monsters of the SRD.',
  'Party: Hilde: Fighter 5, Wizard 4': 'Heroes by class and level. A name may come first.',
  'Monsters: 3 Wolves, Lich (2014)': 'A year picks that edition’s monster.',
  'Name, HP, AC, Damage, Bonus, Team\nOrc, 15, 13, 1d12+3, +5, Monsters':
    'A table, for creatures with your own numbers.',
};

export function FightGuide(): JSX.Element {
  return (
    <ul class="guide">
      {Object.entries(WAYS_TO_WRITE_A_FIGHT).map(([example, meaning]) => (
        <li>
          <pre>{example}</pre>
          <span class="quiet">{meaning}</span>
        </li>
      ))}
      <li class="quiet">
        For any other monster, paste its whole stat block, with its name on the first line.
      </li>
    </ul>
  );
}
