import type { Dice } from '../dice.js';
import { MAX_ATTACKS, MAX_FILE_BYTES } from '../limits.js';
import { type Attack, type Character, D20, type Party } from './party.js';
import { resolveAttack, startingHitPoints } from './session.js';

/** Why a rolled session ended. */
export type Stop = 'one left' | 'nobody can hurt' | 'attack limit' | 'size limit';

function attackLine({ attacker, move, target, roll }: Attack, characters: Character[]): string {
  return `${characters[attacker].name}\t${move}\t${characters[target].name}\t${roll}\n`;
}

/** The text of session.txt, in the form that strict reading takes. */
export function writeAttacks({ characters }: Party, attacks: Attack[]): string {
  return `${attacks.length}\n${attacks.map((attack) => attackLine(attack, characters)).join('')}`;
}

function whyOver(living: number[], characters: Character[]): Stop | undefined {
  if (living.length < 2) return 'one left';
  const exposed = living.filter((position) => characters[position].armorClass <= D20);
  const canHurt = (attacker: number): boolean =>
    characters[attacker].signatureMove.damage > 0 && exposed.some((target) => target !== attacker);
  return living.some(canHurt) ? undefined : 'nobody can hurt';
}

/** Lets the party fight by itself. The order of the rolls is part of what a seed means. */
export function rollAttacks({ characters }: Party, dice: Dice): { attacks: Attack[]; stop: Stop } {
  const living = characters.map((_, position) => position);
  const initiative = characters.map(() => dice.roll(D20));
  const turnOrder = living.toSorted((x, y) => initiative[y] - initiative[x]);
  const hp = startingHitPoints(characters);
  const encoder = new TextEncoder();
  const attacks: Attack[] = [];
  let lineBytes = 0;

  let stop = whyOver(living, characters);
  for (let turn = 0; !stop; turn++) {
    const attacker = turnOrder[turn % turnOrder.length];
    const place = living.indexOf(attacker);
    if (place === -1) continue;
    if (attacks.length === MAX_ATTACKS) return { attacks, stop: 'attack limit' };

    const pick = dice.roll(living.length - 1) - 1;
    const target = living[pick < place ? pick : pick + 1];
    const attack = { attacker, move: characters[attacker].signatureMove.name, target, roll: dice.roll(D20) };
    lineBytes += encoder.encode(attackLine(attack, characters)).length;
    if (`${attacks.length + 1}\n`.length + lineBytes > MAX_FILE_BYTES) return { attacks, stop: 'size limit' };

    attacks.push(attack);
    if (resolveAttack(attack, characters, hp).kills) {
      living.splice(living.indexOf(target), 1);
      stop = whyOver(living, characters);
    }
  }
  return { attacks, stop };
}
