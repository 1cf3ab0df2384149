import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { balanceFile } from '../../../core/api/balance.js';
import { PHONE } from '../../support/browser.js';
import { file, read, ROOT, scratchFolder } from '../../support/files.js';
import { runCli } from '../../support/processes.js';
import { CHROMIUM, EVERYTHING } from '../../support/programs.js';
import { rosterText, valueOf } from '../../support/rosters.js';
import { axeViolations, downloaded, isInView, roundShown, useBrowser } from './in-browser.js';
import { isFresh, pickDraft, press, textIn, write } from './in-workshop.js';

const EIGHT = read('test/cases/balance/eight.csv');
const scoresOf = (page) =>
  page
    .locator('.scores tbody tr')
    .evaluateAll((rows) => rows.map((row) => `${row.cells[0].textContent} ${row.cells[1].textContent}`));

describe.runIf(CHROMIUM)('the workshop', () => {
  const open = useBrowser();
  const served = async (text, options = {}) => {
    // A tab of its own has a storage of its own.
    const page = await open('/workshop', { viewport: PHONE, locale: 'en-GB', ...options });
    if (text) await write(page, text);
    return page;
  };

  test('marks problems and notes at their lines, and shows no odds until they are fixed', async () => {
    const page = await served('Name: A\nPOW: 2x\nDEF: 3\nhello\nName: B\nPOW: 3\nDEF: 3');

    await expect
      .poll(() =>
        page
          .locator('.cm-lintRange')
          .evaluateAll((all) => all.map((one) => `${one.className.split('-').at(-1)} ${one.textContent}`)),
      )
      .toEqual(['error POW: 2x', 'warning hello']);
    expect(await page.locator('.matrix').count()).toBe(0);
    await press(page, 'Line 2');
    await page.keyboard.type('POW: 20');

    await expect
      .poll(() => scoresOf(page))
      .toEqual([expect.stringMatching(/^A (>99\.9|100)%$/), expect.stringMatching(/^B (<0\.1|0)%$/)]);
  });

  test('never shows the last figures as fresh after an edit, and then has those of the terminal', async () => {
    const page = await served();
    await isFresh(page);

    // Noted in the page, since the new odds may come before the test could look.
    await page.evaluate(() => {
      const status = document.getElementById('odds-status');
      const note = () =>
        (window.afterEdit ??= [status.textContent, document.querySelectorAll('.stale .matrix').length]);
      new MutationObserver(note).observe(status, { characterData: true, childList: true, subtree: true });
    });
    await write(page, EIGHT);
    await page.getByText('A roster of 8').waitFor();
    await isFresh(page);

    expect(await page.evaluate('window.afterEdit')).toEqual([expect.stringMatching(/^Out of date/), 1]);
    expect([
      (await scoresOf(page))[0],
      await page.locator('.matrix tbody tr').first().locator('td').allTextContents(),
    ]).toEqual(['Pyro 67.1%', ['', '53', '85', '72', '53', '61', '63', '82']]);
  });

  test('balances, keeps that over a reload, and can still undo it', async () => {
    const page = await served(EIGHT);

    await press(page, 'Balance');
    await expect.poll(() => textIn(page)).toBe(valueOf(balanceFile(file(EIGHT))).text);
    await page.reload();
    const saved = await downloaded(page, 'Save the file');
    await press(page, 'Undo');

    expect([saved, await textIn(page)]).toEqual([valueOf(balanceFile(file(EIGHT))).text, EIGHT]);
  });

  test('loses no typed text to a look through the examples, and each draft has its own Undo', async () => {
    const page = await served('# mine');

    for (let index = 0; index < 14; index++)
      await page.getByLabel('Draft', { exact: true }).selectOption({ index: 2 + (index % 6) });
    await write(page, '# an example, changed');
    await pickDraft(page, 'Four wizards, my own');
    const mine = await textIn(page);
    await press(page, 'Undo');

    expect([mine, await textIn(page)]).toEqual(['# mine', read('examples/wizards.txt')]);
  });

  test("plays from disk by keyboard, gives nothing away, and ends with the terminal's summary.txt and alive.txt", async () => {
    const cwd = scratchFolder({ 'eight.csv': EIGHT });
    const [url] = /file:\S+workshop\.html/.exec((await runCli(['start'], { cwd })).stdout);
    const page = await open(url, { viewport: PHONE, locale: 'en-GB' });
    await write(page, EIGHT);
    await page.getByLabel('Format').selectOption('Knockout');
    await page.getByLabel('Seed').fill('7');

    await page.keyboard.press('Enter');
    await page.getByText('the start').waitFor();
    await page.keyboard.press('Enter');
    await expect.poll(() => roundShown(page)).toBe('Quarter-final 1 of 4: Round 1');
    expect(await page.getByRole('region', { name: 'The game' }).innerText()).not.toMatch(/wins|won|Save/);
    await press(page, 'Finish');
    const battle = await runCli(['battle', 'eight.csv', '--format', 'knockout', '--seed', '7', '--quiet'], {
      cwd,
    });
    expect(await downloaded(page, 'Save summary.txt')).toBe(battle.stdout);

    await pickDraft(page, 'D&D: stat blocks');
    await page.getByText('Party wins', { exact: true }).waitFor();
    await press(page, 'Play');
    await page.getByText('The fight: the start').waitFor();
    await press(page, 'Finish');
    await runCli(['session', join(ROOT, 'examples/ambush.txt'), '--seed', '7', '--quiet'], { cwd });
    expect(await downloaded(page, 'Save alive.txt')).toBe(readFileSync(join(cwd, 'alive.txt'), 'utf8'));
    expect(await page.getByText('Copy a link').count()).toBe(0);
  });

  test('opens a dropped file in UTF-16, and refuses a picture without touching the text', async () => {
    const page = await served();
    const drop = (bytes) =>
      page.evaluate(
        (numbers) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(numbers)], 'mine.txt'));
          document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
        },
        [...bytes],
      );

    await drop(Buffer.from('\ufeffName: Søren\r\n\r\nPOW: 3\r\n', 'utf16le'));
    await page.getByText('“mine.txt” is open').waitFor();
    await drop(readFileSync(join(ROOT, 'docs/result-page.png')).subarray(0, 200));
    await page.getByText('mine.txt: ').waitFor();

    expect(await textIn(page)).toBe('Name: Søren\n\nPOW: 3\n');
  });

  test('a link carries the text, one that is cut short says so, and a long text gets no link', async () => {
    const page = await served(`${EIGHT}# 🧙\n`, { permissions: ['clipboard-read', 'clipboard-write'] });
    await press(page, 'Copy a link');
    await page.getByText('Copied.').waitFor();
    const link = await page.evaluate('navigator.clipboard.readText()');

    const friend = await served();
    await friend.goto(link.slice(0, -20));
    await friend.getByText('cut short').waitFor();
    expect(await isInView(friend.getByText('cut short'))).toBe(true);
    await friend.goto(`${link}.`);
    await expect.poll(() => textIn(friend)).toBe(`${EIGHT}# 🧙\n`);

    await write(page, '#'.repeat(30_001));
    await press(page, 'Copy a link');
    expect(await page.locator('.message').textContent()).toContain('up to 30,000 bytes');
  });

  test('is reached from the front page, and from a result with its own file', async () => {
    const page = await open(['/battles', { roster: file(EIGHT) }], { locale: 'en-GB' });

    await page.getByRole('link', { name: 'in the workshop' }).click();
    await expect.poll(() => textIn(page)).toBe(EIGHT);
    await page.getByRole('link', { name: 'Spellbrawl' }).click();
    await page.getByRole('link', { name: 'The workshop' }).click();

    expect(await textIn(page)).toBe(EIGHT);
  });

  test.for([
    { colorScheme: 'light', size: 8 },
    { colorScheme: 'dark', size: EVERYTHING ? 100 : 8 },
  ])(
    'with $size wizards whose names are markup, in $colorScheme, it fits a phone and passes axe',
    async ({ colorScheme, size }) => {
      const name = (at) => `<img src=x onerror=alert(${at})>`;
      const page = await served(`stray\n${rosterText(size, undefined, name).replace('POW: 12', 'POW: 19')}`, {
        colorScheme,
      });
      await page.getByText(`A roster of ${size}`).waitFor();
      await isFresh(page);
      await press(page, 'Play');
      await press(page, '▶️ Next round');
      await page.emulateMedia({ reducedMotion: 'reduce' });

      expect(await axeViolations(page)).toEqual([]);
      expect([
        await page.evaluate('document.documentElement.scrollWidth'),
        await page.locator('img:not(.portrait)').count(),
      ]).toEqual([PHONE.width, 0]);
    },
  );
});
