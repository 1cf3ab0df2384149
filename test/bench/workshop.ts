import { launchBrowser, PHONE } from '../support/browser.js';
import { read } from '../support/files.js';
import { runCli } from '../support/processes.js';
import { fieldOf100 } from './field.js';
import { figure, printTable, quantile, spread } from './report.js';

const EDITS = 15;

/** From an edit of the text until the page says that its odds are up to date, by the page's own clock. */
function timeEdit(page, text) {
  return page.evaluate(
    (value) =>
      new Promise((resolve) => {
        const [start, status] = [performance.now(), document.getElementById('odds-status')];
        const changes = new MutationObserver(() => {
          if (status.textContent !== 'Up to date.') return;
          changes.disconnect();
          requestAnimationFrame(() => resolve(performance.now() - start));
        });
        changes.observe(status, { childList: true, characterData: true, subtree: true });
        Object.assign(document.querySelector('textarea'), { value }).dispatchEvent(new Event('input'));
      }),
    text,
  );
}

/** The gaps between frames while digits of hit points are typed and rubbed out, ten keys a second. */
async function gapsWhileTyping(page) {
  await page.evaluate(() => {
    const box = document.querySelector('textarea');
    const end = /HP: \d+/.exec(box.value);
    box.focus();
    box.setSelectionRange(end.index + end[0].length, end.index + end[0].length);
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
  const first = await timeEdit(page, fieldOf100());
  const gaps = await gapsWhileTyping(page);
  await browser.close();

  printTable('The workshop', [
    { What: 'Eight wizards: from an edit to its odds', ms: spread(edits) },
    { What: '100 wizards: from pasting them to their odds', ms: figure(first) },
    { What: '100 wizards, while typing: between frames, p99', ms: figure(quantile(gaps, 0.99)) },
    { What: '100 wizards, while typing: the longest gap', ms: figure(Math.max(...gaps)) },
  ]);
}
