// The choices on the board: their outlines, which lie under the pieces, and the layer above that takes clicks and keys.

import { pieceName } from '../../env/event-text.ts';
import { drawing, type SideName, type ViewJson } from '../../env/index.ts';
import { counted } from '../../env/text.ts';
import { type Offer, type Option, optionOnHex } from '../table/options.ts';
import { leaderAt, unitAt } from '../words/names.ts';
import { HEX_NAMES, hexToward, placeOf } from './geometry.ts';
import { MEDAL_AT } from './pieces.tsx';

interface Props {
  view: ViewJson;
  bottom: SideName;
  offer: Offer;
}

const OUTLINE = drawing.hexPath(2.5);
const WHOLE = drawing.hexPath();
const HOSTILE = ['attack', 'target', 'trample'];

function spoken(view: ViewJson, hex: string): string {
  const [unit, leader] = [unitAt(view, hex), leaderAt(view, hex)];
  const parts = [hex, unit && `${pieceName(view.scenario, unit.id)}, ${counted(unit.blocks, 'block')}`, leader?.name];
  return parts.filter(Boolean).join(', ');
}

function Badge({ text, y }: { text?: string; y: number }) {
  if (!text) return null;
  const width = 10 + 6.4 * text.length;
  return (
    <g class="badge" transform={`translate(0 ${y})`}>
      <rect x={-width / 2} y={-9} width={width} height={18} rx={9} />
      <text y={4.5}>{text}</text>
    </g>
  );
}

/** A lesser choice: another piece in place of the one in hand, or one unit in place of a leader's group. */
function isFaint(options: Option[], { verb }: Option): boolean {
  return (verb === 'order' || verb === 'select') && options.some((other) => other.hex && other.verb !== verb);
}

/** `preview` has hexes to mark although they cannot be chosen yet. */
export function Outlines({
  view,
  bottom,
  offer: { options, singledOut },
  preview = [],
}: Props & { preview?: string[] }) {
  const singled = options.find(({ action }) => action === singledOut);
  function lookOf(hex: string) {
    const option = optionOnHex(options, hex);
    if (singled?.hex === hex) return 'singled';
    if (option) return isFaint(options, option) ? 'faint' : HOSTILE.includes(option.verb) ? 'hostile' : 'legal';
    if (preview.includes(hex)) return 'preview';
    return options.length > 0 && view.decision?.piece === hex ? 'acting' : undefined;
  }
  return (
    <g class="outlines">
      {HEX_NAMES.map((hex) => {
        const look = lookOf(hex);
        return (
          look && (
            <g key={hex} class={look} transform={placeOf(bottom, hex)}>
              <path d={OUTLINE} />
              <circle r={6} />
            </g>
          )
        );
      })}
    </g>
  );
}

export function Targets({ view, bottom, offer, onInspect }: Props & { onInspect(hex: string): void }) {
  const { options, choose, badgeOf } = offer;

  function onKey(event: KeyboardEvent, hex: string, option?: Option) {
    const next = choose && hexToward(bottom, hex, event.key);
    if (next) document.querySelector<SVGElement>(`[data-hex="${next}"]`)?.focus();
    else if (option && (event.key === 'Enter' || event.key === ' ')) choose?.(option);
    else return;
    event.preventDefault();
  }

  return (
    <g class="targets">
      {HEX_NAMES.map((hex) => {
        const option = optionOnHex(options, hex);
        return (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button
          <g
            key={hex}
            class={option && isFaint(options, option) ? 'target faint' : 'target'}
            transform={placeOf(bottom, hex)}
            role="button"
            tabindex={choose && (option || hex === 'E7') ? 0 : -1}
            aria-disabled={!option || !choose}
            aria-label={option ? `${option.label}. ${badgeOf?.(option) ?? ''}` : spoken(view, hex)}
            data-hex={hex}
            data-choice={choose && option?.text}
            onClick={() => (option && choose ? choose(option) : onInspect(hex))}
            onKeyDown={(event) => onKey(event, hex, option)}
            onPointerEnter={() => onInspect(hex)}
            onFocus={() => onInspect(hex)}
          >
            <path class="area" d={WHOLE} />
          </g>
        );
      })}
      {options.map((option) => {
        const { hex, action } = option;
        if (!hex) return undefined;
        const isMain = optionOnHex(options, hex) === option;
        return (
          <g key={action} class="extras" transform={placeOf(bottom, hex)}>
            {option.isLeader && !isMain && (
              // biome-ignore lint/a11y/noStaticElementInteractions: the panel has a button for the same choice
              <circle class="leader-target" r={13} transform={MEDAL_AT} onClick={() => choose?.(option)} />
            )}
            <Badge text={badgeOf?.(option)} y={isMain ? -29 : 30} />
          </g>
        );
      })}
    </g>
  );
}
