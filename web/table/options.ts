// The legal actions of a decision, as things to click on.
import { type Action, CARD_NAMES, type CardName, HEX_COUNT, parseHex, type ViewJson } from '../../env/index.ts';
import { optionLabel } from '../words/decisions.ts';

export interface Option {
  action: Action;
  /** As the engine writes it, and the first word of that. */
  text: string;
  verb: string;
  label: string;
  hex?: string;
  /** It is about the leader in the hex, apart from his unit. */
  isLeader: boolean;
  card?: CardName;
}

export function optionsOf(view: ViewJson): Option[] {
  return view.legal.map(({ action, text }) => {
    const words = text.split(' ');
    const last = words[words.length - 1];
    const hex = action < 2 * HEX_COUNT && parseHex(last) !== undefined ? last : undefined;
    const card = CARD_NAMES.find((name) => text === `card ${name}`);
    const option = { action, text, verb: words[0], hex, isLeader: hex !== undefined && action >= HEX_COUNT, card };
    return { ...option, label: optionLabel(view, option) };
  });
}

/** What a click on the hex takes. Naming its leader as commander comes before ordering its unit alone. */
export function optionOnHex(options: Option[], hex: string): Option | undefined {
  const here = options.filter((option) => option.hex === hex);
  return here.find(({ verb }) => verb === 'command') ?? here.find(({ isLeader }) => !isLeader) ?? here[0];
}

/** The options on offer, and what to show beside them. */
export interface Offer {
  options: Option[];
  choose?(option: Option): void;
  /** A few characters, such as a chance. */
  badgeOf?(option: Option): string | undefined;
  /** The option that is hinted at, or that was played. */
  singledOut?: Action;
}
