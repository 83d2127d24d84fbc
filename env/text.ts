/** Without what editors add unseen: a byte-order mark, other line ends and no-break spaces. */
export function plainText(text: string): string {
  return text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[\u00A0\u202F]/g, ' ');
}

/** What is left of a character that was saved in another encoding than it was read in. */
export const MISREAD = /[\0\uFFFD]/;
export const NOT_UNICODE = 'Some of the file is not UTF-8 text.';

/** "1 flag", "2 flags". */
export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `cavalry-sweep` as "cavalry sweep". */
export const spaced = (id: string) => id.replaceAll('-', ' ');

export const titled = (id: string) => capitalised(spaced(id));

/** "12,345". */
export const withCommas = (number: number) => Math.round(number).toLocaleString('en');

/** "a, b and c". */
export function listed(items: readonly unknown[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** A phrase that begins with a verb in the plural, put in the singular: "lose a block" as "loses a block". */
export function singular(phrase: string): string {
  const irregular: Record<string, string> = { are: 'is', have: 'has', must: 'must', may: 'may', cannot: 'cannot' };
  return phrase.replace(/^\w+/, (verb) =>
    Object.hasOwn(irregular, verb)
      ? irregular[verb]
      : `${verb.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?:o|ch|sh|ss)$/, '$&e')}s`,
  );
}
