import { describe, expect, test } from 'vitest';
import { playTournament } from '../../../core/api/play.js';
import { narrateTieBreaks } from '../../../core/wizards/tournament/narrate.js';
import { file, projectFile } from '../../support/files.js';
import { CHROMIUM } from '../../support/programs.js';
import { rosterText, times, valueOf } from '../../support/rosters.js';
import { gaugesOf, hashIn, isInView, roundShown, SESSION, useBrowser } from './in-browser.js';

const WIZARDS = ['/battles', { roster: projectFile('examples/wizards.txt'), seed: '7' }];
const duel = (lines, seed = 's') => ['/battles', { roster: file(lines), seed }];
const boxesOverlap = (labels) =>
  labels.evaluateAll((all) =>
    all
      .map((label) => label.getBoundingClientRect())
      .some((box, index, boxes) =>
        boxes
          .slice(0, index)
          .some(
            (other) =>
              box.left < other.right &&
              other.left < box.right &&
              box.top < other.bottom &&
              other.top < box.bottom,
          ),
      ),
  );

describe.runIf(CHROMIUM)('the replay', () => {
  const open = useBrowser();

  test('opens on the start, at full hit points and the odds, and then shows the hit points after each round', async () => {
    const page = await open(WIZARDS, { hash: '#battle=6' });
    await expect
      .poll(() => gaugesOf(page))
      .toEqual(['Brindle Ashcloak 29 of 29 HP 59% to win', 'Fennick the Timid 25 of 25 HP 41% to win']);
    expect(await roundShown(page)).toMatch(/^The start/);

    await page.keyboard.press('ArrowRight');

    const [, a, b] = /Round 2\nCurrent Hit Points: +\D+(\d+)\D+(\d+)/.exec(
      await (await fetch(`${page.url().split('#')[0]}/battle-6.txt`)).text(),
    );
    expect([await roundShown(page), (await gaugesOf(page)).map((gauge) => /\d+/.exec(gauge)[0])]).toEqual([
      expect.stringMatching(/^Round 1 of/),
      [a, b],
    ]);
  });

  test('shows the chance of a draw, and at the end that it was one', async () => {
    const roster = rosterText(2, 'POW: 8\nDEF: 1\nWIMPY_CHANCE: 80 99');
    const drawn = times(20, String).find(
      (seed) => valueOf(playTournament(file(roster), { seed })).battles[0].winner === null,
    );
    const page = await open(duel(roster, drawn));
    await expect.poll(() => page.getByText('to be a draw').textContent()).toBe('67% to be a draw');

    await page.getByRole('slider').press('End');

    expect((await gaugesOf(page)).join()).toMatch(/HP drew,.*HP drew$/);
  });

  test('is in view after a reload, comes back for the same cell twice, and Back returns to where you were', async () => {
    const page = await open(['/battles', { roster: file(rosterText(24)), seed: 's' }]);
    const [player, cells] = [page.getByRole('region', { name: 'Replay' }), page.locator('.grid td a')];

    for (const cell of [0, 0, 5]) {
      await cells.nth(cell).scrollIntoViewIfNeeded();
      await cells.nth(cell).click();
      expect(await isInView(player)).toBe(true);
    }
    await page.goBack();
    await expect.poll(() => Promise.all([cells.nth(5), player].map(isInView))).toEqual([true, false]);
    await page.goForward();
    await page.reload();

    await expect.poll(() => page.locator('.chart svg').count()).toBe(2);
    expect(await player.evaluate((node) => Math.round(node.getBoundingClientRect().top))).toBe(0);
  });

  test('puts right the address of a battle that is not there, and says so', async () => {
    const page = await open(WIZARDS, { hash: '#battle=99' });

    expect([await hashIn(page), await page.getByText('There is no battle 99').isVisible()]).toEqual([
      '#battle=6',
      true,
    ]);
  });

  test.for([
    '.',
    ',',
    ')',
    '>',
    '**',
    '”',
    '…',
    '。',
    '。これを見てね、お願いします',
    '`',
    "'s",
    '’s',
    '#round=2.',
  ])('opens from a link that ends in %s', async (ending) => {
    const [address] = (await open(WIZARDS)).url().split('#');

    const page = await open(address + ending + (ending.startsWith('#') ? '' : '#round=2'));

    expect(await roundShown(page)).toMatch(/^Round 2 of/);
  });

  test('keeps the focus in the battle menu, so that Down three times is battle 4, and the grid costs no Tab', async () => {
    const page = await open(WIZARDS);

    await page.getByLabel('Battle', { exact: true }).focus();
    for (let press = 0; press < 3; press++) await page.keyboard.press('ArrowDown');

    await expect.poll(() => hashIn(page)).toBe('#battle=4');
    expect(await page.evaluate('document.activeElement.ariaLabel')).toBe('Battle');
    expect(await page.locator('.grid td a:not([tabindex="-1"])').count()).toBe(0);
  });

  test('copies the link to a round, says so until the next round, and Play gives a long round more time than a short one', async () => {
    const page = await open(SESSION, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.getByRole('button', { name: 'Play' }).click();

    await page.clock.runFor(2500);
    await page.getByRole('button', { name: 'Copy a link' }).click();
    expect(await page.evaluate('navigator.clipboard.readText()')).toMatch(/\/results\/\w+#round=1$/);
    await expect.poll(() => page.getByText('Copied.').count()).toBe(1);
    await page.getByRole('button', { name: 'Next' }).click();
    expect(await page.getByText('Copied.').count()).toBe(0);

    const short = await open(WIZARDS);
    await short.clock.install();
    await short.clock.pauseAt(Date.now() + 60_000);
    await short.getByRole('button', { name: 'Play' }).click();
    await short.clock.runFor(2500);
    expect(await roundShown(short)).toMatch(/^Round 2 of/);
  });

  test('has commas, both lines in sight and no labels on each other, for a million hit points against 40 over 10,000 rounds', async () => {
    const page = await open(duel('Name: A\nPOW: 9\nDEF: 1\nHP: 1000000\nName: B\nPOW: 1\nDEF: 99'), {
      viewport: { width: 320, height: 700 },
    });
    const chart = page.locator('.chart svg').first();
    await chart.waitFor();

    const lines = await chart
      .locator('path[stroke^="#"]')
      .evaluateAll((all) => all.map((line) => [line.getBBox().y < 60, line.getAttribute('stroke-width')]));
    expect([(await gaugesOf(page))[0], lines]).toEqual([
      expect.stringContaining('1,000,000 of 1,000,000 HP'),
      [
        [true, '5'],
        [true, '2'],
      ],
    ]);
    expect([await boxesOverlap(chart.locator('text')), await chart.textContent()]).toEqual([
      false,
      expect.stringContaining('10,000'),
    ]);
  });

  test('has an empty bar at 0 hit points, and no trophy when nobody survives', async () => {
    const page = await open(
      [
        '/sessions',
        { characters: file('Axe,5\nA,x,1,1,Axe\nB,x,1,1,Axe'), session: file('A,Axe,B,9\nB,Axe,A,9') },
      ],
      { hash: '#round=1' },
    );

    const painted = await page
      .locator('.bar')
      .evaluateAll((all) => all.map((bar) => bar.clientLeft + bar.firstChild.offsetWidth));
    expect([painted, await page.locator('.verdict').textContent()]).toEqual([[0, 0], 'Nobody survives.']);
  });

  test('says what broke a tie of equal records', async () => {
    const seed = times(50, String).find((text) =>
      narrateTieBreaks(valueOf(playTournament(WIZARDS[1].roster, { seed: text })))[0]?.includes('is above'),
    );

    const page = await open(['/battles', { ...WIZARDS[1], seed }]);

    expect(await page.getByRole('region', { name: 'Standings' }).innerText()).toMatch(
      /is above .*, with the same record, for winning their battle/,
    );
  });
});
