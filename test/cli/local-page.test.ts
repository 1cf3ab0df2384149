// `npm start` with no token, on a terminal.
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/listen.js';
import { useBrowser } from '../functions/page/in-browser.js';
import { read, ROOT, scratchFolder } from '../support/files.js';
import { formOf } from '../support/form.js';
import { runCli, startCli } from '../support/processes.js';
import { CHROMIUM } from '../support/programs.js';

const ON_A_TERMINAL = { NODE_OPTIONS: '--import data:text/javascript,process.stdout.isTTY=true' };

async function started() {
  const cwd = scratchFolder();
  const server = startCli(['start'], {
    cwd,
    env: { ...ON_A_TERMINAL, SPELLBRAWL_PORT: '0', SPELLBRAWL_HOST: '0.0.0.0' },
  });
  onTestFinished(() => server.kill());
  const [url] = await server.says(/http:\/\/127\.0\.0\.1:\d+/);
  const results = () => readdirSync(join(cwd, '.spellbrawl/results'));
  return { cwd, url, results };
}

const battleAt = (base, headers) =>
  fetch(`${base}/battles`, { method: 'POST', headers, body: formOf({ roster: read('examples/duel.txt') }) });

test('only the page itself may start a game: no other site, no rebound name, and not the port of the results', async () => {
  const { url, results } = await started();
  const { url: link } = await (await battleAt(url, { origin: url })).json();
  const { origin: resultsOrigin } = new URL(link);
  const rebound = `evil.example:${new URL(url).port}`;
  const asRebound = (method, path) =>
    new Promise((resolve) =>
      request(url + path, { method, headers: { host: rebound, origin: `http://${rebound}` } }, (answer) =>
        resolve(answer.resume().statusCode),
      ).end(),
    );

  const statuses = [
    (await battleAt(url, { origin: 'https://evil.example' })).status,
    (await battleAt(url, { origin: resultsOrigin })).status,
    (await battleAt(url, {})).status,
    await asRebound('POST', '/battles'),
    await asRebound('GET', '/'),
    (await battleAt(resultsOrigin, { origin: resultsOrigin })).status,
    (await fetch(url + new URL(link).pathname, { method: 'DELETE', headers: { origin: url } })).status,
  ];

  expect([statuses, results().length]).toEqual([[403, 403, 403, 403, 404, 404, 404], 1]);
  expect((await fetch(`${resultsOrigin}/workshop`)).headers.get('content-security-policy')).not.toContain(
    'connect-src',
  );
});

test('a port that is taken is named, and the command ends', async () => {
  const taken = await listen('127.0.0.1', 0, () => new Response());
  onTestFinished(() => taken.close());
  const port = Number(new URL(taken.url).port);

  const { status, stderr } = await runCli(['start'], {
    env: { ...ON_A_TERMINAL, SPELLBRAWL_PORT: String(port - 1) },
  });

  expect([status, stderr]).toEqual([1, expect.stringContaining('Set SPELLBRAWL_PORT')]);
});

describe.runIf(CHROMIUM)('in a browser', () => {
  const open = useBrowser();

  test.for([
    {
      example: 'duel.txt',
      summary: 'summary.txt',
      args: ['battle', join(ROOT, 'examples/duel.txt'), 'summary.txt'],
    },
    { example: 'ambush.txt', summary: 'alive.txt', args: ['session', join(ROOT, 'examples/ambush.txt')] },
  ])(
    '$example is played by ▶️ to a link with $summary, which a reload does not store twice',
    async ({ example, summary, args }) => {
      const { cwd, url, results } = await started();
      const page = await open(url, { locale: 'en-GB', expects: /\/(battles|sessions)$/ });
      await page.locator('input[type=file]').setInputFiles(join(ROOT, 'examples', example));
      await page.getByText('is open').waitFor();
      await page.getByLabel('Seed').fill('7');

      await page.getByRole('button', { name: 'Play', exact: true }).click();
      const next = page.getByRole('button', { name: 'Next round' });
      await next.waitFor();
      while (await next.isVisible()) await next.click();
      await page.getByText('Results and replay').waitFor();
      await page.reload();

      const stored = await fetch(await page.getByRole('link', { name: summary }).getAttribute('href'));
      await runCli([...args, '--seed', '7', '--quiet'], { cwd });
      expect([await stored.text(), results().length]).toEqual([readFileSync(join(cwd, summary), 'utf8'), 1]);
    },
  );
});
