// The gradient of a position's logit.
import { HEAD_LAYER, OUTPUT_ROW, WIDTH } from '../layout.ts';
import { AWAKE, GRADIENT, MOVER, NOWHERE } from '../memory.ts';
import { WAKING_STEPS } from './adam.ts';
import { denseRow, logitScale, POOL_SCALE, pieceLayer } from './forward.ts';
import { headRows } from './rows.ts';
import * as kept from './scratch.ts';
import { header, pieceCount, ROW_BYTES, sideOf, tokenOf } from './scratch.ts';
import { addScaled, dot, throughRelu } from './vectors.ts';

function gradientOf(row: i32): i32 {
  return GRADIENT + row * ROW_BYTES;
}

function clearRow(row: i32): void {
  for (let part = 0; part < ROW_BYTES; part += 16) v128.store(row + part, f32x4.splat(0));
}

/** Adds a slope to the gradient of each row in a list. */
function scatter(list: i32, end: i32, slope: i32): void {
  const a = v128.load(slope);
  const b = v128.load(slope, 16);
  const c = v128.load(slope, 32);
  const d = v128.load(slope, 48);
  const e = v128.load(slope, 64);
  const f = v128.load(slope, 80);
  const g = v128.load(slope, 96);
  const h = v128.load(slope, 112);
  for (let at = list; at < end; at += 2) {
    store<u8>(load<u16>(at), WAKING_STEPS, AWAKE);
    const row = gradientOf(load<u16>(at));
    v128.store(row, f32x4.add(v128.load(row, 112), h), 112);
    v128.store(row, f32x4.add(v128.load(row), a));
    v128.store(row, f32x4.add(v128.load(row, 16), b), 16);
    v128.store(row, f32x4.add(v128.load(row, 32), c), 32);
    v128.store(row, f32x4.add(v128.load(row, 48), d), 48);
    v128.store(row, f32x4.add(v128.load(row, 64), e), 64);
    v128.store(row, f32x4.add(v128.load(row, 80), f), 80);
    v128.store(row, f32x4.add(v128.load(row, 96), g), 96);
  }
}

function backThroughHead(slope: f32): void {
  addScaled(gradientOf(OUTPUT_ROW), kept.HEAD, slope);
  clearRow(kept.HEAD_SLOPE);
  addScaled(kept.HEAD_SLOPE, denseRow(OUTPUT_ROW), slope);
  const linear = load<f32>(kept.HEAD_SLOPE);
  throughRelu(kept.HEAD_SLOPE, kept.HEAD_SLOPE, kept.HEAD);
  store<f32>(kept.HEAD_SLOPE, linear);
  scatter(kept.HEAD_LIST, headRows(kept.HEAD_LIST), kept.HEAD_SLOPE);
  for (let input = 0; input < 2 * WIDTH; input++) {
    inline.always(addScaled(gradientOf(HEAD_LAYER + input), kept.HEAD_SLOPE, load<f32>(input << 2, kept.POOL)));
    const back = inline.always(dot(denseRow(HEAD_LAYER + input), kept.HEAD_SLOPE));
    store<f32>(input << 2, POOL_SCALE * back, kept.POOL_SLOPE);
  }
}

function backThroughToken(token: i32, moving: i32): void {
  const layer = pieceLayer(moving);
  throughRelu(kept.OUTPUT_SLOPE, kept.POOL_SLOPE + moving * ROW_BYTES, token + kept.OUTPUT);
  addScaled(gradientOf(layer + WIDTH), kept.OUTPUT_SLOPE, 1);
  clearRow(kept.HIDDEN_SLOPE);
  for (let left = load<i32>(token, kept.ACTIVE); left !== 0; left &= left - 1) {
    const unit = ctz(left);
    inline.always(addScaled(gradientOf(layer + unit), kept.OUTPUT_SLOPE, load<f32>(token + (unit << 2), kept.HIDDEN)));
    store<f32>(unit << 2, inline.always(dot(denseRow(layer + unit), kept.OUTPUT_SLOPE)), kept.HIDDEN_SLOPE);
  }
  scatter(token + kept.OWN_LIST, load<i32>(token, kept.OWN_END), kept.HIDDEN_SLOPE);
  scatter(token + kept.PAIR_LIST, load<i32>(token, kept.PAIR_END), kept.HIDDEN_SLOPE);
}

/** Adds `slope` times the logit's gradient. The position was evaluated afresh, so its tokens hold whole lists of rows. */
export function backward(slope: f32): void {
  backThroughHead(slope * logitScale());
  for (let piece = 0, pieces = pieceCount(); piece < pieces; piece++)
    if (load<i32>(piece << 2, kept.LOOKS) !== NOWHERE)
      backThroughToken(tokenOf(piece), i32(sideOf(piece) === header(MOVER)));
}
