// An instance of the kernel, with its memory handed out as a stack.
import base64 from './kernel.ts?wasm';

/** kernel.ts describes each. */
export type Kernel = Record<
  'dense' | 'addGradient' | 'transpose' | 'add' | 'relu' | 'whereActive' | 'repeat' | 'sumRepeats',
  (...addressesAndSizes: number[]) => void
> & { memory: { buffer: ArrayBuffer; grow(pages: number): void } };

// Node's types leave WebAssembly to the DOM's, which the rest of the library does without.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

const PAGE_BYTES = 2 ** 16;
/** The kernel reads and writes a little past the end of a matrix. */
const SPARE_BYTES = 64;

export class Heap {
  readonly kernel = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(base64, 'base64'))).exports;
  /** The first free address. Setting it back frees all that was taken since. */
  top = 0;
  private floats = new Float32Array(this.kernel.memory.buffer);

  /** The address of room for so many numbers, which is dirty. */
  take(count: number): number {
    const address = this.top;
    this.top += 64 * Math.ceil(count / 16) + SPARE_BYTES;
    if (this.top > 4 * this.floats.length) {
      const { memory } = this.kernel;
      memory.grow(Math.ceil((this.top - 4 * this.floats.length) / PAGE_BYTES));
      this.floats = new Float32Array(memory.buffer);
    }
    return address;
  }

  zeros(count: number): number {
    const address = this.take(count);
    this.floats.fill(0, address / 4, address / 4 + count);
    return address;
  }

  put(numbers: Float32Array | Int32Array): number {
    const address = this.take(numbers.length);
    if (numbers instanceof Int32Array) new Int32Array(this.floats.buffer, address).set(numbers);
    else this.floats.set(numbers, address / 4);
    return address;
  }

  copyOf(address: number, count: number): Float32Array {
    return this.floats.slice(address / 4, address / 4 + count);
  }
}
