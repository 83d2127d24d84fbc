export { InputError } from './errors.ts';
export { deriveSeed, Rng } from './random.ts';
