import type { ComponentChildren } from 'preact';
import { drawing } from '../../env/index.ts';

/** A part of the library's own picture. Nothing that a user wrote is ever given to it. */
export function Art({ markup, transform }: { markup: string; transform?: string }) {
  return <g transform={transform} dangerouslySetInnerHTML={{ __html: markup }} />;
}

/** A small square picture about the origin, which says nothing that the text beside it does not. */
export function Icon({ reach, children }: { reach: number; children: ComponentChildren }) {
  return (
    <svg class="icon" viewBox={`${-reach} ${-reach} ${2 * reach} ${2 * reach}`} aria-hidden="true">
      {children}
    </svg>
  );
}

/** The sign of light, medium or heavy troops. */
export function ClassSign({ colour, transform }: { colour: number; transform?: string }) {
  const { d, fill } = drawing.CLASSES[colour];
  return <path class="class-sign" d={d} fill={fill} transform={transform} />;
}
