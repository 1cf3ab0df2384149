import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { foesIn, withFoeCount } from '../../../core/api/encounter.js';
import { findMonster, statisticsOf } from '../../../core/dnd/fifth/data/bestiary.js';
import { CLASS_NAMES, MAX_LEVEL } from '../../../core/dnd/fifth/data/heroes.js';
import { monsterNames, namesLike } from '../../../core/dnd/fifth/read/completions.js';
import { withItemAdded, withItemsChanged } from '../../../core/dnd/fifth/read/named-edits.js';
import { MONSTERS, type NamedItem, PARTY } from '../../../core/dnd/fifth/read/named.js';
import { MAX_CHARACTERS } from '../../../core/limits.js';
import { textIn } from '../../../core/text/charset.js';
import { fileOfText } from '../../../core/text/file-text.js';
import type { FileActions } from './file-actions.js';
import type { FightParts } from './jobs.js';
import { RemoveButton, Stepper } from './stepper.js';

type Edit = FileActions['edit'];

const FIRST_LEVEL = 5;
const MAX_MATCHES = 6;

function ItemRow({ item, position, edit }: { item: NamedItem; position: number; edit: Edit }): JSX.Element {
  const change = (changed: (latest: NamedItem) => NamedItem | undefined): boolean =>
    edit((text) => withItemsChanged(text, (one, at) => (at === position ? changed(one) : one)));
  const kind = 'monster' in item ? item.monster.name : item.className;
  const name = item.ownName ?? kind;
  const copies = item.copies ?? 1;
  const remove = <RemoveButton name={name} onRemove={() => change(() => undefined)} />;
  if ('monster' in item) {
    const step = (by: number): boolean =>
      change((one) => ({ ...one, copies: Math.max(1, (one.copies ?? 1) + by) }));
    return (
      <li>
        <bdi>{name}</bdi>
        <Stepper label="Count" owner={name} values={[copies]} least={1} most={MAX_CHARACTERS} onStep={step} />
        {remove}
      </li>
    );
  }
  return (
    <li>
      <label>
        {item.ownName && <bdi>{item.ownName}</bdi>}
        {copies > 1 && <span>{copies} ×</span>}
        <select
          aria-label={`Class of ${name}`}
          value={kind}
          onChange={({ currentTarget }) =>
            change((one) => ({ ...one, className: CLASS_NAMES[currentTarget.selectedIndex] }))
          }
        >
          {CLASS_NAMES.map((className) => (
            <option value={className}>{className}</option>
          ))}
        </select>
      </label>
      <Stepper
        label="Level"
        owner={name}
        values={[item.level]}
        least={1}
        most={MAX_LEVEL}
        onStep={(by) => change((one) => levelled(one, by))}
      />
      {remove}
    </li>
  );
}

function levelled(item: NamedItem, by: number): NamedItem {
  return 'level' in item ? { ...item, level: Math.min(MAX_LEVEL, Math.max(1, item.level + by)) } : item;
}

/** A foe from a stat block or a table. */
function OtherFoeRow({ name, count, edit }: { name: string; count: number; edit: Edit }): JSX.Element {
  const step = (by: number): boolean =>
    edit((text) => {
      const file = fileOfText('', text);
      const position = foesIn(file).findIndex((foe) => foe.name === name);
      const changed = position === -1 ? undefined : withFoeCount(file, position, by);
      return changed && textIn(changed.bytes);
    });
  return (
    <li>
      <bdi>{name}</bdi>
      <Stepper label="Count" owner={name} values={[count]} least={1} most={MAX_CHARACTERS} onStep={step} />
    </li>
  );
}

function challengeInWords(challenge: number | undefined): string {
  if (challenge === undefined) return '';
  return ` · CR ${challenge > 0 && challenge < 1 ? `1/${1 / challenge}` : challenge}`;
}

function MonsterSearch({ edit }: { edit: Edit }): JSX.Element {
  const [typed, setTyped] = useState('');
  const names = typed.trim() === '' ? [] : namesLike(typed.trim(), monsterNames()).slice(0, MAX_MATCHES);
  const monsters = names.flatMap((name) => findMonster(name) ?? []);
  const add = (monster: (typeof monsters)[number]): void => {
    edit((text) => withItemAdded(text, { monster, team: MONSTERS, copies: undefined, ownName: undefined }));
    setTyped('');
  };
  return (
    <>
      <input
        type="search"
        aria-label="Add a monster"
        placeholder="Add a monster: type its name"
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={({ key }) => key === 'Enter' && monsters.length > 0 && add(monsters[0])}
      />
      <div class="controls found">
        {monsters.map((monster) => (
          <button type="button" onClick={() => add(monster)}>
            {monster.name}
            {challengeInWords(statisticsOf(monster).challenge)}
          </button>
        ))}
        {typed.trim() !== '' && monsters.length === 0 && (
          <p class="quiet">The SRD has no such monster. Paste its stat block into the text.</p>
        )}
      </div>
    </>
  );
}

export function FightBuilder({ items, otherFoes, unlisted, edit }: FightParts & { edit: Edit }): JSX.Element {
  const rowsOf = (team: string): JSX.Element[] =>
    items.flatMap((item, position) => (item.team === team ? <ItemRow {...{ item, position, edit }} /> : []));
  const heroes = items.flatMap((item) => ('level' in item && item.team === PARTY ? item : []));
  const level = heroes.at(-1)?.level ?? FIRST_LEVEL;
  const className =
    CLASS_NAMES.find((name) => heroes.every((hero) => hero.className !== name)) ?? CLASS_NAMES[0];
  const addHero = (): boolean =>
    edit((text) =>
      withItemAdded(text, { className, level, team: PARTY, copies: undefined, ownName: undefined }),
    );
  const stepAll = (by: number): boolean =>
    edit((text) => withItemsChanged(text, (item) => (item.team === PARTY ? levelled(item, by) : item)));
  return (
    <>
      <h3>The party</h3>
      <ul class="fighters">
        {rowsOf(PARTY)}
        <li>
          <button type="button" onClick={addHero}>
            Add a hero
          </button>
          {heroes.length > 1 && (
            <Stepper
              label="Levels"
              owner="the whole party"
              values={heroes.map((hero) => hero.level)}
              least={1}
              most={MAX_LEVEL}
              onStep={stepAll}
            />
          )}
        </li>
      </ul>
      <h3>The monsters</h3>
      <ul class="fighters">
        {rowsOf(MONSTERS)}
        {otherFoes.map((foe) => (
          <OtherFoeRow {...foe} edit={edit} />
        ))}
      </ul>
      <MonsterSearch edit={edit} />
      {unlisted > 0 && <p class="quiet">The text has {unlisted} more, which can be changed only there.</p>}
    </>
  );
}
