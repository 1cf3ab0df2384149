import { expect, test } from 'vitest';
import { battleLog } from '../../core/api/battle-logs.js';
import { playTournament, summarise } from '../../core/index.js';
import { MAX_FILE_BYTES } from '../../core/limits.js';
import { file, projectFile, read } from '../support/files.js';
import { formOf } from '../support/form.js';
import { localFunctions } from '../support/functions.js';
import { rosterText, valueOf } from '../support/rosters.js';

const ROSTER = projectFile('examples/wizards.txt');
const CHARACTERS = projectFile('test/cases/party/characters.txt');
const RECORD = valueOf(playTournament(ROSTER, { seed: 'api' }));
const UNKNOWN = '0'.repeat(32);

test('POST /battles stores a result, whose summary the link serves', async () => {
  const { post, results } = localFunctions();

  const response = await post('/battles', { roster: ROSTER, seed: 'api' });

  const created = await response.json();
  const url = `https://brawl.example/results/${created.id}`;
  expect([response.status, created]).toEqual([
    201,
    {
      id: expect.stringMatching(/^[0-9a-f]{32}$/),
      url,
      files: { 'summary.txt': `${url}/summary.txt`, 'roster.txt': `${url}/roster.txt` },
      seed: 'api',
      notes: [],
    },
  ]);
  const summary = await results.request(created.files['summary.txt']);
  expect(await summary.text()).toBe(summarise(RECORD));
  expect(Object.fromEntries(summary.headers)).toMatchObject({
    'content-type': 'text/plain; charset=utf-8',
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  expect(await (await results.request(`${url}/record.json`)).json()).toEqual(RECORD);
});

test('without a seed, each run draws its own', async () => {
  const { create } = localFunctions();
  const [one, other] = [
    await create('/battles', { roster: ROSTER, seed: '' }),
    await create('/battles', { roster: read('examples/duel.txt') }),
  ];

  expect([one.seed.length, one.seed === other.seed]).toEqual([16, false]);
});

test('POST /sessions replays a session, or rolls one that replays', async () => {
  const { create, results } = localFunctions();
  const text = async (url) => (await results.request(url)).text();

  const given = await create('/sessions', {
    characters: CHARACTERS,
    session: projectFile('test/cases/party/session.txt'),
    seed: 'unused',
  });
  const rolled = await create('/sessions', { characters: CHARACTERS, sort: 'n' });
  const replayed = await create('/sessions', {
    characters: CHARACTERS,
    sort: 'name',
    session: file(await text(rolled.files['session.txt'])),
  });

  expect([given.seed, await text(given.files['alive.txt'])]).toEqual([
    null,
    read('test/cases/party/alive.txt'),
  ]);
  expect(await text(replayed.files['alive.txt'])).toBe(await text(rolled.files['alive.txt']));
});

test('POST /odds answers, and stores nothing', async () => {
  const { post, store } = localFunctions();

  const response = await post('/odds', { roster: projectFile('test/cases/odds/misses.txt') });

  expect([response.status, await response.json(), store.calls]).toMatchObject([
    200,
    { pairs: [{ a: 'Tamsin', method: 'exact' }], notes: [] },
    [],
  ]);
});

test("POST /odds takes a party's file under either name", async () => {
  const { post } = localFunctions();
  const party = projectFile('examples/encounter.csv');

  const answers = await Promise.all(
    [{ characters: party }, { roster: party }].map(async (parts) => (await post('/odds', parts)).json()),
  );

  expect(answers[0]).toMatchObject({ teams: [{ name: 'Party' }, { name: 'Monsters' }], samples: 50_000 });
  expect(answers[1]).toEqual(answers[0]);
});

test.for([
  {
    status: 422,
    parts: { roster: file('Name: A\nPOW: x', 'mine.txt') },
    problem: { file: 'mine.txt', line: 1 },
  },
  {
    status: 422,
    parts: { roster: file(rosterText(2, 'POW:1\nDEF: 1')), strict: 'true' },
    problem: { line: 2 },
  },
  { status: 422, parts: { roster: ROSTER, seed: 'x'.repeat(101) }, problem: { file: 'seed' } },
  {
    status: 413,
    parts: { roster: file(new Uint8Array(MAX_FILE_BYTES + 1), 'big.txt') },
    problem: { file: 'big.txt' },
  },
  { status: 413, parts: { roster: file(new Uint8Array(3 * MAX_FILE_BYTES)) }, problem: { file: 'body' } },
  { status: 400, parts: { seed: 'x' }, problem: { file: 'roster' } },
  { status: 400, parts: { roster: ROSTER, strict: 'maybe' }, problem: { file: 'strict' } },
])('$problem is $status with problem details, and nothing is stored', async ({ status, parts, problem }) => {
  const { post, store } = localFunctions();

  const response = await post('/battles', parts);

  expect([response.status, response.headers.get('content-type'), store.calls]).toEqual([
    status,
    'application/problem+json',
    [],
  ]);
  expect((await response.json()).problems[0]).toMatchObject(problem);
});

test('a body that is no form is 400', async () => {
  expect((await localFunctions().run.request('/battles', { method: 'POST', body: '{}' })).status).toBe(400);
});

test('an upload is served as it came, with its own charset', async () => {
  const { create, results } = localFunctions();
  const bytes = new Uint8Array(Buffer.from(`\ufeff${rosterText(2)}`, 'utf16le'));

  const response = await results.request(
    (await create('/battles', { roster: file(bytes) })).files['roster.txt'],
  );

  expect([response.headers.get('content-type'), new Uint8Array(await response.arrayBuffer())]).toEqual([
    'text/plain; charset=utf-16le',
    bytes,
  ]);
});

test("a battle's log is derived on demand", async () => {
  const { create, results, store } = localFunctions();
  const { url } = await create('/battles', { roster: ROSTER, seed: 'api' });

  expect(await (await results.request(`${url}/battle-2.txt`)).text()).toMatch(
    /^Mother Sorrel vs\. Quill the Stormcaller\nRound 1\n[^]*has won the battle\n$/,
  );
  for (const name of ['battle-7.txt', 'battle-1-part-2.txt', 'alive.txt'])
    expect((await results.request(`${url}/${name}`)).status).toBe(404);
  expect(store.calls.filter((call) => call.includes('battle'))).toEqual([]);
});

test('a log that is too long for one answer comes whole, in parts', () => {
  const parts = [];
  for (let part = 1; battleLog(RECORD, { battle: 1, part }, 600); part++)
    parts.push(battleLog(RECORD, { battle: 1, part }, 600));

  expect(parts[0]).toMatch(/\nThe log goes on in battle-1-part-2\.txt\n$/);
  expect(parts.join('').replace(/^The log goes on.*\n/gm, '')).toBe(
    battleLog(RECORD, { battle: 1, part: 1 }, Infinity),
  );
});

test.for([
  '/results',
  '/results/abc',
  `/results/${UNKNOWN}/..%2F..%2Fplaybacks%2Fx.json`,
  '/results/..%2Fplaybacks/record.json',
  `/results/${UNKNOWN}/x.txt`,
  `/results/${UNKNOWN}/a/b`,
])('%s is 404, and never reaches the store', async (path) => {
  const { results, store } = localFunctions();

  expect([(await results.request(path)).status, store.calls]).toEqual([404, []]);
});

test('an unknown id gets a friendly page, or problem details for a program', async () => {
  const { results } = localFunctions();
  const [page, json] = [
    await results.request(`/results/${UNKNOWN}`),
    await results.request(`/results/${UNKNOWN}/summary.txt`),
  ];

  expect([page.status, await page.text()]).toEqual([404, expect.stringContaining('copied the whole link')]);
  expect([json.status, json.headers.get('content-type'), json.headers.get('cache-control')]).toEqual([
    404,
    'application/problem+json',
    'no-store',
  ]);
});

test('a failure of the store is 503, never 404, and half a result is never seen', async () => {
  const { post, results, store } = localFunctions();
  store.failing = (_, key) => key.endsWith('record.json') && 'before';

  const failed = await post('/battles', { roster: ROSTER });
  const summary = `/${store.calls[0].split(' ')[1]}`;
  const whileDown = await results.request(summary);
  store.failing = () => undefined;

  expect([failed.status, whileDown.status, (await results.request(summary)).status]).toEqual([503, 503, 404]);
  expect(await store.get(summary.slice(1))).toBeDefined();
});

test('the results function cannot run anything', async () => {
  expect((await localFunctions().results.request('/battles', { method: 'POST' })).status).toBe(404);
});

test('a request that is repeated with its Idempotency-Key stores one result, and a short key is refused', async () => {
  const { run } = localFunctions();
  const post = (key, roster = ROSTER) =>
    run.request('/battles', {
      method: 'POST',
      headers: { 'idempotency-key': key },
      body: formOf({ roster }),
    });
  const [key, other] = ['a', 'b'].map((letter) => letter.repeat(16));

  const responses = [
    await post(key),
    await post(key),
    await post(other),
    await post(key, file(rosterText(2))),
  ];

  const ids = await Promise.all(responses.map(async (response) => (await response.json()).id));
  expect([ids[0] === ids[1], new Set(ids).size, (await post('short')).status]).toEqual([true, 3, 400]);
});
