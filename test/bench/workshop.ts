import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { isFresh, press, write } from '../functions/page/in-workshop.js';
import { launchBrowser, PHONE } from '../support/browser.js';
import { read } from '../support/files.js';
import { runCli } from '../support/processes.js';
import { fieldOf100 } from './field.js';
import { figure, printTable, quantile, spread } from './report.js';

const EDITS = 15;

/** From an action until the page's status is `wanted`, by the page's own clock. It starts at the paste or the tap. */
async function timed(page, wanted, act) {
  await page.evaluate((pattern) => {
    const status = document.getElementById('odds-status');
    let start;
    for (const event of ['paste', 'click']) addEventListener(event, () => (start = performance.now()), true);
    window.taken = new Promise((resolve) => {
      const changes = new MutationObserver(() => {
        if (!new RegExp(pattern).test(status.textContent)) return;
        changes.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - start));
      });
      changes.observe(status, { childList: true, characterData: true, subtree: true });
    });
  }, wanted);
  await act();
  return page.evaluate('window.taken');
}

const timeEdit = (page, text) => timed(page, 'Up to date', () => write(page, text));

/** Taps up and down on an ordinary fight. Each tap waits for the whole answer to the one before. */
async function timeTaps(page, wanted) {
  await timeEdit(page, '4 at level 5 vs 2 Owlbears, Troll');
  const taps = [];
  for (let tap = 0; tap < EDITS; tap++) {
    const label = ['Raise Count of Owlbear', 'Raise Level of Wizard', 'Lower Count of Owlbear'][tap % 3];
    taps.push(await timed(page, wanted, () => press(page, label)));
    await isFresh(page);
  }
  return taps;
}

/** The gaps between frames while digits of hit points are typed and rubbed out, ten keys a second. */
async function gapsWhileTyping(page) {
  await page.keyboard.press('ControlOrMeta+Home');
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'End']) await page.keyboard.press(key);
  await page.evaluate(() => {
    window.gaps = [];
    void (async () => {
      for (let last = await new Promise(requestAnimationFrame); ;) {
        const now = await new Promise(requestAnimationFrame);
        window.gaps.push(now - last);
        last = now;
      }
    })();
  });
  for (let key = 0; key < 60; key++)
    await page.keyboard.press(key % 2 ? String(key % 10) : 'Backspace', { delay: 100 });
  return page.evaluate('window.gaps');
}

export async function benchWorkshop() {
  const [url] = /file:\S+workshop\.html/.exec((await runCli(['start'])).stdout);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport: PHONE });
  await page.goto(url);
  await page.getByText('Up to date.').waitFor();

  const eight = read('test/cases/balance/eight.csv');
  await timeEdit(page, eight);
  const edits = [];
  // The healer is the slowest to solve, and each edit gives it hit points that it has not had.
  for (let edit = 1; edit <= EDITS; edit++)
    edits.push(await timeEdit(page, eight.replace('Cleric,15,18,40', `Cleric,15,18,${40 + edit}`)));
  const estimates = await timeTaps(page, 'An estimate|Up to date');
  const answers = await timeTaps(page, 'Up to date');
  const first = await timeEdit(page, fieldOf100());
  const gaps = await gapsWhileTyping(page);
  await browser.close();

  const html = readFileSync(new URL(url));
  printTable(
    `The workshop: ${figure(html.length / 1000)} kB, or ${figure(gzipSync(html).length / 1000)} kB compressed`,
    [
      { What: 'Eight wizards: from an edit to its odds', ms: spread(edits) },
      { What: 'A D&D fight: from a tap to its bars', ms: spread(estimates) },
      { What: 'The same, to its whole answer', ms: spread(answers) },
      { What: '100 wizards: from pasting them to their odds', ms: figure(first) },
      { What: '100 wizards, while typing: between frames, p99', ms: figure(quantile(gaps, 0.99)) },
      { What: '100 wizards, while typing: the longest gap', ms: figure(Math.max(...gaps)) },
    ],
  );
}
