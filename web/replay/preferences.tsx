import type { Action } from '../../env/index.ts';
import type { Option } from '../table/options.ts';
import type { Opinion } from '../thinker/opinion.ts';
import { percent } from '../words/names.ts';

const LISTED = 5;

export const shareOf = ({ action }: Option, opinion?: Opinion) =>
  opinion?.preferences.find((each) => each.action === action)?.share ?? 0;

/** The options that the network likes best at first sight, and the one that was played. */
export function Preferences({ options, opinion, played }: { options: Option[]; opinion?: Opinion; played?: Action }) {
  return (
    <ol class="preferences" aria-label="What the network prefers">
      {options
        .toSorted((one, other) => shareOf(other, opinion) - shareOf(one, opinion))
        .filter(({ action }, rank) => rank < LISTED || action === played)
        .map((option) => (
          <li
            key={option.action}
            class={option.action === played ? 'played' : ''}
            style={{ '--share': shareOf(option, opinion) }}
          >
            <span>
              {option.label}
              {option.action === played && ' ✓ played'}
            </span>
            {opinion && percent(shareOf(option, opinion))}
          </li>
        ))}
    </ol>
  );
}
