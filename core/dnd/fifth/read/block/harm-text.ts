// An action that needs no attack roll.
import type { HarmEffect } from '../../rules/effects.js';
import { drainsIn, type ReadEffect } from './attack-text.js';
import { damagePhrases } from './damage-text.js';
import { readOutcome, sentencesIn } from './outcome-text.js';
import { findSave, FORCES_SAVE } from './save-text.js';
import { needsIn, OUT_OF_A_FIGHT, targetsIn, UNTRACKED_PREMISE, UNTRACKED_TARGET } from './target-text.js';

/** After the damage has been given, a save stands against it only if the text says so. */
const SAVE_COVERS_DAMAGE =
  /\b(?:unless|avoid|fails?|no damage|negates?(?: (?:the|this|all) (?:damage|effect)|[.,]|$))/i;

export function readHarm(text: string): ReadEffect<HarmEffect> {
  const found = findSave(text);
  // The 2024 layout names its targets after the DC, and the older one before it.
  const afterDc = found
    ? (/^,.{0,250}?(?=\. (?:First |Failure|[A-Z])|$)/.exec(text.slice(found.end))?.[0] ?? '')
    : '';
  const isNewer = found !== undefined && /DC ?\d+$/.test(text.slice(found.start, found.end));
  const before = text.slice(0, found?.start ?? text.search(/\btakes? \d|$/));
  const targetWords = isNewer ? `${afterDc}. ${before}` : before;
  const isUnread = !found && FORCES_SAVE.test(text);
  if (OUT_OF_A_FIGHT.test(targetWords)) return { effect: undefined, isPartial: false, mismatches: [] };
  if (isUnread || UNTRACKED_TARGET.test(targetWords) || (found && UNTRACKED_PREMISE.test(text)))
    return { effect: undefined, isPartial: true, mismatches: [] };

  // Some books give the damage first, and the save after it.
  const harmAt = damagePhrases(before).at(0)?.start ?? -1;
  const fromSave = text.slice((found?.end ?? 0) + (isNewer ? afterDc.length : 0)).replace(/^[.,]? /, '');
  const results = found && harmAt !== -1 ? text.slice(harmAt) : fromSave;
  const isCertain =
    found !== undefined && harmAt !== -1 && !found.save.halves && !SAVE_COVERS_DAMAGE.test(results);
  const { outcome, ...reading } = isCertain
    ? { ...readOutcome(before.slice(harmAt).split(/,? and |\. /)[0]), isPartial: true }
    : readOutcome(found ? results : sentencesIn(text).slice(0, 3).join(' '), found?.save);
  const isAimed =
    found !== undefined ||
    (outcome?.damage !== undefined && /\b(?:creatures?|target|enem\w+)\b[^.]{0,120} takes? \d/i.test(text));
  if (!outcome || !isAimed)
    return { ...reading, effect: undefined, isPartial: reading.isPartial || outcome?.damage !== undefined };
  const effect: HarmEffect = {
    kind: 'harm',
    ...targetsIn(targetWords),
    ...needsIn(targetWords),
    ...(/\b(?:one|each|any|every|a) humanoid\b(?! or| and)/i.test(targetWords) && { onlyHumanoids: true }),
    ...drainsIn(text),
    ...outcome,
  };
  return { ...reading, effect };
}
