// The page of a D&D fight, on a phone.
import { pathToFileURL } from 'node:url';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replayParty } from '../../../core/api/rulesets.js';
import { sessionChart } from '../../../core/dnd/chart.js';
import { ACTION_ICONS } from '../../../core/dnd/replay.js';
import { playSession } from '../../../core/index.js';
import { file, projectFile, scratchFolder } from '../../support/files.js';
import { localFunctions } from '../../support/functions.js';
import { CHROMIUM } from '../../support/programs.js';
import { times, valueOf } from '../../support/rosters.js';
import { axeViolations, hashIn, useBrowser } from './in-browser.js';

const viewport = { width: 390, height: 800 };
const HEADER = 'Name,Team,HP,AC,Bonus,Damage,Attacks,Count';
const fight = (text, seed = '1') => ['/sessions', { characters: file(text), seed }];
const DRAGON = ['/sessions', { characters: projectFile('test/cases/fifth-edition/dragon.csv'), seed: '3' }];
const GUARDS = fight(`${HEADER}\nGuard,Party,11,16,3,1d6+1,1,60\nGiant,Monsters,200,13,8,3d8+5,2,1`);
const functions = localFunctions();
const textOf = (page, selector) => page.locator(selector).first().innerText();
const topOf = (locator) => locator.evaluate((node) => node.getBoundingClientRect().top);

describe.runIf(CHROMIUM)('in a browser', () => {
  const open = useBrowser(functions);

  test('the odds are bars near the top, list every hero, and pass axe', async () => {
    const page = await open(fight('6 at level 5 vs 2 Trolls'), { viewport });

    await page.getByText('Tactics, risks').click();

    expect(await page.locator('.chances li').count()).toBe(3);
    expect((await page.locator('section h2').allInnerTexts())[1]).toContain('The odds');
    expect((await page.getByText('Most likely to go down').innerText()).match(/%/g)).toHaveLength(6);
    expect(await axeViolations(page)).toEqual([]);
  });

  test("a hero's own lines name the attacker and the breath", async () => {
    const page = await open(DRAGON, { viewport });

    await page.getByRole('link', { name: 'Wren' }).first().click();

    const saves = (await page.locator('[data-target] .entries li').allInnerTexts()).filter((line) =>
      /Wren (saves|fails)/.test(line),
    );
    expect(saves.length).toBeGreaterThan(0);
    expect(saves.filter((line) => !/against .*'s .*Breath/.test(line))).toEqual([]);
  });

  test('someone who goes down and is healed has that on her card, and her line touches 0', async () => {
    const page = await open(DRAGON, { viewport });
    const chart = sessionChart(replayParty(valueOf(playSession(DRAGON[1], { seed: '3' }))));

    expect(await page.locator('.cards li', { hasText: 'Hilde' }).innerText()).toMatch(
      /went down in round \d.*got back up/,
    );
    expect(chart.lines[0].slice(0, -1).some(([, hp]) => hp === 0)).toBe(true);
  });

  test('with the monsters listed first, the figures are still the party’s', async () => {
    const page = await open(
      fight(`${HEADER}\nOgre,Monsters,59,11,6,2d8+4,1,1\nAnn,Party,44,18,7,1d8+6,2,1`),
      { viewport },
    );

    expect(await textOf(page, '.chances li')).toContain('Party wins');
  });

  test('in a long round, every death shows without Show more', async () => {
    const page = await open(GUARDS, { viewport });

    await page
      .locator('.deaths li', { hasText: 'Giant goes down' })
      .getByRole('link', { name: /Round/ })
      .click();

    expect(await textOf(page, '.now .lines:not(.own)')).toContain('Giant goes down');
  });

  test('Next and the copied link keep whom the round is about', async () => {
    const page = await open(DRAGON, {
      viewport,
      hash: '#round=1&about=2',
      permissions: ['clipboard-read', 'clipboard-write'],
    });

    await page.getByRole('button', { name: 'Next' }).click();
    await page.getByRole('button', { name: 'Copy a link to this round' }).click();

    await expect.poll(() => hashIn(page)).toBe('#round=2&about=2');
    expect(await page.evaluate('navigator.clipboard.readText()')).toContain('#round=2&about=2');
  });

  test('in a crowd, the chart and Show fewer stay under the finger', async () => {
    const page = await open(GUARDS, { viewport, hash: '#round=2' });
    await page.locator('.chances').waitFor();
    const moved = async (locator, tap) => {
      await locator.evaluate((node) => node.scrollIntoView({ block: 'center' }));
      const before = await topOf(locator);
      await tap();
      await page.evaluate(
        () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
      );
      return Math.round(Math.abs((await topOf(locator)) - before));
    };
    const chart = page.locator('.chart');
    const more = page.locator('.now .more');

    const byChart = await moved(chart, () => chart.click({ position: { x: 45, y: 180 } }));
    await page.getByRole('button', { name: 'Next' }).click();
    await more.getByRole('button').click();
    const byFolding = await moved(more, () => more.getByRole('button').click());

    expect(Math.max(byChart, byFolding)).toBeLessThan(3);
  });

  test('a deleted result is gone from the Back button', async () => {
    const { id } = await functions.create(...DRAGON);
    const page = await open(`/results/${id}`, { expects: /404/ });
    await page.getByRole('link', { name: 'Spellbrawl' }).click();

    await functions.run.request(`/results/${id}`, { method: 'DELETE' });
    await page.goBack();

    expect(await page.locator('.hero').count()).toBe(0);
  });

  test('a saved copy links to a file that is too large to be in it', async () => {
    const session = file(times(9000, () => 'Ann,Axe,Bo,1').join('\n'));
    const { id } = await functions.create('/sessions', {
      characters: file('Axe,5\nAnn,x,9,9,Axe\nBo,x,9,9,Axe'),
      session,
    });
    const html = await (await functions.results.request(`https://brawl.example/results/${id}`)).text();

    const page = await open(pathToFileURL(join(scratchFolder({ 'saved.html': html }), 'saved.html')).href);

    expect(await page.getByRole('link', { name: 'session.txt' }).getAttribute('href')).toBe(
      `https://brawl.example/results/${id}/session.txt?download`,
    );
  });

  test("the winner is among the first teams, Red is red, and each team's page says how it did", async () => {
    const losers = times(8, (at) => `Rat${at},${at === 0 ? 'Red' : `Pack ${at}`},1,1,0,0,1,1`);
    const page = await open(fight([HEADER, ...losers, 'Ann,Heroes,9,9,9,9,3,1'].join('\n')), { viewport });
    const red = page.locator('.sides li', { hasText: 'Red' });

    expect(await textOf(page, '.sides li')).toContain('Heroes');
    expect(await red.evaluate((node) => node.style.borderColor)).toBe('rgb(221, 46, 68)');
    await red.getByRole('link').click();
    expect(await textOf(page, '[data-target] .verdict')).toMatch(/^Lost/);
  });

  test("teammates' lines have their own dashes, and a key that names them", async () => {
    const page = await open(DRAGON, { viewport });

    const looks = await page.locator('.key path').evaluateAll((all) => all.map((path) => path.outerHTML));

    expect([new Set(looks).size, await textOf(page, '.key')]).toEqual([
      5,
      expect.stringMatching(/Hilde\s+Wren/),
    ]);
  });

  test('one team alone gets no trophy', async () => {
    expect(await textOf(await open(fight('4 at level 1')), '.hero .verdict')).toBe(
      'Team Party had no foe. 4 of 4 are standing.',
    );
  });
});

test('spells, breaths, legendary actions, conditions, critical hits, death saves and getting up each have a look, and a source', () => {
  const actions = times(12, (seed) => {
    const record = valueOf(
      playSession({ characters: file('4 at level 11 vs Adult Red Dragon (2014)') }, { seed: String(seed) }),
    );
    const replay = replayParty(record);
    return replay.rounds.flat().map((action) => ({
      ...action,
      texts: [JSON.stringify(replay.brief(action)), replay.narrate(action)[0]],
    }));
  }).flat();
  const looks = ['spell', 'area', 'legendary', 'condition', 'critical hit', 'death save', 'gets up'];
  const shown = actions.filter(({ look }) => looks.includes(look));

  expect(new Set(shown.map(({ look }) => ACTION_ICONS[look])).size).toBe(looks.length);
  expect(shown.filter(({ event, texts }) => texts.some((text) => !text.includes(event.source)))).toEqual([]);
});
