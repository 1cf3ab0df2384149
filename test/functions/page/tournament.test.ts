import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { PHONE } from '../../support/browser.js';
import { DRAWERS } from '../../support/draws.js';
import { file, projectFile, read, scratchFolder } from '../../support/files.js';
import { CHROMIUM } from '../../support/programs.js';
import { rosterText } from '../../support/rosters.js';
import { axeViolations, hashIn, isInView, roundShown, TOURNAMENT, useBrowser } from './in-browser.js';

const game = (text, format = 'round-robin') => ['/battles', { roster: file(text), seed: 'page', format }];
const NAMES = ['Archmagister Bartholomew', 'Fennick Waxbottom', 'Οδυσσέας'];
const longNames = (size, format) =>
  game(
    rosterText(size, undefined, (at) => NAMES[at] ?? `Quintessential Wizard Number ${at}`),
    format,
  );

describe.runIf(CHROMIUM)("a tournament's page on a phone", () => {
  const open = useBrowser();
  const onPhone = (target, hash) => open(target, { viewport: PHONE, hash });
  const replayTop = (page) => page.getByRole('region', { name: 'Replay' }).evaluate((node) => node.offsetTop);

  test('nothing moves when the title chances arrive', async () => {
    const page = await onPhone(
      game(read('test/cases/fair/field.txt').replaceAll('Entrant', 'The Long Name of Entrant'), 'knockout'),
      '#battle=29&round=2',
    );
    const before = [await page.getByText('These are exact.').count(), await replayTop(page)];

    await page.getByText('These are exact.').waitFor();

    expect(before).toEqual([0, await replayTop(page)]);
    expect(await page.getByRole('region', { name: 'Standings' }).innerText()).toContain(
      'before the first match',
    );
  });

  test('no word of a name is broken in the standings, and words are found in any order', async () => {
    const page = await onPhone(longNames(3));
    const lines = await page
      .locator('.standings a', { hasText: NAMES[0] })
      .evaluate((node) => node.getClientRects().length);
    const found = async (typed) => {
      await page.getByRole('searchbox').fill(typed);
      return page.locator('.matches a').textContent();
    };

    expect([lines <= 2, await found('Waxbottom Fennick'), await found('ΟΔΥΣ')]).toEqual([
      true,
      NAMES[1],
      NAMES[2],
    ]);
  });

  test('a wizard among 100 leads to its match in the bracket', async () => {
    const page = await onPhone(game(rosterText(100), 'knockout'));
    await page.getByRole('button', { name: 'Show 84 more' }).click();
    await page.locator('.standings a').last().click();

    await page.getByRole('link', { name: 'Find it in the bracket' }).click();

    const match = page.locator('.match[data-target]');
    expect([await isInView(match), await match.innerText()]).toEqual([
      true,
      expect.stringContaining('Wizard'),
    ]);
  });

  test('the podium tells of those for whom it has no room', async () => {
    const page = await onPhone(game(`Name: Top\nPOW: 90\nDEF: 90\n${rosterText(5, DRAWERS.stalemate)}`));

    expect(await page.locator('.hero').innerText()).toContain('And 2 more in 2nd place.');
  });

  test('a draw has no medal, a coin is named, and the final is watched from its first battle', async () => {
    const twins = rosterText(2, DRAWERS['both fled']);
    const drawn = await (await onPhone(game(twins))).locator('.hero').innerText();
    const page = await onPhone(game(twins, 'knockout'));

    await page.getByRole('link', { name: 'Watch the final' }).click();

    expect(drawn).toMatch(/^[^🥇🏆]*draw the duel[^🥇🏆]*$/u);
    expect([await page.locator('.verdict').innerText(), await hashIn(page)]).toEqual([
      expect.stringContaining('toss of a coin'),
      '#battle=1',
    ]);
  });

  test('a pairing too large to follow still has its opening odds', async () => {
    const page = await onPhone(
      game(
        rosterText(
          2,
          'POW: 16\nDEF: 18\nHP: 150\nATT: 30 20 Fire\nHEAL_SPELL: 25 12 100\nENVIRONMENTAL: 10 4 4 Fog',
        ),
      ),
    );

    await expect
      .poll(() => page.getByRole('region', { name: 'Replay' }).innerText(), { timeout: 20_000 })
      .toMatch(/Before round 1, Wizard 0 had (about )?50%/);
  });

  test('arrow keys leave a replay that is off the screen, and badges leave the face free', async () => {
    const page = await onPhone(TOURNAMENT);
    await page.keyboard.press('ArrowRight');
    const unmoved = await roundShown(page);

    await page.getByRole('button', { name: 'Next' }).click();

    const [face, badges] = await Promise.all(
      ['.figure .portrait', '.effects'].map((one) => page.locator(one).first().boundingBox()),
    );
    expect([unmoved, badges.y > face.y + 0.9 * face.height]).toEqual([
      expect.stringContaining('The start'),
      true,
    ]);
  });

  test('a league shows its champion, its table and its final', async () => {
    const page = await onPhone([
      '/battles',
      { roster: projectFile('examples/wizards.txt'), seed: '1', format: 'league' },
    ]);

    await page.getByRole('link', { name: 'Watch the final' }).click();

    expect([
      await page.locator('h1').innerText(),
      await hashIn(page),
      await page.locator('.grid td a').count(),
    ]).toEqual(['A league of 4 wizards', '#battle=7', 12]);
    expect(await axeViolations(page)).toEqual([]);
  });

  test('a saved copy makes all.zip by itself', async () => {
    const hosted = await onPhone(TOURNAMENT);
    const path = join(scratchFolder(), 'copy.html');
    writeFileSync(path, await (await fetch(hosted.url())).text());
    const page = await onPhone(pathToFileURL(path).href);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'all.zip' }).click(),
    ]);

    const files = unzipSync(readFileSync(await download.path()));
    expect(Object.keys(files)).toHaveLength(8);
    expect(strFromU8(files['roster.txt'])).toBe(read('examples/wizards.txt'));
  });
});
