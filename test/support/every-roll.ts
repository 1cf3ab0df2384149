// The engine's exact chances, found by playing it under every sequence of rolls. Nothing here asks the solver.
import { newFighter } from '../../core/wizards/duel/fighter.js';
import { flees, takeTurn } from '../../core/wizards/duel/turn.js';
import { MAX_BATTLE_ROUNDS } from '../../core/limits.js';

/**
 * The chance of each thing that `play` can return. With `d100Step` at 20, a d100 shows only 20, 40, … 100, which is still
 * exact where every chance is a multiple of 20.
 */
export function underEveryRoll(play, { d100Step = 1 } = {}) {
  const chances = new Map();
  const rolls = [];
  do {
    let [at, sequences] = [0, 1];
    const result = play({
      roll(sides) {
        const step = sides === 100 ? d100Step : 1;
        rolls[at] ??= { shows: step, step, sides };
        sequences *= sides / step;
        return rolls[at++].shows;
      },
    });
    chances.set(result, (chances.get(result) ?? 0) + 1 / sequences);
    // Counts on like an odometer.
    while (rolls.length > 0 && rolls.at(-1).shows === rolls.at(-1).sides) rolls.pop();
    if (rolls.length > 0) rolls.at(-1).shows += rolls.at(-1).step;
  } while (rolls.length > 0);
  return chances;
}

/** What a turn leaves: "caster's HP, foe's HP, spell's damage, its strikes left", or "felled". */
export const describeTurn = (hp, foeHp, { spellDamage, spellRounds }) =>
  foeHp < 1 ? 'felled' : [hp, foeHp, spellRounds && spellDamage, spellRounds].join();

export function playedTurn([caster, foe], { hp, foeHp, spell }, options) {
  const [own, other] = [0, 1].map((side) => newFighter([caster, foe], side));
  return underEveryRoll((dice) => {
    Object.assign(own, spell, { hp });
    other.hp = foeHp;
    takeTurn(own, other, dice);
    return describeTurn(own.hp, other.hp, own);
  }, options);
}

export function playedStay(pairing, hp, options) {
  const fighter = { ...newFighter(pairing, 0), hp };
  return underEveryRoll((dice) => flees(fighter, dice), options).get(false) ?? 0;
}

function remembering(compute) {
  const known = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!known.has(key)) known.set(key, compute(...args));
    return known.get(key);
  };
}

/** Follows all of a battle's states forward, round by round, up to the cap. For a few hit points only. */
export function playedOdds(pairing, options) {
  const views = [pairing, pairing.toReversed()];
  const turn = remembering((side, [hp, spellDamage, spellRounds], foeHp) =>
    playedTurn(views[side], { hp, foeHp, spell: { spellDamage, spellRounds } }, options),
  );
  const stay = remembering((side, hp) => playedStay(views[side], hp, options));

  // The first three places are the ends: A has won, B has won, a draw. The rest are states, each with where a round leads.
  const states = [[], [], []];
  const placeOf = remembering((state) => states.push(state) - 1);
  const leads = [];
  placeOf(pairing.map(({ hp }) => [hp, 0, 0]));
  for (let place = 3; place < states.length; place++) {
    const next = new Map();
    const add = (to, chance) => chance > 0 && next.set(to, (next.get(to) ?? 0) + chance);
    const play = (state, [side, ...later], chance) => {
      if (side === undefined) {
        const [a, b] = state.map(([hp], own) => stay(own, hp));
        [a * (1 - b), b * (1 - a), (1 - a) * (1 - b)].forEach((part, end) => add(end, chance * part));
        return a * b > 0 && add(placeOf(state), chance * a * b);
      }
      for (const [result, part] of turn(side, state[side], state[1 - side][0])) {
        const [hp, foeHp, ...spell] = result.split(',').map(Number);
        const after = [[hp, ...spell], state[1 - side].with(0, foeHp)];
        if (result === 'felled') add(side, chance * part);
        else play(side === 0 ? after : after.toReversed(), later, chance * part);
      }
    };
    play(states[place], [0, 1], 0.5);
    play(states[place], [1, 0], 0.5);
    // The chances add up to 1 but for rounding, which 10,000 rounds would multiply past what the tests allow.
    const total = [...next.values()].reduce((sum, chance) => sum + chance);
    leads[place] = { to: [...next.keys()], chances: Array.from(next.values(), (chance) => chance / total) };
  }

  let [now, meanRounds, going] = [new Float64Array(states.length).fill(1, 3, 4), 0, 1];
  for (let round = 0; round < MAX_BATTLE_ROUNDS && going > 1e-16; round++) {
    meanRounds += going;
    const after = now.slice().fill(0, 3);
    for (let place = 3; place < states.length; place++) {
      const { to, chances } = leads[place];
      for (let at = 0; at < to.length; at++) after[to[at]] += now[place] * chances[at];
    }
    now = after;
    going = now.subarray(3).reduce((sum, chance) => sum + chance);
  }
  return { winA: now[0], winB: now[1], draw: now[2] + going, meanRounds };
}
