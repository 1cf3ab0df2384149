import { Findings } from '../../text/problems.js';
import { quote } from '../../text/words.js';

const HEALING =
  /^(mass |greater |lesser )?(cure (\w+ )?wounds|healing (word|touch|hands|spirit)|heal(ing)?|lay on hands|prayer of healing|second wind|goodberry|potion of healing|healing potion)$/i;

/** Every move is an attack, whatever it is called. */
export function noteHealingMove(name: string, line: number, findings: Findings): void {
  if (HEALING.test(name))
    findings.note(
      'moves named like healing',
      line,
      `${quote(name)} is being used as an attack. To heal, put it in a column headed "Heal", like "1d4+4 3/day ${name}".`,
    );
}
