import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { drawBars } from '../../core/chart/bars-svg.js';
import type { Chart } from '../../core/chart/chart.js';
import { drawChart } from '../../core/chart/svg.js';
import type { ChanceBar } from '../../core/text/report.js';
import type { Competitor } from '../../core/wizards/duel/competitor.js';
import { drawFaceOff } from '../../core/wizards/portrait/face-off.js';
import { drawNumberedRow, drawPortrait } from '../../core/wizards/portrait/portrait.js';
import { stagesOf } from '../../core/wizards/tournament/bracket.js';
import { drawBracket } from '../../core/wizards/tournament/bracket-svg.js';
import type { Tournament } from '../../core/wizards/tournament/tournament.js';
import { glyphTest } from './glyphs.js';

const COLOURS = { text: '#dbdee1', background: '#2b2d31' };
/** Drawn small and scaled up, so that their text can be read on a phone. */
const CHART = { width: 480, height: 240, colours: COLOURS };
const PICTURE_WIDTH = 960;

let loading: Promise<Uint8Array> | undefined;

/** Starts the renderer, and returns the font. `folder` is where the build put both. */
async function load(folder: URL): Promise<Uint8Array> {
  // V8 would spend up to a second optimising the renderer after one picture, and many threads draw only one.
  // This makes V8 optimise only the WebAssembly that keeps running. It applies to the whole process.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  await initWasm(await readFile(new URL('resvg.wasm', folder)));
  return readFile(new URL('DejaVuSans.ttf', folder));
}

const loadOnce = (folder: URL): Promise<Uint8Array> => (loading ??= load(folder));

function toPng(svg: string, font: Uint8Array, width = PICTURE_WIDTH): Uint8Array {
  const renderer = new Resvg(svg, {
    font: { fontBuffers: [font] },
    fitTo: { mode: 'width', value: width },
  });
  const image = renderer.render();
  const png = image.asPng();
  // WebAssembly's memory is not collected.
  image.free();
  renderer.free();
  return png;
}

export async function chartPicture(chart: Chart, assets: URL): Promise<Uint8Array> {
  return toPng(drawChart(chart, CHART).svg, await loadOnce(assets));
}

export async function barsPicture(bars: ChanceBar[], assets: URL): Promise<Uint8Array> {
  return toPng(drawBars(bars, COLOURS), await loadOnce(assets));
}

/** Small, since Discord shows a picture at its own size, and the words matter more. */
const PORTRAIT_WIDTH = 200;

const FACE_OFF_WIDTH = 520;

/** One wizard, or two who face each other. A name that the font cannot draw is left to the message. */
export async function portraitPicture(wizards: Competitor[], assets: URL): Promise<Uint8Array> {
  const font = await loadOnce(assets);
  if (wizards.length === 1) return toPng(drawPortrait(wizards[0]), font, PORTRAIT_WIDTH);
  const canDraw = await glyphTest(assets);
  const labels = wizards.map(({ name }) => (canDraw(name) ? name : ''));
  return toPng(drawFaceOff(wizards, labels), font, FACE_OFF_WIDTH);
}

export async function looksPicture(wizards: Competitor[], assets: URL): Promise<Uint8Array> {
  return toPng(drawNumberedRow(wizards), await loadOnce(assets));
}

export interface BracketPicture {
  png: Uint8Array;
  /** The positions in the roster of those whose names the font cannot draw, and who are shown by their seats. */
  unnamed: number[];
}

export async function bracketPicture(tournament: Tournament, assets: URL): Promise<BracketPicture> {
  const font = await loadOnce(assets);
  const canDraw = await glyphTest(assets);
  const unnamed = new Set<number>();
  const labelOf = (position: number): string => {
    const { name } = tournament.competitors[position];
    if (canDraw(name)) return name;
    unnamed.add(position);
    return `Seat ${position + 1}`;
  };
  const png = toPng(drawBracket(stagesOf(tournament), labelOf, COLOURS), font);
  return { png, unnamed: [...unnamed].sort((x, y) => x - y) };
}
