// Writes the bestiary, through the reader that pasted stat blocks go through. CONTRIBUTING.md says how to run it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Edition } from '../../core/dnd/fifth/data/bestiary.js';
import { partsOfBlock } from '../../core/dnd/fifth/read/block/entries.js';
import { readMonster } from '../../core/dnd/fifth/read/block/stat-block.js';
import { layoutOf } from '../../core/dnd/fifth/read/layout.js';
import { CORRECTIONS } from './corrections.js';
import { blockTextOf, type Open5eCreature } from './open5e.js';

const BESTIARY = 'core/dnd/fifth/data/bestiary.txt';
/** The newer one is looked in first. */
const EDITIONS: Edition[] = ['2024', '2014'];

function lineOf(source: Open5eCreature, edition: Edition): string[] {
  const { fields, lines, spellLevels = {}, isDropped } = CORRECTIONS[edition][source.name] ?? {};
  if (isDropped) return [];
  const creature = { ...source, ...fields };
  let text = blockTextOf(creature, lines);
  for (const [spell, level] of Object.entries(spellLevels))
    text = text.replace(new RegExp(`(?<=[:*,] )${spell}(?! \\(level)`), `${spell} (level ${level} version)`);

  const [block] = layoutOf(text.split('\n').map((line, at) => ({ number: at + 1, text: line }))).blocks;
  const monster = readMonster(partsOfBlock(block.lines), block.typeLine);
  if (typeof monster === 'string') throw new Error(`The ${edition} ${creature.name} ${monster}.`);
  return [`${creature.name}\t${edition}\t${JSON.stringify(monster.statistics)}\n`];
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder that has creatures-2014.json and creatures-2024.json.');

const table = EDITIONS.flatMap((edition) => {
  const path = join(folder, `creatures-${edition}.json`);
  const creatures = JSON.parse(readFileSync(path, 'utf8')) as Open5eCreature[];
  return creatures.flatMap((creature) => lineOf(creature, edition)).sort();
});
writeFileSync(BESTIARY, table.join(''));
console.log(`Wrote ${table.length} monsters to ${BESTIARY}.`);
