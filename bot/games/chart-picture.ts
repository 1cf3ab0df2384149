import { readFile } from 'node:fs/promises';
import { initWasm, Resvg, type ResvgRenderOptions } from '@resvg/resvg-wasm';
import type { Chart } from '../../core/chart/chart.js';
import { drawChart } from '../../core/chart/svg.js';

/** Drawn small and scaled up, so that its text can be read on a phone. */
const CANVAS = { width: 480, height: 240, colours: { text: '#dbdee1', background: '#2b2d31' } };
const PICTURE_WIDTH = 960;

let font: Promise<Uint8Array> | undefined;

async function loadAssets(folder: URL): Promise<Uint8Array> {
  await initWasm(await readFile(new URL('resvg.wasm', folder)));
  return readFile(new URL('DejaVuSans.ttf', folder));
}

/** A chart as a PNG. `assets` is the folder in which the build put the renderer and the font. */
export async function chartPicture(chart: Chart, assets: URL): Promise<Uint8Array> {
  font ??= loadAssets(assets);
  const options: ResvgRenderOptions = {
    font: { fontBuffers: [await font] },
    fitTo: { mode: 'width', value: PICTURE_WIDTH },
  };
  const renderer = new Resvg(drawChart(chart, CANVAS).svg, options);
  const image = renderer.render();
  const png = image.asPng();
  // WebAssembly's memory is not collected.
  image.free();
  renderer.free();
  return png;
}
