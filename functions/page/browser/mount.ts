import type { GameRecord } from '../../../core/api/record.js';
import { ChartView } from './chart-view.js';
import { copyLinkButton, element, link, paragraph, section } from './dom.js';
import type { PageTools } from './game-page.js';
import { Names } from './names.js';
import { PageNavigation } from './navigation.js';
import { sessionPage } from './session-view.js';
import { tournamentPage } from './tournament-view.js';

/** Shows a record inside `root`. The function that it returns takes it away again, with its listeners, timers and workers. */
export function mount(root: HTMLElement, record: GameRecord): () => void {
  const life = new AbortController();
  const people = record.game === 'battle' ? record.competitors : record.party.characters;
  const tools: PageTools = {
    names: new Names(people.map(({ name }) => name)),
    navigation: new PageNavigation(life.signal),
    signal: life.signal,
  };
  const page = record.game === 'battle' ? tournamentPage(record, tools) : sessionPage(record, tools);

  const home = element(
    'div',
    {},
    section('The result', page.verdict, tools.names.finder(page.noun)),
    page.sections,
  );
  const own = element('div');
  let chart: ChartView | undefined;
  root.replaceChildren(home, own);

  tools.navigation.start(root, (address) => {
    chart?.dispose();
    const view = address.who === undefined ? undefined : page.ownView(address.who - 1);
    home.hidden = view !== undefined;
    chart = view?.chart;
    own.replaceChildren();
    const replay = page.replay(view ? {} : address);
    if (!view) return address.battle === undefined && address.round === undefined ? undefined : replay;

    const share = copyLinkButton(`Copy a link to this ${page.noun}`, () => ({ who: address.who }));
    const node = section(
      view.name,
      ...view.parts,
      chart?.node,
      share,
      paragraph(link({}, '◀ The whole result')),
    );
    own.append(node);
    return node;
  });

  return () => {
    life.abort();
    chart?.dispose();
    root.replaceChildren();
  };
}
