// The positions that the two sides of one game pass through, and their targets.
import { NORTH, type Side, SOUTH } from '../../../env/board/side.ts';
import type { ValueNetwork } from '../../../models/value/network.ts';

/** A game that is cut off counts as this part of its last value, so that stalling gains nothing for the side ahead. */
const CUT_OFF_WORTH = 0.5;

type Source = Pick<ValueNetwork, 'words' | 'wordCount'>;

export class Trail {
  private readonly source: Source;
  private words = new Int32Array(1 << 14);
  private end = 0;
  /** By position. `luck` is what came between the seat's last position and this one. */
  private readonly notes: { seat: Side; value: number; luck: number }[] = [];
  private readonly luck = [0, 0];

  constructor(source: Source) {
    this.source = source;
  }

  addLuck(seat: Side, luck: number): void {
    this.luck[seat] += luck;
  }

  /** Keeps the position that the network has just valued for the seat. */
  note(seat: Side, logit: number): void {
    const { words, wordCount } = this.source;
    if (this.end + wordCount > this.words.length) {
      const larger = new Int32Array(2 * this.words.length);
      larger.set(this.words);
      this.words = larger;
    }
    for (let word = 0; word < wordCount; word++) this.words[this.end++] = words[word];
    this.notes.push({ seat, value: Math.tanh(logit), luck: this.luck[seat] });
    this.luck[seat] = 0;
  }

  /** Each side backs up what it played, not its best option, which would reward long games. A game cut off has no results. */
  close(lambda: number, results: (number | undefined)[]) {
    const targets = new Float32Array(this.notes.length);
    const returns = [SOUTH, NORTH].map((side) => {
      const result = results[side];
      return result === undefined ? undefined : result - this.luck[side];
    });
    for (let place = targets.length - 1; place >= 0; place--) {
      const { seat, value, luck } = this.notes[place];
      const target = returns[seat] ?? CUT_OFF_WORTH * value;
      targets[place] = target;
      returns[seat] = value + lambda * (target - value) - luck;
    }
    return { words: this.words.slice(0, this.end), targets };
  }
}
