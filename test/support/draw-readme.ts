// npm run picture: draws docs/battle.png from the README's game. It needs Chromium, and a font with emoji.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { marked } from 'marked';
import { launchBrowser } from './browser.js';
import { ROOT } from './files.js';
import { readmeRounds } from './readme-game.js';

const STYLE = `
  body { display: flex; gap: 12px; width: max-content; margin: 0; padding: 12px; background: #14121b; color: #ece9f5; font: 15px/1.4 system-ui, sans-serif; }
  article { width: 290px; padding: 12px; border-radius: 10px; background: #262233; }
  header { margin-bottom: 6px; color: #bba3ff; font-weight: 700; }
  p { margin: 0 0 10px; }
  span { display: inline-block; margin-right: 6px; padding: 5px 10px; border-radius: 6px; background: #453e5e; }
`;
const CONTROLS = '<span>▶️ 1</span><span>Autoplay</span><span>Finish</span>';

const rounds = await readmeRounds(sleep);
const messages = rounds.map(
  (text, at) =>
    `<article><header>Spellbrawl</header>${marked.parse(text, { breaks: true, async: false })}${at === rounds.length - 1 ? CONTROLS : ''}</article>`,
);
const browser = await launchBrowser();
const page = await browser.newPage({ deviceScaleFactor: 1.5 });
await page.setContent(`<!doctype html><style>${STYLE}</style>${messages.join('')}`);
await page.locator('body').screenshot({ path: join(ROOT, 'docs/battle.png') });
await browser.close();
