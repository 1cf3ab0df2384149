import { html } from 'hono/html';
import { creditsSection } from './credits.js';
import { pageBundle, renderDocument } from './document.js';
import ambush from '../../examples/ambush.txt?raw';
import characters from '../../examples/characters.txt?raw';
import duel from '../../examples/duel.txt?raw';
import encounter from '../../examples/encounter.csv?raw';
import spreadsheet from '../../examples/spreadsheet.csv?raw';
import wizards from '../../examples/wizards.txt?raw';
import style from './styles/workshop.css?raw';
import script from './workshop/main.tsx?script'; // oxlint-disable-line import/default -- the build makes it

/** By label. They reach the script as the page's data. The first is what a new visitor sees. */
const WORKSHOP_EXAMPLES = {
  'Four wizards': wizards,
  'A duel': duel,
  'Wizards in a table': spreadsheet,
  'A D&D free-for-all': characters,
  'A D&D encounter': encounter,
  'A 5e encounter, with stat blocks': ambush,
};

export const WORKSHOP_BUNDLE = pageBundle(script, [style]);

/** The workshop: one file that loads and sends nothing. */
export function renderWorkshop({ isHosted }: { isHosted: boolean }): string {
  return renderDocument({
    title: 'The workshop',
    description: 'Write wizards or a D&D fight, see the odds, and play it. Your text stays in this browser.',
    home: isHosted ? './' : undefined,
    body: html`<div id="workshop"><noscript><p>The workshop needs JavaScript.</p></noscript></div>${creditsSection()}`,
    data: WORKSHOP_EXAMPLES,
    bundle: WORKSHOP_BUNDLE,
  });
}
