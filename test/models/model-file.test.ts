import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CANDIDATE_LAYOUT, InputError } from '../../env/index.ts';
import {
  createModel,
  loadModel,
  makeModelFile,
  makeSafetensors,
  parseModelFile,
  parseSafetensors,
} from '../../models/index.ts';

const { contextSize, rowSize } = CANDIDATE_LAYOUT;
const model = createModel({ width: 4, depth: 2, contextSize, rowSize }, 1);
const bytes = makeModelFile(model);

function edited(edit) {
  const file = parseSafetensors(bytes);
  edit(file);
  return makeSafetensors(file);
}

const withHeader = (from, to) => Buffer.from(Buffer.from(bytes).toString('latin1').replace(from, to), 'latin1');

test('a model survives its file exactly, from any byte offset', () => {
  expect(parseModelFile(bytes)).toEqual(model);
  expect(parseModelFile(Uint8Array.from([0, ...bytes]).subarray(1))).toEqual(model);
});

test('the bytes follow the safetensors format', () => {
  const tensors = new Map([['a', { shape: [2, 1], data: Float32Array.of(1, -2) }]]);
  const file = Buffer.from(makeSafetensors({ metadata: { note: 'é' }, tensors }));
  const length = Number(file.readBigUInt64LE(0));
  expect(length % 8).toBe(0);
  expect(JSON.parse(file.toString('utf8', 8, 8 + length))).toEqual({
    __metadata__: { note: 'é' },
    a: { dtype: 'F32', shape: [2, 1], data_offsets: [0, 8] },
  });
  expect(file.toString('hex', 8 + length)).toBe('0000803f000000c0');
});

test.each([
  ['it is empty', new Uint8Array(0)],
  ['it is not a safetensors file', Buffer.from('name: A skirmish\n')],
  ['cut short, inside its header', bytes.subarray(0, 40)],
  ['cut short, inside tensor "value.bias"', bytes.subarray(0, -1)],
  ['stray bytes', Uint8Array.from([...bytes, 0])],
  ['its header is damaged', withHeader('"shape"', '"shap" ')],
  ['is F16, not F32', withHeader('F32', 'F16')],
  ['do not fit its shape', withHeader('[4,4]', '[4,5]')],
  ['"policy.weight" holds NaN', edited(({ tensors }) => tensors.get('policy.weight').data.fill(Number.NaN, 2))],
  ['or an infinity', edited(({ tensors }) => tensors.get('value.bias').data.fill(Infinity))],
  ['has shape [2,8], not [4,4]', withHeader('[4,4]', '[2,8]')],
  ['"policy.bias" is missing', edited(({ tensors }) => tensors.delete('policy.bias'))],
  ['"extra" is no part', edited(({ tensors }) => tensors.set('extra', tensors.get('policy.bias')))],
  ['not a model of acies', edited(({ metadata }) => delete metadata.acies_format)],
  ['model format 2', edited(({ metadata }) => Object.assign(metadata, { acies_format: '2' }))],
  ['trained in environment 0', edited(({ metadata }) => Object.assign(metadata, { environment: '0' }))],
  ['architecture is unknown', edited(({ metadata }) => Object.assign(metadata, { architecture: '{"width":1e9}' }))],
])('a broken file is refused: %s', (cause, broken) => {
  expect(() => parseModelFile(broken)).toThrow(InputError);
  expect(() => parseModelFile(broken)).toThrow(cause);
});

test('no damage to one byte gets past as anything but a model or an InputError', () => {
  const property = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) => {
    try {
      return parseModelFile(bytes.with(at, byte)).weights.every(Number.isFinite);
    } catch (error) {
      return error instanceof InputError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a model is loaded from its file or its folder, and a missing one is named', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'acies-'));
  await expect(loadModel(folder)).rejects.toThrow(/model\.safetensors cannot be read: there is no such file/);
  writeFileSync(join(folder, 'model.safetensors'), bytes);
  expect(await loadModel(folder)).toEqual(model);
  expect(await loadModel(join(folder, 'model.safetensors'))).toEqual(model);
});
