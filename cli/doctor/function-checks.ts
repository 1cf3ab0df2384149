import { FunctionsClient, type Transports } from '../../bot/games/results/functions-client.js';
import { remoteTransports } from '../../bot/games/results/remote-transports.js';
import { isLoopback } from '../../bot/loopback.js';
import { playTournament } from '../../core/api/play.js';
import { summarise } from '../../core/api/summarise.js';
import { fileOfText } from '../../core/text/file-text.js';
import { createResultsApp } from '../../functions/results/app.js';
import { resultJobs } from '../../functions/results/jobs.js';
import { createRunApp } from '../../functions/run/app.js';
import { runJobs } from '../../functions/run/jobs.js';
import type { Store } from '../../functions/store/store.js';
import { listen, localUrl } from '../listen.js';
import type { Settings } from '../settings.js';
import { Checklist } from './checklist.js';

const ROSTER = fileOfText(
  'roster.txt',
  'Name: Ash\nPOW: 14\nDEF: 15\nHP: 9\nName: Oak\nPOW: 15\nDEF: 14\nHP: 9\n',
);
const SEED = 'doctor';
const USER = 'operator';

const FIX = {
  deployed:
    'Check SPELLBRAWL_RUN_URL, that your AWS keys have the HomeBotPolicy, and that this release is the one deployed.',
  inside:
    'If the store passed its checks, that is a fault in Spellbrawl. Please report it, with this output.',
  deployedLink: "Check the results function's log in CloudWatch, and that its Function URL is public.",
  ownLink:
    'Check that SPELLBRAWL_PUBLIC_URL leads through your proxy to SPELLBRAWL_PORT, and that a running bot has the same data folder or bucket as this command.',
};

export interface FunctionsUnderTest {
  transports: Transports;
  /** No bot is serving results on this machine, so this process does. */
  isStandingIn?: boolean;
  close(): void;
}

/** The deployed functions, or else this process's own. If no bot is serving results, this process does so for the moment. */
export async function functionsFor(settings: Settings, store: Store): Promise<FunctionsUnderTest> {
  const { SPELLBRAWL_RUN_URL: runUrl, SPELLBRAWL_HOST: host, SPELLBRAWL_PORT: port } = settings;
  if (runUrl) return { transports: remoteTransports(runUrl, settings.AWS_REGION), close: () => {} };
  const errors: Error[] = [];
  const shared = { store, logError: (error: Error) => void errors.push(error) };
  const results = createResultsApp({ ...shared, jobs: resultJobs });
  const isServed = await fetch(localUrl(host, port), { signal: AbortSignal.timeout(2000) }).then(
    () => true,
    () => false,
  );
  // Only a proxy needs the bot's own port. Any other leaves that free for a bot that is just starting.
  const server = isServed
    ? undefined
    : await listen(host, settings.SPELLBRAWL_PUBLIC_URL ? port : 0, (request) =>
        results.fetch(request),
      ).catch(() => undefined);
  const publicUrl = settings.SPELLBRAWL_PUBLIC_URL ?? server?.url ?? localUrl(host, port);
  const app = createRunApp({ ...shared, publicUrl, jobs: runJobs });
  const run = async (request: Request): Promise<Response> => {
    const response = await app.fetch(request);
    // The function logs the cause of a failure, and answers without it.
    const error = errors.pop();
    if (error) throw error;
    return response;
  };
  return {
    transports: { run, results: (request) => fetch(request) },
    isStandingIn: server !== undefined,
    close: () => void server?.close(),
  };
}

export async function checkFunctions(
  list: Checklist,
  { transports, isStandingIn }: FunctionsUnderTest,
  { SPELLBRAWL_RUN_URL: runUrl }: Settings,
): Promise<void> {
  const functions = new FunctionsClient(transports);
  const fix = runUrl ? FIX.deployed : FIX.inside;
  let id = '';
  let link = '';

  const hasPlayed = await list.check('Battle', fix, async () => {
    const answer = await functions.play('/battles', { roster: ROSTER, seed: SEED }, USER);
    if (!answer.ok) throw new Error(`The roster was refused: ${answer.problems[0].message}`);
    id = answer.value.id;
    link = answer.value.files['summary.txt'];
    return 'A small battle was played and stored.';
  });
  if (!hasPlayed) return;

  await list.check('Public link', runUrl ? FIX.deployedLink : FIX.ownLink, async () => {
    const { origin } = new URL(link);
    const response = await fetch(link).catch((error: Error) => {
      throw new Error(
        `${origin} cannot be reached (${error.cause instanceof Error ? error.cause.message : error.message})`,
      );
    });
    if (!response.ok) throw new Error(`${origin} answered ${response.status} for summary.txt`);
    const expected = playTournament(ROSTER, { seed: SEED });
    if (!expected.ok || (await response.text()) !== summarise(expected.value))
      throw new Error(`${origin} answered with something other than that battle's summary.txt`);
    const reach = isLoopback(link)
      ? ' That address opens only on this machine. To share results, set SPELLBRAWL_PUBLIC_URL.'
      : '';
    return `summary.txt came back from ${origin}.${isStandingIn ? ' No bot is running here, so this command served it.' : ''}${reach}`;
  });
  await list.check('Result delete', `${fix} Then run: spellbrawl delete ${id}`, async () => {
    if (!(await functions.deleteResult(id, USER))) throw new Error('The result was not found');
    return 'The battle is gone.';
  });
}
