// The value network's numeric kernel, in AssemblyScript. The build compiles it to WebAssembly with SIMD.
export { average, pack, step, VARIANCE_DECAY } from './adam.ts';
export { backward } from './backward.ts';
export { evaluate, forget } from './forward.ts';
