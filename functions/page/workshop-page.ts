import { html } from 'hono/html';
import { creditsSection } from './credits.js';
import { type PageBundle, pageBundle, renderDocument } from './document.js';
import ambush from '../../examples/ambush.txt?raw';
import characters from '../../examples/characters.txt?raw';
import duel from '../../examples/duel.txt?raw';
import encounter from '../../examples/encounter.csv?raw';
import spreadsheet from '../../examples/spreadsheet.csv?raw';
import wizards from '../../examples/wizards.txt?raw';
import editorStyle from './styles/editor.css?raw';
import style from './styles/workshop.css?raw';
import script from './workshop/main.tsx?script'; // oxlint-disable-line import/default -- the build makes it

/** By label. They reach the script as the page's data. The first is what a new visitor sees. */
const WORKSHOP_EXAMPLES = {
  'Four wizards': wizards,
  'A duel': duel,
  'D&D: levels and monsters': '4 at level 5 vs 2 Owlbears, Troll\n',
  'Wizards in a table': spreadsheet,
  'D&D: a free-for-all': characters,
  'D&D: a table': encounter,
  'D&D: stat blocks': ambush,
  'An empty page': '',
};

/** CodeMirror writes its own style sheet. A style can load nothing here, so it cannot send anything either. */
const FOR_THE_EDITOR = { 'style-src': "'unsafe-inline'" };

export const WORKSHOP_BUNDLE = pageBundle(script, [style, editorStyle], FOR_THE_EDITOR);

/** `public` is served by the results function, `file` is opened from disk, and `local` is served by `npm start`. */
export type WorkshopPlace = 'public' | 'file' | 'local';

export function localWorkshopBundle(): PageBundle {
  return pageBundle(script, [style, editorStyle], { ...FOR_THE_EDITOR, 'connect-src': "'self'" });
}

/** The workshop: one file that loads nothing. Only the local one sends anything, which is a game that is played. */
export function renderWorkshop(place: WorkshopPlace): string {
  const isLocal = place === 'local';
  return renderDocument({
    title: 'The workshop',
    description: isLocal
      ? 'Open or drop a file, and press Play. The result is stored where the bot will keep its own.'
      : 'Make wizards or a D&D fight, see the odds, and play. Your text stays in this browser.',
    home: place === 'public' ? './' : undefined,
    body: html`<div id="workshop"><noscript><p>The workshop needs JavaScript.</p></noscript></div>${creditsSection()}`,
    data: { examples: WORKSHOP_EXAMPLES, canPublish: isLocal },
    bundle: isLocal ? localWorkshopBundle() : WORKSHOP_BUNDLE,
  });
}
