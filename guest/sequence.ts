// Numbered messages, which a front end may send again when an answer is lost.
import { InputError } from '../env/errors.ts';
import type { Answer } from './protocol/answers.ts';
import type { Message } from './protocol/messages.ts';

const REMEMBERED = 16;

/** A refusal changes nothing, so it uses up no number, and is not remembered. */
export class Sequence {
  /** As JSON, which the caller cannot change afterwards. The latest comes last. */
  private readonly answered = new Map<number, { message: string; answer: string }>();
  private latest = -1;

  /** Whether this is the last numbered message over again. */
  endsWith(message: Message): boolean {
    return this.answered.get(this.latest)?.message === JSON.stringify(message);
  }

  /** The answer that the message has had before, if any. */
  recall(message: Message): Answer | undefined {
    const { seq } = message;
    if (seq === undefined || seq > this.latest) return undefined;
    const earlier = this.answered.get(seq);
    if (earlier?.message === JSON.stringify(message)) return JSON.parse(earlier.answer);
    const fault = earlier ? 'was the number of another message' : 'is too low, or too old to be answered again';
    throw new InputError(`seq ${seq} ${fault}. A new message needs a number above ${this.latest}.`);
  }

  /** Returns the answer, with the message's number. */
  note(message: Message, given: Answer): Answer {
    const { seq } = message;
    if (seq === undefined) return given;
    const answer = { ...given, seq };
    this.latest = seq;
    this.answered.set(seq, { message: JSON.stringify(message), answer: JSON.stringify(answer) });
    for (const old of this.answered.keys()) if (this.answered.size > REMEMBERED) this.answered.delete(old);
    return answer;
  }
}
