// The unit table of docs/rules.md as data, kept apart from the engine's own.

const TABLE = `
  LI  green foot    4 2 2 2 2 no  0 2 anyone 2
  LB  green foot    4 2 3 2 2 no  0 2 anyone 2
  LS  green foot    4 2 3 2 2 no  0 2 anyone 2
  AX  green foot    4 2 2 3 3 yes 0 1 nobody 3
  MI  blue  foot    4 1 0 4 4 yes 0 1 nobody 4
  WA  blue  foot    4 1 0 4 4 yes 0 2 nobody 3
  HI  red   foot    4 1 0 5 5 yes 0 1 nobody 5
  WM  red   foot    2 1 6 2 2 no  0 1 anyone 2
  LC  green cavalry 3 4 2 2 2 no  0 4 anyone 2
  LBC green cavalry 3 4 3 2 2 no  0 4 anyone 2
  BCH green chariot 3 3 0 3 3 yes 1 3 anyone 2
  MC  blue  cavalry 3 3 0 3 3 yes 0 3 heavy  3
  CAM blue  camel   3 3 0 3 2 yes 0 3 heavy  3
  CCM blue  camel   3 3 0 3 2 yes 1 3 heavy  3
  HC  red   cavalry 3 2 0 4 4 yes 0 2 EL     4
  CAT red   cavalry 3 2 0 4 4 yes 1 2 EL     4
  HCH red   chariot 2 2 0 4 3 yes 1 2 EL     3
  EL  red   beast   2 2 0 0 0 yes 9 1 nobody 3`;

/** Dice are those at full strength. An elephant's come from the other unit's `elephantDice`. */
export const UNIT_ROWS = TABLE.trim()
  .split('\n')
  .map((line) => {
    const [type, colour, kind, blocks, move, range, close, back, swords, armour, retreat, evades, elephantDice] = line
      .trim()
      .split(/ +/);
    const figures = { blocks, move, range, close, back, armour, retreat, elephantDice };
    const numbers = Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, Number(figure)]));
    return {
      type,
      colour,
      kind,
      hitsOnSwords: swords === 'yes',
      evades,
      ...(numbers as Record<keyof typeof figures, number>),
    };
  });
