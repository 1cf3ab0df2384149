import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { browserScript } from '../../build/text-imports.js';
import { listen } from '../../cli/listen.js';
import { playSession } from '../../core/api/play.js';
import { DESKTOP, launchBrowser, PHONE } from '../support/browser.js';
import { SIX, SIX_SEED } from '../support/draws.js';
import { file, projectFile, ROOT, scratchFolder } from '../support/files.js';
import { localFunctions } from '../support/functions.js';
import { runCli } from '../support/processes.js';
import { CHROMIUM } from '../support/programs.js';
import { longestName, rosterText, spacedParty, valueOf } from '../support/rosters.js';

const functions = localFunctions();
const TOURNAMENT = ['/battles', { roster: projectFile('examples/wizards.txt'), seed: "it's mine" }];
const SESSION = [
  '/sessions',
  {
    characters: projectFile('test/cases/party/characters.txt'),
    session: projectFile('test/cases/party/session.txt'),
  },
];
const pageOf = async (game) => functions.results.request((await functions.create(...game)).url);

test.for([TOURNAMENT, SESSION])(
  'the page of %s is under 100 kB compressed, strict, unindexed, and unfurls with no spoiler',
  async (game) => {
    const response = await pageOf(game);
    const html = await response.text();
    const head = html.slice(0, html.indexOf('<style>'));

    expect(gzipSync(html).length).toBeLessThan(100_000);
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
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([
      launchBrowser(),
      listen('127.0.0.1', 0, (request) => functions.results.fetch(request)),
    ]);
  });
  afterAll(async () => {
    await browser.close();
    await server.close();
  });

  test('the browser side mounts on any element, and once disposed of leaves no node, listener or timer', async () => {
    const entry = scratchFolder({
      'entry.ts': `import { mount } from '${ROOT}/functions/page/browser/mount.ts'; window.mount = mount;`,
    });
    const page = await open(
      pathToFileURL(join(scratchFolder({ 'blank.html': '<p id="here"></p>' }), 'blank.html')).href,
    );
    await page.clock.install();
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
      '',
    ]);
  });

  test('a knockout lists its stages, and a tie opens its replay', async () => {
    const page = await open(['/battles', { roster: SIX, format: 'knockout', seed: SIX_SEED }]);

    await page.getByRole('link', { name: 'Slate beat Flint on the toss of a coin' }).click();

    expect(await page.getByRole('region', { name: 'Replay' }).innerText()).toContain(
      'a coin is tossed: Slate goes through',
    );
  });

  /** Fails the test on any error, breach of the policy, dialog or second request. */
  async function open(target, { hash = '', ...options } = {}) {
    const url =
      typeof target === 'string' ? target : `${server.url}/results/${(await functions.create(...target)).id}`;
    const page = await browser.newPage({ viewport: DESKTOP, ...options });
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('dialog', () => faults.push('dialog'));
    page.on(
      'request',
      (request) =>
        /^https?:/.test(request.url()) && !request.isNavigationRequest() && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url + hash);
    return page;
  }

  const roundShown = (page) => page.locator('.now h3').textContent();

  async function downloaded(page, name) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByText(name, { exact: true }).click(),
    ]);
    return readFileSync(await download.path(), 'utf8');
  }

  test('the files come first, and work without JavaScript', async () => {
    const page = await open(TOURNAMENT, { javaScriptEnabled: false });

    expect(await page.locator('main h2').allTextContents()).toEqual(['Files']);
    expect(await page.locator('#summary pre').textContent()).toContain('STANDINGS');
    expect(await page.locator('code').last().textContent()).toBe(
      "spellbrawl battle roster.txt --seed 'it'\\''s mine'",
    );
    const links = await page.locator('main a').evaluateAll((all) => all.map((link) => link.href));
    expect(await Promise.all(links.map(async (link) => (await fetch(link)).status))).toEqual(
      Array(9).fill(200),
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
    await page.getByRole('button', { name: 'Next' }).click();
    await page.keyboard.press('ArrowLeft');

    await expect.poll(() => new URL(page.url()).hash).toBe('#battle=5&round=2');
    await page.reload();
    expect(await roundShown(page)).toMatch(/^Round 2 of/);
    await expect.poll(() => page.locator('.gauge').first().textContent()).toMatch(/\d+ of 36 HP\d+% to win$/);
  });

  test('Play steps a session to its end, and stops', async () => {
    const page = await open(SESSION);

    await page.getByRole('button', { name: 'Play' }).click();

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

  test.for([
    { name: 'tournament', game: TOURNAMENT, viewport: PHONE, colorScheme: 'dark' },
    { name: 'tournament', game: TOURNAMENT, viewport: DESKTOP, colorScheme: 'light' },
    { name: 'session', game: SESSION, viewport: PHONE, colorScheme: 'light' },
    { name: 'session', game: SESSION, viewport: DESKTOP, colorScheme: 'dark' },
  ])(
    'a $name at $viewport.width pixels, $colorScheme, passes axe and does not scroll sideways',
    async ({ game, viewport, colorScheme }) => {
      const page = await open(game, { viewport, colorScheme });
      await page.locator('.chart svg').first().waitFor();

      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');

      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].failureSummary}`)).toEqual([]);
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
      expect([await page.locator('img').count(), await page.locator('script').count()]).toEqual([0, 2]);
    }
  });

  test('a saved copy, and the page from --html, hold the files and the logs', async () => {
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
