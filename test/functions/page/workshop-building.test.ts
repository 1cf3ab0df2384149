// The workshop for someone who has only thumbs, and does not know the format.
import { describe, expect, test } from 'vitest';
import { balanceFile } from '../../../core/api/balance.js';
import { wizardsIn } from '../../../core/api/roster-edits.js';
import { file, read } from '../../support/files.js';
import { runCli } from '../../support/processes.js';
import { CHROMIUM } from '../../support/programs.js';
import { valueOf } from '../../support/rosters.js';
import { axeViolations, isInView, roundShown, useBrowser } from './in-browser.js';
import { box, isFresh, pickDraft, press, textIn, write } from './in-workshop.js';

const EIGHT = read('test/cases/balance/eight.csv');
const DUEL = '# Mine\nName: A\nPOW: 12\nDEF: 15\n\nName: B\nPOW: 12\nDEF: 15\n';
const SMALL_PHONE = { width: 390, height: 720 };

describe.runIf(CHROMIUM)('the workshop', () => {
  const open = useBrowser();
  const served = async (text, options = {}) => {
    const page = await open('/workshop', { viewport: SMALL_PHONE, locale: 'en-GB', ...options });
    if (text) await write(page, text);
    return page;
  };

  test('has Play on the first screen, and cards that edit the text, step by step for Undo', async () => {
    const page = await served();
    expect(await isInView(page.getByRole('button', { name: 'Play', exact: true }))).toBe(true);
    await write(page, DUEL);

    await press(page, 'Raise POW of A');
    await press(page, 'Raise POW of A');
    await press(page, 'Add a wizard');
    await press(page, 'Remove B');
    const built = await textIn(page);
    for (let step = 0; step < 3; step++) await press(page, 'Undo');

    expect([
      built.startsWith('# Mine\nName: A\nPOW: 14\nDEF: 15\n\nName: '),
      wizardsIn(built).length,
    ]).toEqual([true, 2]);
    expect(await textIn(page)).toBe(DUEL.replace('12', '13'));
  });

  test('a double tap on Remove takes one wizard, not the next as well', async () => {
    const page = await served(EIGHT);

    await page
      .getByRole('button', { name: /^Remove / })
      .first()
      .dblclick({ delay: 50 });

    expect(wizardsIn(await textIn(page))).toEqual(wizardsIn(EIGHT).slice(1));
  });

  test("builds a D&D fight from an empty page, whose bars end as the terminal's figures, and passes axe", async () => {
    const page = await served();
    await pickDraft(page, 'An empty page');
    await page.getByText('Nobody is here yet').waitFor();
    expect(await page.locator('.findings li').count()).toBe(0);

    await press(page, 'Start a D&D fight');
    await press(page, 'Remove Wolf');
    await page.getByLabel('Add a monster').fill('hill gi');
    await press(page, 'Hill Giant · CR 5');
    await press(page, 'Raise Count of Hill Giant');
    await page.getByLabel('Class of Rogue').selectOption('Paladin');
    await press(page, 'Lower Levels of the whole party');
    await expect
      .poll(() => textIn(page))
      .toBe('Fighter 4, Cleric 4, Paladin 4, Wizard 4 vs 2 Owlbears, 2 Hill Giants\n');
    await isFresh(page);

    const { stdout } = await runCli(['encounter', await textIn(page)]);
    expect(await page.locator('.chances b').allTextContents()).toEqual(
      stdout.match(/[<>\d.]+%/g).slice(0, 3),
    );
    expect(await axeViolations(page)).toEqual([]);
  });

  test.for([
    ['Name: A\nPOW: 3\nDEF: 3\nhea', 'HEAL_SPELL', 'HEAL_SPELL: '],
    ['Fighter 5 vs Ogre, 2 owlb', 'Owlbear', '2 Owlbear'],
    ['Fighter 5\npala', 'Paladin', 'Paladin 5'],
  ])('completes %j', async ([text, label, ending]) => {
    const page = await served(text.slice(0, -1));

    await page.keyboard.type(text.at(-1));
    await page.locator('.cm-completionLabel', { hasText: label }).click();

    expect((await textIn(page)).endsWith(ending)).toBe(true);
  });

  test('gives each of two tabs its own text back, and keeps what Undo is pressed after', async () => {
    const first = await served(EIGHT);
    // A page of Playwright's has a browser to itself, so the second tab is opened from the first.
    const [second] = await Promise.all([
      first.waitForEvent('popup'),
      first.evaluate("void open(location.href, '', 'noopener')"),
    ]);
    await write(second, DUEL);
    await press(first, 'Balance');
    await expect.poll(() => textIn(first)).not.toBe(EIGHT);
    await box(first).press('ControlOrMeta+End');
    await first.keyboard.type('Third,1,2');
    await first.waitForTimeout(600);
    await first.keyboard.type('x');
    await press(first, 'Undo');

    await Promise.all([first.reload(), second.reload()]);

    expect([await textIn(first), await textIn(second)]).toEqual([
      `${valueOf(balanceFile(file(EIGHT))).text}Third,1,2`,
      DUEL,
    ]);
  });

  test('says in sight that the browser will not keep the text, and asks before deleting a draft', async () => {
    const page = await served(DUEL);
    await page.getByText('Rename or delete').click();
    await press(page, 'Delete');
    expect(await textIn(page)).toBe(DUEL);
    await press(page, 'Delete it for good');
    expect(await page.evaluate('localStorage.length')).toBe(0);

    await page.evaluate("localStorage.setItem('other', 'x'.repeat(5 * 2 ** 20 - 10))");
    await write(page, DUEL);

    expect(await isInView(page.getByText('will not keep your text'))).toBe(true);
  });

  test('balances once for two taps, and says what it did', async () => {
    const page = await served(EIGHT);
    await page.getByText('A roster of 8').waitFor();

    await page.getByRole('button', { name: 'Balance' }).dblclick();

    await expect.poll(() => textIn(page)).not.toBe(EIGHT);
    await isFresh(page);
    expect(await page.locator('.message').innerText()).not.toMatch(/nothing was done|Balancing/);
  });

  test('takes back "It cannot be played" once the text is fixed', async () => {
    const page = await served(DUEL.replace('12', 'x'));
    await press(page, 'Play');
    await page.getByText('It cannot be played').waitFor();

    await write(page, DUEL);

    await expect.poll(() => page.getByText('It cannot be played').count()).toBe(0);
  });

  test('keeps a fight a fight while a cell is wrong', async () => {
    const page = await served('Name,HP,AC,Damage,Team\nAnn,forty,12,1d6,A\nBo,9,12,1d6,B\n');

    await page.getByText('1 problem').waitFor();

    expect([
      await page.getByText('Balance').count(),
      await page.getByText('How to write a D&D fight').count(),
    ]).toEqual([0, 1]);
  });

  test("keeps the game, the seed and the file's name over a reload, and a held Enter saves nothing", async () => {
    const page = await served();
    await page.locator('input[type=file]').setInputFiles({
      name: 'mine.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('Name,POW,DEF,HP\nA,20,1,9\nB,20,1,9'),
    });
    await page.getByText('is open').waitFor();
    await page.getByLabel('Seed').fill('7');
    await press(page, 'Play');
    await press(page, '▶️ Next round');
    const downloads = [];
    page.on('download', (download) => downloads.push(download.suggestedFilename()));

    await page.reload();
    expect([await roundShown(page), await page.getByLabel('Seed').inputValue()]).toEqual([
      'Battle 1 of 1: Round 1',
      '7',
    ]);
    for (let repeat = 0; repeat < 15; repeat++) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await page.locator('.ending').innerText()).toMatch(/🏆[^]*Won\s+Drew\s+Lost\s+1\.[^]*2\./);
    await press(page, 'Save the file');

    await expect.poll(() => downloads).toEqual(['mine.csv']);
  });

  test('plays by the rules that its link came with', async () => {
    const characters = file('Name,HP,AC,Damage,Bonus,Team\nAnn,20,12,1d6,3,A\nBo,20,12,1d6,3,B\n');
    const page = await open(['/sessions', { characters, rules: '5e' }], { locale: 'en-GB' });

    await page.getByRole('link', { name: 'in the workshop' }).click();
    await page.getByText('From a link', { exact: false }).first().waitFor({ state: 'attached' });
    await isFresh(page);

    expect(await page.getByText('Someone goes down').count()).toBe(1);
  });
});
