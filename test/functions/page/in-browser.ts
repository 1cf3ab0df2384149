import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { listen } from '../../../cli/listen.js';
import { DESKTOP, launchBrowser } from '../../support/browser.js';
import { SIX, SIX_SEED } from '../../support/draws.js';
import { file, projectFile, read } from '../../support/files.js';
import { localFunctions } from '../../support/functions.js';

export const TOURNAMENT = ['/battles', { roster: projectFile('examples/wizards.txt'), seed: "it's mine" }];
export const KNOCKOUT = ['/battles', { roster: SIX, format: 'knockout', seed: SIX_SEED }];
/** Nineteen characters, in two teams. */
export const ENCOUNTER = [
  '/sessions',
  {
    characters: file(
      [
        'Name,Team,HP,AC,Attack Bonus,Damage,Count',
        'Søren,Party,44,18,6,1d8+4,1',
        "O'Brien,Party,26,12,6,2d10,1",
        'Cleric,Party,38,18,5,1d8+3,1',
        'Rogue,Party,33,15,7,4d6+4,1',
        'Goblin,Team Rocket,7,15,4,1d6+2,15',
      ].join('\n'),
    ),
    seed: '7',
  },
];
export const SESSION = [
  '/sessions',
  {
    characters: projectFile('test/cases/party/characters.txt'),
    session: projectFile('test/cases/party/session.txt'),
  },
];

/** A browser and a results server for a file's tests. Returns how to open a page: a game to be played, or an address. */
export function useBrowser(functions = localFunctions()) {
  let browser;
  let server;
  /** A new tab takes longer than most tests, so tabs are used again. */
  const spareTabs = [];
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

  /** Fails the test on any error, breach of the policy, dialog or second request, except those that `expects` matches.
   * Any of `special` gets it a tab of its own. */
  async function open(
    target,
    { hash = '', viewport = DESKTOP, colorScheme = 'light', expects, ...special } = {},
  ) {
    const url =
      typeof target === 'string'
        ? new URL(target, server.url).href
        : `${server.url}/results/${(await functions.create(...target)).id}`;
    const isShared = Object.keys(special).length === 0;
    const page = (isShared && spareTabs.pop()) || (await browser.newPage(special));
    await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
    if (special.fakeClock) await page.clock.install();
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
      if (isShared) {
        await page.goto('about:blank');
        spareTabs.push(page.removeAllListeners());
      } else {
        await page.close();
      }
      expect(faults.filter((fault) => !expects?.test(fault))).toEqual([]);
    });
    await page.goto(url + hash);
    return page;
  }

  return open;
}

/** What axe finds wrong with a page. Every rule runs, but asking for details of the failures alone is quicker. */
export async function axeViolations(page) {
  await page.evaluate(read('node_modules/axe-core/axe.min.js'));
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].failureSummary}`);
  });
}

export const roundShown = (page) => page.locator('.now h3').textContent();

export async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByText(name, { exact: true }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

export const gaugesOf = (page) =>
  page.locator('.gauge').evaluateAll((all) => all.map(({ innerText }) => innerText.replaceAll('\n', ' ')));
export const isInView = (locator) =>
  locator.evaluate(
    (node) => node.getBoundingClientRect().top > -2 && node.getBoundingClientRect().top < innerHeight,
  );
export const hashIn = (page) => page.evaluate('location.hash');
