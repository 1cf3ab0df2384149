import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { browserScript } from '../../../build/text-imports.js';
import { playSession } from '../../../core/api/play.js';
import { PHONE } from '../../support/browser.js';
import { file, ROOT, scratchFolder } from '../../support/files.js';
import { localFunctions } from '../../support/functions.js';
import { runCli } from '../../support/processes.js';
import { CHROMIUM, EVERYTHING } from '../../support/programs.js';
import { longestName, rosterText, spacedParty, valueOf } from '../../support/rosters.js';
import {
  axeViolations,
  downloaded,
  ENCOUNTER,
  KNOCKOUT,
  roundShown,
  SESSION,
  TOURNAMENT,
  useBrowser,
} from './in-browser.js';

const functions = localFunctions();

const pageOf = async (game) => functions.results.request((await functions.create(...game)).url);

test.for([TOURNAMENT, SESSION])(
  'the page of %s is under 70 kB compressed, strict, unindexed, and unfurls with no spoiler',
  async (game) => {
    const response = await pageOf(game);
    const html = await response.text();
    const head = html.slice(0, html.indexOf('<style>'));

    expect(gzipSync(html).length).toBeLessThan(70_000);
    expect(response.headers.get('content-security-policy')).toMatch(
      /^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-/,
    );
    expect(head).toMatch(
      /name="robots" content="noindex"[^]*og:title" content="A (tournament of 4|free-for-all of 6)/,
    );
    expect(head).not.toMatch(/wins|won|alive|Brindle|Kold/);
  },
);

describe.runIf(CHROMIUM)('in a browser', () => {
  const open = useBrowser(functions);

  test('the browser side mounts on any element, and once disposed of leaves no node, listener or timer', async () => {
    const entry = scratchFolder({
      'entry.ts': `import { mount } from '${ROOT}/functions/page/browser/mount.tsx';
        import { sessionPage } from '${ROOT}/functions/page/browser/session-view.tsx';
        window.mount = (root, record) => mount(root, sessionPage(record));`,
    });
    const page = await open(
      pathToFileURL(join(scratchFolder({ 'blank.html': '<p id="here"></p>' }), 'blank.html')).href,
      { fakeClock: true },
    );
    await page.addScriptTag({ content: browserScript(join(entry, 'entry.ts')) });
    const record = valueOf(playSession(SESSION[1], { seed: '' }));
    await page.evaluate(
      (given) => void (window.dispose = window.mount(document.getElementById('here'), given)),
      record,
    );
    await page.getByRole('button', { name: 'Play' }).click();

    await page.evaluate(() => window.dispose());
    await page.keyboard.press('ArrowRight');
    await page.clock.runFor(10_000);

    expect(await page.evaluate(() => [document.getElementById('here').innerHTML, location.hash])).toEqual([
      '',
      '#round=1',
    ]);
  });

  test('the files work without JavaScript', async () => {
    const page = await open(TOURNAMENT, { javaScriptEnabled: false });

    expect(await page.locator('main h2').allTextContents()).toEqual(['Files']);
    expect(await page.locator('#summary pre').textContent()).toContain('STANDINGS');
    expect(await page.locator('code').last().textContent()).toBe(
      "spellbrawl battle roster.txt --seed 'it'\\''s mine'",
    );
    const links = await page.locator('main a').evaluateAll((all) => all.map((link) => link.href));
    expect(await Promise.all(links.map(async (link) => (await fetch(link)).status))).toEqual(
      Array(11).fill(200),
    );
  });

  test('a cell of who beat whom opens its battle, with both charts, and keys, buttons and the address step it', async () => {
    const page = await open(TOURNAMENT);

    await page.getByRole('link', { name: /^Mother Sorrel \w+ against Fennick/ }).click();
    await expect
      .poll(() => page.locator('.gauge b').allTextContents())
      .toEqual(['Mother Sorrel', 'Fennick the Timid']);
    await expect.poll(() => page.locator('.chart svg').count()).toBe(2);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowRight');
    await page.getByRole('button', { name: 'Next' }).click();
    await page.keyboard.press('ArrowLeft');

    await expect.poll(() => new URL(page.url()).hash).toBe('#battle=5&round=2');
    await page.reload();
    expect(await roundShown(page)).toMatch(/^Round 2 of/);
    await expect.poll(() => page.locator('.gauge').first().textContent()).toMatch(/\d+ of 36 HP\d+% to win$/);
  });

  test('Play steps a session to its end, and stops', async () => {
    const page = await open(SESSION, { fakeClock: true });

    await page.getByRole('button', { name: 'Play' }).click();
    await page.clock.runFor(30_000);

    await expect.poll(() => roundShown(page)).toBe('Round 3 of 3');
    expect(await page.locator('.now').textContent()).toContain('Grendain dies, killed by PatPat');
    expect(await page.getByRole('button', { name: 'Play' }).count()).toBe(1);
    expect(await page.getByRole('rowheader').allTextContents()).toEqual([
      'Bethryn Esvele',
      'PatPat',
      'Kold Steele',
      'Fran Solo',
      'Thruchet',
    ]);
  });

  test.for(
    [
      { name: 'tournament', game: TOURNAMENT },
      { name: 'knockout', game: KNOCKOUT },
      { name: 'session', game: SESSION },
      { name: 'fight of teams', game: ENCOUNTER },
    ].flatMap((kind, index) =>
      [320, 390, 1200]
        .map((width, at) => ({
          ...kind,
          viewport: { width, height: 740 },
          colorScheme: (index + at) % 2 ? 'dark' : 'light',
          hash: ['#who=2', '#battle=2&round=3', ''][(index + at) % 3],
        }))
        // Outside .ci/run each kind gets one case. Together they have every width, colour scheme and hash.
        .filter((_, at) => EVERYTHING || at === (index + 1) % 3),
    ),
  )(
    'a $name at $viewport.width pixels, $colorScheme, at $hash, passes axe, and neither it nor any box in it scrolls sideways or hides anything',
    async ({ game, viewport, colorScheme, hash }) => {
      const page = await open(game, { viewport, colorScheme, hash });
      await expect.poll(() => page.getByText('Working out').count()).toBe(0);
      const clipped = await page
        .locator('main *')
        .evaluateAll(
          (all) =>
            all.filter(
              (node) =>
                /auto|scroll|hidden/.test(getComputedStyle(node).overflow) &&
                !node.matches('svg, input, select'),
            ).length,
        );
      expect(clipped).toBe(0);

      expect(await axeViolations(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
    },
  );

  test('names stay text, everywhere', async () => {
    const names = ['</script><script>alert(1)</script>', '"><img src=x onerror=alert(1)><!--'];
    const roster = file(rosterText(2, `POW: 12\nDEF: 1\nATT: 50 9 ${names[0]}`, (index) => names[index]));
    const characters = file(
      `${names[0]}\t3\n${names.map((name) => `${name}\t${name}\t9\t1\t${names[0]}`).join('\n')}`,
    );

    for (const game of [
      ['/battles', { roster, seed: names[1] }],
      ['/sessions', { characters, seed: names[0] }],
    ]) {
      const page = await open(game);
      expect(await page.locator('.gauge b').allTextContents()).toEqual(names);
      expect([
        await page.locator('img:not(.portrait)').count(),
        await page.locator('script').count(),
      ]).toEqual([0, 2]);
    }
  });

  test('a saved copy, and the page from --html, hold the files and the logs, and offer no link to copy', async () => {
    const cwd = scratchFolder({ 'saved.html': await (await pageOf(TOURNAMENT)).text() });
    const { stdout } = await runCli(
      ['battle', join(ROOT, 'examples/wizards.txt'), '--seed', "it's mine", '--quiet', '--html', 'cli.html'],
      { cwd },
    );

    for (const name of ['saved.html', 'cli.html']) {
      const page = await open(pathToFileURL(join(cwd, name)).href);
      expect(await downloaded(page, 'summary.txt')).toBe(stdout);
      expect(await downloaded(page, "Save this battle's log")).toMatch(
        /^Brindle Ashcloak vs\. Mother Sorrel\nRound 1\n/,
      );
      await expect.poll(() => page.locator('.chart svg').count()).toBe(2);
      expect(await page.getByText('Copy a link').count()).toBe(0);
    }
  });

  const { characters, session } = spacedParty(1000, 20_000);

  test.for([
    {
      what: '100 competitors',
      game: ['/battles', { roster: file(rosterText(100, undefined, longestName)) }],
      hash: '#battle=4950&round=2',
      shows: /^Round 2 of/,
    },
    {
      what: '10,000 rounds',
      game: ['/battles', { roster: file(rosterText(2, 'POW: 9\nDEF: 1\nHP: 999999')) }],
      hash: '#round=9999',
      shows: /^Round 9,999 of 10,000/,
    },
    {
      what: '1,000 characters',
      game: ['/sessions', { characters: file(characters), session: file(session) }],
      hash: '#round=20',
      shows: /^Round 20 of 20/,
    },
  ])('$what open at any address, with a bounded page', async ({ game, hash, shows }) => {
    const page = await open(game, { hash, viewport: PHONE });

    expect(await roundShown(page)).toMatch(shows);
    expect(await page.locator('#replay *').count()).toBeLessThan(20_000);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  });
});
