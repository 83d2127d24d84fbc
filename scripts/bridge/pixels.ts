// The picture of a view as pixels, for `rgb_array`.
import { readFileSync } from 'node:fs';
import regular from '@fontsource/source-sans-3/files/source-sans-3-latin-400-normal.woff2';
import bold from '@fontsource/source-sans-3/files/source-sans-3-latin-700-normal.woff2';
import { drawLayers, PAPER } from '../../env/draw/svg.ts';
import type { ViewJson } from '../../env/game/view-json.ts';
import { installedFile, requireInstalled } from '../../env/package.node.ts';

/** The frames of a video must all have one size, and encoders want multiples of 16. */
export const FRAME = { width: 976, height: 752 };
const MOST_GROUNDS = 32;

interface Freed {
  free(): void;
}

/** The part of resvg that is used here. */
interface Rasteriser {
  initWasm(code: Uint8Array): Promise<void>;
  Resvg: new (svg: string, options: object) => Freed & { render(): Freed & { pixels: Uint8Array } };
}

const { initWasm, Resvg } = requireInstalled('@resvg/resvg-wasm') as Rasteriser;
const font = { fontBuffers: [regular, bold].map((base64) => Buffer.from(base64, 'base64')) };
let started: Promise<void> | undefined;

/** Red, green and blue, each multiplied by the alpha that follows them. */
function rasterise(svg: string, background?: string): Uint8Array {
  const tree = new Resvg(svg, { font, background });
  const image = tree.render();
  const { pixels } = image;
  image.free();
  tree.free();
  return pixels;
}

/** The ground is four fifths of the work, and does not change. */
const grounds = new Map<string, Uint8Array>();

/** Red, green and blue for each pixel, row by row. */
export async function drawPixels(view: ViewJson): Promise<Uint8Array> {
  started ??= initWasm(readFileSync(installedFile('@resvg/resvg-wasm/index_bg.wasm')));
  await started;
  const groundSvg = drawLayers(view, ['ground'], FRAME);
  const under = grounds.get(groundSvg) ?? rasterise(groundSvg, PAPER);
  if (grounds.size === MOST_GROUNDS) grounds.clear();
  grounds.set(groundSvg, under);
  const over = rasterise(drawLayers(view, ['markup'], FRAME));
  const rgb = new Uint8Array(3 * FRAME.width * FRAME.height);
  for (let from = 0, to = 0; from < over.length; from += 4, to += 3) {
    const clear = 1 - over[from + 3] / 255;
    for (let colour = 0; colour < 3; colour++) rgb[to + colour] = over[from + colour] + clear * under[from + colour];
  }
  return rgb;
}
