import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBot } from '../../bot/harness.js';
import { attached, postNumber, readyRound } from '../../discord/audience.js';
import { PHONE } from '../../support/browser.js';
import { deploy } from '../../support/deployed.js';
import { file, projectFile, scratchFolder, textOf } from '../../support/files.js';
import { localFunctions } from '../../support/functions.js';
import { startCli } from '../../support/processes.js';
import { CHROMIUM, EVERYTHING } from '../../support/programs.js';
import { longestName, rosterText, times } from '../../support/rosters.js';
import { downloaded, roundShown, TOURNAMENT, useBrowser } from './in-browser.js';

test('the front page says what Spellbrawl is, and a wrong file name under a good id links to the result', async () => {
  const { create, results } = localFunctions();
  const { url, id } = await create(...TOURNAMENT);
  const asBrowser = (address) => results.request(address, { headers: { accept: 'text/html' } });

  expect(await (await asBrowser('/')).text()).toMatch(/Spellbrawl is a Discord bot[^]*\/tournament/);
  for (const name of ['sumary.txt', 'alive.txt', 'battle-7.txt']) {
    const answer = await asBrowser(`${url}/${name}`);
    expect([answer.status, await answer.text()]).toEqual([
      404,
      expect.stringContaining(`<a href="../${id}">Open the result</a>`),
    ]);
  }
});

describe.runIf(CHROMIUM)('in a browser', () => {
  const functions = localFunctions();
  const open = useBrowser(functions);

  test('a result that has been deleted is gone when its link is opened again', async () => {
    const page = await open(TOURNAMENT, { expects: /status of 404/ });
    const link = page.url();
    await page.goto('about:blank');

    await functions.run.request(new URL(link).pathname, { method: 'DELETE' });
    await page.goto(link);

    expect(await page.locator('h1').textContent()).toBe('No such result');
    expect(await page.getByRole('link', { name: 'Spellbrawl' }).evaluate((home) => home.pathname)).toBe('/');
  });

  test('under `serve`, a record in a newer format gets 501 and a page that says so', async () => {
    const { create, folder } = localFunctions();
    const { id } = await create(...TOURNAMENT);
    const path = join(folder, 'results', id, 'record.json');
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), format: 99 }));
    const server = startCli(['serve', '--port', '0'], { env: { SPELLBRAWL_DATA_DIR: folder } });
    onTestFinished(() => server.kill());
    const [url] = await server.says(/http:\S+/);

    const page = await open(`${url}/results/${id}`, { expects: /status of 501/ });

    expect([(await fetch(page.url())).status, await page.locator('h1').textContent()]).toEqual([
      501,
      'This result is from a newer Spellbrawl',
    ]);
  });

  test('the summary of 100 wizards is read in a bounded view', async () => {
    const page = await open(['/battles', { roster: file(rosterText(100)) }], { viewport: PHONE });

    await page.getByText('Read summary.txt here').click();

    expect(
      await page
        .locator('#summary')
        .evaluate((node) => [node.offsetHeight < 4000, node.innerText.includes('only its start')]),
    ).toEqual([true, true]);
  });

  test.runIf(EVERYTHING)(
    'as the real bundles serve it from S3, a tap saves a file, also a large one through its redirect, and its own address shows it',
    async () => {
      const { create } = await deploy();
      const spells = times(16, (index) => `ATT: 1 9 ${longestName(index)}`).join('\n');

      for (const roster of [
        projectFile('examples/wizards.txt'),
        file(rosterText(100, `POW: 12\nDEF: 15\n${spells}`, longestName)),
      ]) {
        const { url, files } = await create('/battles', { roster });
        const page = await open(url, { viewport: PHONE });
        const shown = await fetch(files['summary.txt']);

        expect([
          (await downloaded(page, 'summary.txt')) === (await shown.text()),
          page.url(),
          await page.locator('.verdict').count(),
        ]).toEqual([true, url, 1]);
        expect([shown.headers.get('content-disposition'), shown.redirected]).toEqual([
          expect.stringMatching(/^inline/),
          roster.bytes.length > 10_000,
        ]);
      }
    },
  );

  test.runIf(EVERYTHING)(
    'the replay.html that the bot attaches for a rolled party of 225 plays, and writes its session.txt',
    async () => {
      const { discord, channel } = await startBot({
        functions: localFunctions({ publicUrl: 'http://127.0.0.1:9' }),
      });
      discord.command('session', {
        characters: file(
          `Greataxe of Doom,5\n${times(225, (index) => `A hero called ${index},x,30,10,Greataxe of Doom`).join('\n')}`,
        ),
        seed: 's',
      });
      discord.press(await readyRound(channel, 1), 'Finish');
      const last = await postNumber(channel, 2);

      const page = await open(
        pathToFileURL(join(scratchFolder({ 'replay.html': attached(last, 'replay.html') }), 'replay.html'))
          .href,
        { hash: '#round=2' },
      );

      expect([await roundShown(page), attached(last, 'session.txt').length > 100_000]).toEqual([
        expect.stringMatching(/^Round 2 of/),
        true,
      ]);
      expect(await downloaded(page, 'session.txt')).toBe(textOf(attached(last, 'session.txt')));
    },
  );
});
