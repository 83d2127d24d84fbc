// Matching words as people type them, and guessing what a mistyped one meant.
import { TYPE_FIGURES, UNIT_TYPES } from '../env/board/types.ts';

/** The word without its case, spaces and punctuation. */
export function fold(word: string): string {
  return word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

const OTHER_NAMES = new Map<string, string>([
  ...UNIT_TYPES.map((type) => [fold(TYPE_FIGURES[type].title), fold(type)] as const),
  ['color', 'colour'],
  ['swords', 'sword'],
  ['pila', 'pilum'],
  ['fordableriver', 'ford'],
  ['brokenground', 'broken'],
  ['fortifiedcamp', 'camp'],
]);

function otherName(folded: string): string {
  const spelled = folded
    .normalize('NFKC')
    .replace('centre', 'center')
    .replace(/^order([234])/, (_, count) => `order${['two', 'three', 'four'][count - 2]}`)
    .replace(/^([a-i])0(\d)$/, '$1$2');
  return OTHER_NAMES.get(spelled) ?? spelled;
}

/** The known word that this one is another way of writing. */
export function recognise(word: string, known: readonly string[]): string | undefined {
  if (known.includes(word)) return word;
  const find = (folded: string) => known.find((candidate) => fold(candidate) === folded);
  return find(fold(word)) ?? find(otherName(fold(word)));
}

export function truthIn(text: string): boolean | undefined {
  if (/^(true|yes|on|y)$/i.test(text)) return true;
  return /^(false|no|off|n)$/i.test(text) ? false : undefined;
}

/** Whether the value is a way of saying that there is no such thing. */
export function saysNone(value: unknown): boolean {
  const text = typeof value === 'object' ? '' : String(value).trim();
  return truthIn(text) === false || /^(none|nobody|nil|n\/a|[-–—])$/i.test(text);
}

/** Commas and spaces group the thousands only of a whole number, since 1,500 is also a way to write 1.5. */
export function numberIn(text: string, isWhole: boolean): number | undefined {
  const isGrouped = isWhole && /^[1-9]\d{0,2}([, ]\d{3})+$/.test(text);
  const digits = text.replace(isGrouped ? /[, ]/g : /(?<=\d)_(?=\d)/g, '').replace(/^−/, '-');
  return digits === '' || Number.isNaN(Number(digits)) ? undefined : Number(digits);
}

/** Insertions, deletions, changes and swaps of neighbours. */
function editDistance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (one[i - 1] === other[j - 1] ? 0 : 1));
      if (one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[one.length][other.length];
}

/** Too far from our words to be typing errors, and not sure enough to be accepted. */
const LIKELY_MEANINGS = new Map([
  ['wood', 'forest'],
  ['woods', 'forest'],
  ['swamp', 'marsh'],
  ['stream', 'ford'],
  ['sea', 'seacoast'],
  ['archers', 'LB'],
  ['slingers', 'LS'],
  ['hex', 'hexes'],
  ['hexes', 'hex'],
]);

/** The one known word that is closest, if it is close. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = fold(word).slice(0, 80);
  if (!typed) return undefined;
  const meant = LIKELY_MEANINGS.get(typed);
  if (meant && known.includes(meant)) return meant;
  const gaps = known.map((candidate) => {
    const folded = fold(candidate);
    const isPart = Math.min(typed.length, folded.length) >= 4 && (folded.includes(typed) || typed.includes(folded));
    const allowed = isPart ? Infinity : Math.max(1, Math.floor(typed.length / 3));
    if (Math.abs(typed.length - folded.length) > allowed) return Infinity;
    const gap = editDistance(typed, folded);
    return gap <= allowed ? gap : Infinity;
  });
  const least = Math.min(...gaps);
  return least < Infinity && gaps.indexOf(least) === gaps.lastIndexOf(least) ? known[gaps.indexOf(least)] : undefined;
}

export function suggest(word: string, known: readonly string[]): string {
  const guess = nearest(word, known);
  if (guess) return `Did you mean "${guess}"?`;
  return known.length > 0 ? `Use one of: ${known.join(', ')}.` : 'Remove it.';
}
