import { describe, expect, test } from 'vitest';
import { PHONE } from '../../support/browser.js';
import { file } from '../../support/files.js';
import { CHROMIUM } from '../../support/programs.js';
import { rosterText, times } from '../../support/rosters.js';
import {
  ENCOUNTER,
  hashIn,
  isInView,
  KNOCKOUT,
  roundShown,
  SESSION,
  TOURNAMENT,
  useBrowser,
} from './in-browser.js';

const big = (size, format = 'round-robin') => [
  '/battles',
  { roster: file(rosterText(size)), seed: 'big', format },
];

describe.runIf(CHROMIUM)('someone on a phone', () => {
  const open = useBrowser();
  const onPhone = (game, hash) => open(game, { viewport: PHONE, hash });

  test.for([TOURNAMENT, KNOCKOUT, SESSION])(
    'sees the result of %s on the first screen, and the files last',
    async (game) => {
      const page = await onPhone(game);

      const headings = await page.locator('main h2').allTextContents();

      expect([
        headings[0],
        headings.at(-1),
        await isInView(page.locator('.verdict')),
        await isInView(page.getByRole('searchbox')),
      ]).toEqual(['The result', 'Files', true, true]);
    },
  );

  test("types a name among 100, and gets that wizard's view, with an address to share and each battle a link", async () => {
    const page = await onPhone(big(100));
    expect(await page.evaluate('document.body.scrollHeight')).toBeLessThan(5000);

    await page.getByRole('searchbox').fill('wizard 7');
    await page.keyboard.press('Enter');
    const shared = await open(page.url(), { viewport: PHONE });

    const own = shared.getByRole('region', { name: 'Wizard 7' });
    expect([await hashIn(page), await own.locator('.verdict').textContent()]).toEqual([
      '#who=8',
      expect.stringMatching(/\d+\w\w of 100\. \d+ wins/),
    ]);
    await expect.poll(() => own.locator('svg path[stroke^="#"]').count()).toBe(99);
    await own
      .getByRole('link', { name: /^Battle/ })
      .nth(98)
      .click();
    expect(await shared.locator('.gauge b').allTextContents()).toEqual(['Wizard 7', 'Wizard 99']);
    await shared.getByLabel('One wizard', { exact: true }).selectOption('Wizard 0');
    expect(await shared.locator('.gauge b').allTextContents()).toEqual(['Wizard 0', 'Wizard 99']);
    // The address follows a moment later when it has only just changed.
    await expect.poll(() => hashIn(shared)).toBe('#battle=4950');
  });

  test('finds one character among 1,000, and the round that it died in', async () => {
    const page = await onPhone([
      '/sessions',
      {
        characters: file(`Axe,5\n${times(1000, (index) => `Héro ${index},x,4,1,Axe`).join('\n')}`),
        seed: 'crowd',
      },
    ]);

    await page.getByRole('searchbox').fill('hero 999');
    await page.locator('.matches a').click();
    const fate = await page.locator('.verdict:visible').textContent();
    await page.locator('.verdict:visible a').first().click();

    const [, round] = /Started with 4, died in round (\d+), killed by Héro \d+/.exec(fate);
    expect(await roundShown(page)).toMatch(new RegExp(`^Round ${round} of`));
    expect(await page.locator('.gauge b').first().textContent()).toBe('Héro 999');
    expect(await page.locator('.now .own .falls').allTextContents()).toContainEqual(
      expect.stringContaining('Héro 999 dies'),
    );
  });

  test.for([
    ['O’Brien', "O'Brien"],
    ['soren', 'Søren'],
    ['rocket', 'Team Rocket'],
  ])('types %s, and finds %s', async ([typed, found]) => {
    const page = await onPhone(ENCOUNTER);

    await page.getByRole('searchbox').fill(typed);
    await page.keyboard.press('Enter');

    expect(await page.locator('h2:visible').first().textContent()).toBe(found);
  });

  test('picks a wizard in one menu and an earlier one in the other, and gets that battle', async () => {
    const page = await onPhone(big(30));
    const [one, other] = ['One wizard', 'The other wizard'].map((label) =>
      page.getByLabel(label, { exact: true }),
    );

    await one.selectOption('Wizard 20');
    await other.selectOption('Wizard 5');

    await expect.poll(() => page.locator('.gauge b').allTextContents()).toEqual(['Wizard 5', 'Wizard 20']);
    expect([await one.inputValue(), await other.inputValue()]).toEqual(['20', '5']);
  });

  test("sees a bye, a coin, the title chance and the way back in a wizard's own view", async () => {
    const page = await onPhone(KNOCKOUT);
    const viewOf = async (name) => {
      await page.locator('.standings').getByRole('link', { name }).click();
      const back = page.getByRole('link', { name: 'The whole result' });
      await expect.poll(() => page.getByText('Its chance of the title').count()).toBe(1);
      const text = await page.getByRole('region', { name }).innerText();
      expect(await isInView(back)).toBe(true);
      await back.click();
      return text;
    };

    expect(await viewOf('Alder')).toMatch(/58\.0%[^]*a bye/);
    expect(await viewOf('Slate')).toContain('won the toss of a coin');
  });

  test('is told that there is no wizard 99', async () => {
    const page = await onPhone(TOURNAMENT, '#who=99');

    expect(await page.locator('.notice').textContent()).toBe(
      'There is no wizard 99. This result has 4 wizards.',
    );
  });

  test('is at the same place in a large bracket, with its stages unfolded, after Back and after a reload', async () => {
    const page = await onPhone(big(100, 'knockout'));
    await page.getByText('Opening stage: 36 matches').click();
    const link = page.getByRole('link', { name: 'Replay Opening stage, match 30 of 36', exact: true });

    await link.click();
    await expect.poll(() => isInView(link)).toBe(false);
    await page.goBack();
    await expect.poll(() => isInView(link)).toBe(true);
    await page.reload();

    await expect.poll(() => isInView(link)).toBe(true);
  });

  test('goes from a name far down a bracket to its view, and the way back returns to that name', async () => {
    const page = await onPhone(big(32, 'knockout'));
    const name = page.locator('.bracket').getByRole('link', { name: 'Wizard 2', exact: true }).last();

    await name.click();
    await page.getByRole('link', { name: 'The whole result' }).click();

    await expect.poll(() => name.evaluate((link) => link === document.activeElement)).toBe(true);
    expect(await isInView(name)).toBe(true);
  });

  test('taps a name in a round, a gauge, the standings or the bracket', async () => {
    const page = await onPhone(KNOCKOUT, '#battle=2&round=1');

    for (const place of ['.lines', '.stage', 'table', '.bracket']) {
      await page.locator(place).getByRole('link', { name: 'Vole', exact: true }).first().click();
      expect(await page.locator('.verdict:visible').textContent()).toBe(
        '3rd of 6. Semi-final 2 of 2: Birch beat Vole.',
      );
      await page.goBack();
    }
  });

  test("reads a knockout's bracket, with the title chances at the draw, and a match opens its replay", async () => {
    const page = await onPhone(KNOCKOUT);

    await expect.poll(() => page.locator('tbody tr').first().innerText()).toMatch(/Alder[^]*58\.0%/);
    expect(await page.locator('.match .chance').allTextContents()).toEqual([
      '58.0%',
      '3.8%',
      '3.3%',
      '32.8%',
      '1.4%',
      '0.6%',
    ]);
    expect(await page.locator('.bracket h3').allTextContents()).toEqual([
      'Final',
      'Semi-finals',
      'Quarter-finals',
    ]);
    await page.getByRole('link', { name: 'Replay Quarter-final 1 of 2' }).click();
    expect(await page.getByRole('region', { name: 'Replay' }).innerText()).toContain(
      'a coin is tossed: Slate goes through',
    );
  });

  test('reaches all 99 matches of a bracket of 100, with all their title chances', async () => {
    const page = await onPhone(big(100, 'knockout'));

    for (const stage of ['Opening stage: 36 matches', 'Last 64: 32 matches'])
      await page.getByText(stage).click();

    await expect.poll(() => page.locator('.replays').count()).toBe(99);
    await expect.poll(() => page.locator('.match .chance').count()).toBe(100);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  });

  test('is told of every row that is not shown yet, and sees a whole round with its death', async () => {
    const table = await onPhone(big(20));
    await table
      .getByRole('region', { name: 'Standings' })
      .getByRole('button', { name: 'Show 4 more' })
      .click();
    const party = await onPhone(SESSION, '#round=3');

    expect(await table.getByRole('region', { name: 'Standings' }).getByRole('rowheader').count()).toBe(20);
    expect(await party.locator('.now .falls:visible').allTextContents()).toEqual([
      '💀 Grendain dies, killed by PatPat.',
    ]);
    expect(await party.locator('.cards').innerText()).toMatch(
      /(?=[^]*Started with \d+, died in round 3)[^]*alive with 0, since death is below 0/,
    );
  });
});
