import { describe, expect, test } from 'vitest';
import { playTournament } from '../../../core/api/play.js';
import { replayBattle } from '../../../core/wizards/tournament/tournament.js';
import { file } from '../../support/files.js';
import { CHROMIUM } from '../../support/programs.js';
import { rosterText, times, valueOf } from '../../support/rosters.js';
import { ENCOUNTER, hashIn, isInView, KNOCKOUT, TOURNAMENT, useBrowser } from './in-browser.js';

const topOf = (locator) => locator.evaluate((node) => Math.round(node.getBoundingClientRect().top));
const bottomOf = (locator) => locator.evaluate((node) => node.getBoundingClientRect().bottom);
const SCREEN = { width: 390, height: 844 };
const HEALER = 'POW: 12\nDEF: 17\nHP: 20\nHEAL_SPELL: 30 6 18\nWIMPY_CHANCE: 100 4';

describe.runIf(CHROMIUM)('a result that looks like a battle', () => {
  const open = useBrowser();

  test("has the event's name, the champion's portrait, the podium and the main file on a phone's first screen", async () => {
    const page = await open([KNOCKOUT[0], { ...KNOCKOUT[1], title: 'The <b>Midwinter</b> Cup' }], {
      viewport: SCREEN,
    });

    expect([await page.locator('h1').textContent(), await page.locator('.podium .portrait').count()]).toEqual(
      ['The <b>Midwinter</b> Cup', 3],
    );
    expect(await page.locator('.hero > .portrait').evaluate((image) => image.naturalWidth)).toBeGreaterThan(
      0,
    );
    expect(await bottomOf(page.getByRole('button', { name: 'Save summary.txt' }))).toBeLessThan(
      SCREEN.height,
    );
    expect(await page.getByRole('link', { name: 'Spellbrawl' }).evaluate((link) => link.pathname)).toBe('/');
  });

  test.for([
    { what: 'a duel', game: TOURNAMENT, hash: '#battle=1&round=1' },
    { what: '19 characters', game: ENCOUNTER, hash: '#round=1' },
  ])(
    'fits the controls, the bars and the first line of $what on one screen, and nothing jumps',
    async ({ game, hash }) => {
      const page = await open(game, { viewport: SCREEN, hash });
      const next = page.getByRole('button', { name: 'Next' });
      const places = new Set();

      while ((await next.getAttribute('aria-disabled')) === 'false') {
        places.add(
          [
            await topOf(next),
            await topOf(page.locator('.bar').last()),
            await topOf(page.locator('.now')),
          ].join(),
        );
        expect(await bottomOf(page.locator('.now li').first())).toBeLessThan(SCREEN.height);
        await next.click();
      }

      expect([places.size, await isInView(next)]).toEqual([1, true]);
    },
  );

  test('shows a hit, a miss, a heal and a flight on the portraits, announces the win without red, and calls it a duel', async () => {
    const roster = file(rosterText(2, HEALER));
    const seed = times(50, String).find((one) => {
      const { rounds } = replayBattle(valueOf(playTournament(roster, { seed: one })), 0);
      const kinds = rounds.flatMap(({ events }) => events.map(({ kind }) => kind));
      return ['hit', 'miss', 'heal', 'flee'].every((kind) => kinds.includes(kind));
    });
    const page = await open(['/battles', { roster, seed }], { hash: '#round=0' });
    const seen = new Set();

    while ((await page.locator('.ends').count()) === 0) {
      await page.keyboard.press('ArrowRight');
      for (const kind of await page
        .locator('.effects span')
        .evaluateAll((all) => all.map((one) => one.className)))
        seen.add(kind);
    }

    expect(seen).toEqual(new Set(['fled', 'healed', 'hurt', 'missed']));
    const colourOf = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((node) => getComputedStyle(node).color);
    expect(await colourOf('.ends')).toBe(await colourOf('body'));
    expect(await page.locator('.hero .verdict').textContent()).toMatch(/wins the duel$/);
  });

  test.for([
    ['no-preference', true],
    ['reduce', false],
  ])('with the motion setting %s, whether anything moves is %s', async ([reducedMotion, moves]) => {
    const page = await open(TOURNAMENT, { reducedMotion, hash: '#battle=1&round=1' });

    const isMoving = await page
      .locator('.stage *')
      .evaluateAll((all) =>
        all
          .map((node) => getComputedStyle(node))
          .some((style) => style.animationName !== 'none' || style.transitionDuration !== '0s'),
      );

    expect(isMoving).toBe(moves);
  });

  test("has a bracket with joining lines, draws and a coin, and marks any wizard's path", async () => {
    const page = await open(KNOCKOUT, { viewport: SCREEN });
    const marked = () => page.locator('.on-path .match').allInnerTexts();

    expect(await page.locator('.bracket').innerText()).toMatch(/1 draw, then 🪙 a coin[^]*2 draws/);
    expect(
      await page
        .locator('.bracket li')
        .last()
        .evaluate((slot) => getComputedStyle(slot, '::before').borderLeftWidth),
    ).toBe('2px');
    expect(await marked()).toHaveLength(3);
    await page.getByLabel('Mark the path of').selectOption('Vole');

    await expect.poll(marked).toEqual(times(2, () => expect.stringContaining('Vole')));
  });

  test('leads from the end of a drawn battle to its refight', async () => {
    const page = await open(KNOCKOUT, { hash: '#battle=1&round=99999' });
    const { battles } = await (await fetch(`${page.url().split('#')[0]}/record.json`)).json();
    const drawn = battles.findIndex(({ refight }) => refight);
    await page.goto(`${page.url().split('#')[0]}#battle=${drawn}&round=99999`);

    await page.getByRole('button', { name: 'Refight' }).click();

    await expect.poll(() => hashIn(page)).toBe(`#battle=${drawn + 1}`);
  });

  test('shows an encounter by teams, each in one colour with a count, and its odds as sampled', async () => {
    const page = await open(ENCOUNTER, { hash: '#round=2' });

    const colours = await page
      .locator('.team')
      .evaluateAll((teams) =>
        teams.map((team) => [
          ...new Set([...team.querySelectorAll('.bar div')].map(({ style }) => style.background)),
        ]),
      );

    expect([colours.map(({ length }) => length), new Set(colours.flat()).size]).toEqual([[1, 1], 2]);
    expect(await page.locator('.team h3').allTextContents()).toEqual([
      'Party: 4 of 4 standing',
      'Team Rocket: 10 of 15 standing',
    ]);
    await expect
      .poll(() => page.getByRole('region', { name: 'The odds, sampled' }).innerText())
      .toMatch(/Party[^]*\d%/);
    expect(await page.locator('main').innerText()).not.toContain('Team Team');
  });

  test('has a grid that follows a turned phone, and breaks no name within a word', async () => {
    const page = await open(
      ['/battles', { roster: file(rosterText(12, undefined, (at) => `Moonwhistle ${at}`)) }],
      { viewport: SCREEN },
    );
    const gridAt = async (width, height, count) => {
      await page.setViewportSize({ width, height });
      await expect.poll(() => page.locator('.grid').count()).toBe(count);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    };

    await gridAt(390, 844, 0);
    await gridAt(844, 390, 1);
    const linesOfWords = await page.locator('.grid bdi').evaluateAll((names) =>
      names.map(({ firstChild }) => {
        const word = new Range();
        word.setStart(firstChild, 0);
        word.setEnd(firstChild, 'Moonwhistle'.length);
        return word.getClientRects().length;
      }),
    );
    await gridAt(390, 844, 0);

    expect(linesOfWords).toEqual(times(12, () => 1));
  });
});
