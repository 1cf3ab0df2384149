import { MAX_RATED_ENTRANTS } from '../../../core/odds/title.js';
import { narrateChampions, narrateTieBreaks } from '../../../core/tournament/narrate.js';
import { hitPercentage, type Standing, standings } from '../../../core/tournament/standings.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { BattleView } from './battle-view.js';
import { bracketSection } from './bracket-view.js';
import { element, longList, quietLine, section, table } from './dom.js';
import type { GamePage, PageTools } from './game-page.js';
import { gridSection } from './grid-view.js';
import { Names } from './names.js';
import { titleChanceSlots, type TitleChanceSlots } from './title-chances.js';
import { wizardCard, wizardView } from './wizard-view.js';

const FIRST_ROWS = 16;
const MAX_TIE_BREAKS = 3;

function standingsSection(
  marked: Tournament,
  ranked: Standing[],
  names: Names,
  rated: TitleChanceSlots | undefined,
): HTMLElement {
  const isKnockout = marked.schedule === 'knockout';
  const rows = ranked.map(({ place, position, wins, draws, losses, hits, attacks }) => [
    [`${place}. `, names.link(position)],
    wins,
    draws,
    losses,
    rated?.slotFor(position) ?? hitPercentage(hits, attacks),
  ]);
  const tieBreaks = isKnockout ? [] : narrateTieBreaks(ranked).slice(0, MAX_TIE_BREAKS);
  return section(
    'Standings',
    table(['Wizard', 'Won', 'Drew', 'Lost', rated ? 'Title chance' : 'Hit'], rows, {
      first: rated ? MAX_RATED_ENTRANTS : FIRST_ROWS,
    }),
    tieBreaks.map((line) => quietLine(names.linked(line))),
  );
}

export function tournamentPage(tournament: Tournament, tools: PageTools): GamePage {
  const { names } = tools;
  const marked = { ...tournament, competitors: Names.marked(tournament.competitors) };
  const ranked = standings(marked);
  const battleView = new BattleView(tournament, marked, tools);
  const isRated = tournament.schedule === 'knockout' && ranked.length <= MAX_RATED_ENTRANTS;
  const rated = isRated ? titleChanceSlots(tournament, tools.signal) : undefined;
  const standingsTable = standingsSection(marked, ranked, names, rated);
  const cards = longList(
    'cards',
    ranked,
    (row) => wizardCard(tournament.competitors[row.position], row, names.link(row.position)),
    { first: 8 },
  );
  return {
    noun: 'wizard',
    verdict: [element('p', { class: 'verdict' }, '🏆 ', names.linked(narrateChampions(ranked)))],
    sections: [
      ...(tournament.schedule === 'knockout'
        ? [bracketSection(tournament, names, rated), standingsTable]
        : [standingsTable, ...(ranked.length > 2 ? [gridSection(tournament, ranked, names)] : [])]),
      battleView.node,
      section('Competitors', cards),
    ],
    replay: (address) => (battleView.open(address), battleView.node),
    ownView(position) {
      const row = ranked.find((other) => other.position === position);
      return row && wizardView(tournament, marked, row, names);
    },
  };
}
