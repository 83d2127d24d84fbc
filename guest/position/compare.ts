// Names the differences between a front end's board and the guest's.
import { SIDE_NAMES } from '../../env/board/side.ts';
import { TYPE_FIGURES } from '../../env/board/types.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import { counted } from '../../env/text.ts';
import { fold } from '../../scenarios/words.ts';
import type { Difference } from '../protocol/answers.ts';
import type { Board } from '../protocol/position.ts';
import { counterNamed } from './counts.ts';
import { type Entry, entriesOf } from './pieces.ts';
import { boardOf } from './write.ts';

const versus = (yours: string | number, ours: string | number) => `the front end has ${yours}, and the guest ${ours}.`;

const kindOf = ({ type }: Entry): 'leader' | 'unit' => (type === 'leader' ? 'leader' : 'unit');

function byPlace(entries: Entry[]): Map<string, Entry> {
  const places = new Map<string, Entry>();
  for (const entry of entries) {
    const place = `${entry.hex} ${kindOf(entry)}`;
    if (places.has(place)) throw new InputError(`The board has two ${kindOf(entry)}s on ${entry.hex}.`);
    places.set(place, entry);
  }
  return places;
}

/** Either may be missing, but not both. What the front end leaves out is not compared. */
function pieceDifferences(yours: Entry | undefined, ours: Entry | undefined): Difference[] {
  const { hex } = (yours ?? ours) as Entry;
  const kind = kindOf((yours ?? ours) as Entry);
  const difference = (about: Difference['about'], one: string, other: string | number) => [
    { about, hex, text: `On ${hex} ${versus(one, other)}` },
  ];
  const named = (entry?: Entry) =>
    entry ? `${entry.name ?? TYPE_FIGURES[entry.type].title} of ${entry.side}` : `no ${kind}`;
  const isSame =
    yours &&
    ours &&
    yours.side === ours.side &&
    yours.type === ours.type &&
    fold(yours.name ?? ours.name ?? '') === fold(ours.name ?? '');
  if (!isSame) return difference(kind, named(yours), named(ours));
  const { blocks = ours.blocks ?? 0, marks = ours.marks } = yours;
  const [yourMarks, ourMarks] = [marks, ours.marks].map((list = []) => `the marks [${list.toSorted().join(', ')}]`);
  return [
    ...(blocks === (ours.blocks ?? 0) ? [] : difference('blocks', counted(blocks, 'block'), ours.blocks ?? 0)),
    ...(yourMarks === ourMarks ? [] : difference('marks', yourMarks, ourMarks)),
  ];
}

export function differencesFrom(state: State, board: Board): Difference[] {
  const differences: Difference[] = [];
  const entries = entriesOf(board);
  if (entries) {
    const [yours, ours] = [entries, entriesOf(boardOf(state)) ?? []].map(byPlace);
    for (const place of new Set([...yours.keys(), ...ours.keys()]))
      differences.push(...pieceDifferences(yours.get(place), ours.get(place)));
  }
  for (const [side, name] of SIDE_NAMES.entries()) {
    const [yours, ours] = [board.banners?.[name], state.banners(side)];
    if (yours !== undefined && yours !== ours)
      differences.push({ about: 'banners', text: `For ${name} ${versus(counted(yours, 'banner'), ours)}` });
  }
  for (const { name, side, value } of board.counters ?? []) {
    const ours = state.counter(counterNamed(state, name, side));
    if (value !== ours) differences.push({ about: 'counter', text: `For "${name}" ${versus(value, ours)}` });
  }
  return differences;
}
