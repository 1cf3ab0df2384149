import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { DraftList } from '../../../functions/page/workshop/draft-list.js';
import { JsonStorage } from '../../../functions/page/workshop/json-storage.js';
import { TabDraft } from '../../../functions/page/workshop/tab-draft.js';
import { runs } from '../../support/arbitraries.js';
import { read } from '../../support/files.js';
import { times } from '../../support/rosters.js';

const EXAMPLE = { name: 'Example', text: 'an example' };

/** A browser's storage, which refuses what would take it past `room` characters. */
class Shelf extends Map {
  room = Infinity;
  get length() {
    return this.size;
  }
  key = (at) => [...this.keys()][at];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, value) {
    if ([...new Map(this).set(key, value).values()].join('').length > this.room)
      throw new Error('It is full.');
    this.set(key, value);
  }
}

class Browser {
  shared = new Shelf();
  ids = 0;

  /** Opens a tab, or with the storage of an earlier one, reloads that. */
  tab(own = new Shelf()) {
    const list = new DraftList(new JsonStorage(() => this.shared), () => `id ${this.ids++}`);
    list.reload();
    list.migrate([EXAMPLE.text]);
    return Object.assign(new TabDraft(list, new JsonStorage(() => own), EXAMPLE), { own });
  }

  texts = () => this.tab().list.all.map(({ text }) => text);
}

test('two tabs that type into one draft each get their own text back after a reload', () => {
  const browser = new Browser();
  const first = browser.tab();
  first.type('the first');
  const second = browser.tab();

  second.type('the second');

  expect([first, second].map(({ own }) => browser.tab(own).draft.text)).toEqual(['the first', 'the second']);
  expect(
    browser
      .tab()
      .list.all.map(({ name }) => name)
      .toSorted(),
  ).toEqual(['Example, my own', 'Example, my own (2)']);
});

test('a later visit goes on with the latest draft, and makes no copy of it or of an example', () => {
  const browser = new Browser();
  browser.tab().type('yesterday');
  const today = browser.tab();

  today.type('yesterday and today');
  times(20, () => today.showExample(EXAMPLE));

  expect(browser.texts()).toEqual(['yesterday and today']);
});

test('large files take no room from typed text, and a file that is opened twice is one draft', () => {
  const browser = new Browser();
  browser.shared.room = 500_000;
  const tab = browser.tab();

  for (const letter of 'abc') tab.showFile({ name: 'large.txt', text: letter.repeat(240_000) });
  times(2, () => tab.showFile({ name: 'small.csv', text: 'small' }));
  tab.showFile({ name: 'small.csv', text: 'another' });
  tab.type('typed'.repeat(10_000));

  expect(tab.list.unstoredDrafts).toEqual([]);
  expect(tab.list.all.map(({ name }) => name).toSorted()).toEqual(['small (2).csv', 'small.csv']);
});

test('what does not fit stays listed, outlasts a reload, and is stored once a deletion makes room', () => {
  const browser = new Browser();
  const tab = browser.tab();
  tab.type('x'.repeat(1000));
  const [large] = tab.list.all;
  browser.shared.room = 1200;
  tab.showExample(EXAMPLE);
  tab.type('y'.repeat(500));

  const reloaded = browser.tab(tab.own);
  expect(reloaded.list.unstoredDrafts.map(({ text }) => text)).toEqual(['y'.repeat(500)]);
  reloaded.show(large);
  reloaded.delete();

  expect([reloaded.list.unstoredDrafts, browser.texts()]).toEqual([[], ['y'.repeat(500)]]);
});

test.for([Infinity, 330])(
  'every text that version 1 stored becomes a draft, with room for %d characters',
  (room) => {
    const browser = new Browser();
    const stored = read('test/fixtures/workshop-1/spellbrawl-workshop.json');
    const { text, earlier, undone } = JSON.parse(stored);
    browser.shared.set('spellbrawl-workshop', stored).room = room;

    expect([browser.tab().draft.text, new Set(browser.texts())]).toEqual([
      text,
      new Set([text, ...earlier, ...undone]),
    ]);
    expect(browser.shared.has('spellbrawl-workshop')).toBe(room < Infinity);
  },
);

const ACTIONS = [
  'type',
  'type',
  'type',
  'reload',
  'open',
  'close',
  'hear',
  'example',
  'file',
  'pick',
  'delete',
  'copy',
];

test('through any tabs, edits and reloads, a tab keeps its text, and no typed text is dropped until it is deleted', () => {
  let now = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => now++);
  const steps = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(), fc.nat()), {
    minLength: 20,
    maxLength: 60,
  });
  fc.assert(
    fc.property(steps, (sequence) => {
      const browser = new Browser();
      const tabs = [browser.tab()];
      // Each edit adds a word of its own, which some draft must go on holding.
      const words = new Set();
      const typists = new Set();
      for (const [step, [action, which, choice]] of sequence.entries()) {
        const at = which % tabs.length;
        const tab = tabs[at];
        const { text } = tab.draft;
        if (action === 'type') tab.type(`${text} <${step}>`);
        if (action === 'type') words.add(`<${step}>`);
        if (action === 'reload') tabs[at] = browser.tab(tab.own);
        // A tab that has only looked at a draft gets the newest text of it.
        const isKept = action !== 'reload' || !typists.has(tab.own) || tabs[at].draft.text === text;
        if (action === 'type') typists.add(tab.own);
        if (['example', 'file', 'pick', 'delete'].includes(action)) typists.delete(tab.own);
        if (action === 'open') tabs.push(browser.tab());
        if (action === 'copy') tabs.push(browser.tab(new Shelf(tab.own)));
        if (action === 'close' && tabs.length > 1) tabs.splice(at, 1);
        if (action === 'hear') tab.followOtherTabs();
        if (action === 'example') tab.showExample(EXAMPLE);
        if (action === 'file') tab.showFile({ name: 'file.txt', text: `file ${choice % 3}` });
        if (action === 'pick') tab.show(tab.list.all[choice % tab.list.all.length] ?? tab.draft);
        if (action === 'delete') for (const word of text.split(' ')) words.delete(word);
        if (action === 'delete') tab.delete();

        const kept = browser.texts().join();
        expect([isKept, [...words].filter((word) => !kept.includes(word))]).toEqual([true, []]);
      }
    }),
    runs(300),
  );
});
