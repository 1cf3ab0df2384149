import { describeSpells, describeStats } from '../../../core/duel/narrate.js';
import { stagesOf } from '../../../core/tournament/bracket.js';
import { narrateChampions, narrateTie } from '../../../core/tournament/narrate.js';
import { winnerOf } from '../../../core/tournament/schedule.js';
import { hitPercentage, type Standing, standings } from '../../../core/tournament/standings.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { hashOf } from './address.js';
import { BattleView } from './battle-view.js';
import { card, type Child, element, section, table } from './dom.js';

/** A larger table takes long enough to lay out that it waits to be asked for. */
const MAX_OPEN_GRID = 24;

function standingsSection(ranked: Standing[]): HTMLElement {
  const rows = ranked.map(({ place, name, wins, draws, losses, hits, attacks }) => [
    `${place}. ${name}`,
    wins,
    draws,
    losses,
    hitPercentage(hits, attacks),
  ]);
  return section(
    'Standings',
    element('p', { class: 'verdict' }, `🏆 ${narrateChampions(ranked)}`),
    table('Table of standings', ['Wizard', 'Won', 'Drew', 'Lost', 'Hit'], rows),
  );
}

/** Columns are letters, so that they are not taken for places. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function grid({ battles, competitors }: Tournament, ranked: Standing[]): HTMLElement {
  const cells: Child[][] = competitors.map(() => []);
  battles.forEach((battle, index) => {
    const winner = winnerOf(battle);
    for (const [own, other] of [
      [battle.a, battle.b],
      [battle.b, battle.a],
    ]) {
      const result = winner === null ? 'drew' : winner === own ? 'won' : 'lost';
      const label = `${competitors[own].name} ${result} against ${competitors[other].name}`;
      const attributes = {
        href: hashOf({ battle: index + 1 }),
        class: result,
        'aria-label': label,
        title: label,
      };
      cells[own][other] = element('a', attributes, result[0].toUpperCase());
    }
  });
  const rows = ranked.map(({ name, position }, index) => [
    `${letterOf(index)}: ${name}`,
    ...ranked.map((other) => cells[position][other.position]),
  ]);
  return table(
    'Table of who beat whom',
    ['Wizard', ...ranked.map((_, index) => letterOf(index))],
    rows,
    'grid',
  );
}

function gridSection(tournament: Tournament, ranked: Standing[]): HTMLElement {
  const hint = element(
    'p',
    { class: 'quiet' },
    'Read along a row: won, lost or drew. Pick any to replay it.',
  );
  if (ranked.length <= MAX_OPEN_GRID) return section('Who beat whom', hint, grid(tournament, ranked));
  const folded = element('details', {}, element('summary', {}, 'Show the table'));
  folded.addEventListener('toggle', () => folded.append(grid(tournament, ranked)), { once: true });
  return section('Who beat whom', hint, folded);
}

function stagesSection(tournament: Tournament): HTMLElement {
  const stages = stagesOf(tournament).flatMap(({ name, ties }) => [
    element('h3', {}, name),
    element(
      'ul',
      { class: 'logs' },
      ties.map((tie) =>
        element(
          'li',
          {},
          element('a', { href: hashOf({ battle: tie.battles[0] + 1 }) }, narrateTie(tournament, tie)),
        ),
      ),
    ),
  ]);
  return section('The knockout', stages);
}

function competitorsSection({ competitors }: Tournament, ranked: Standing[]): HTMLElement {
  const cards = ranked.map(({ position, hits, attacks }) => {
    const competitor = competitors[position];
    const accuracy = `Hit percentage: ${hitPercentage(hits, attacks)} (${hits} of ${attacks})`;
    return card(competitor.name, describeStats(competitor), [...describeSpells(competitor), accuracy]);
  });
  return section('Competitors', element('ul', { class: 'cards' }, cards));
}

export function showTournament(root: HTMLElement, tournament: Tournament, signal: AbortSignal): void {
  const ranked = standings(tournament);
  const battleView = new BattleView(tournament);
  root.replaceChildren(
    element(
      'div',
      { class: 'columns' },
      standingsSection(ranked),
      tournament.schedule === 'knockout' ? stagesSection(tournament) : gridSection(tournament, ranked),
    ),
    battleView.node,
    competitorsSection(tournament, ranked),
  );
  battleView.start(signal);
}
