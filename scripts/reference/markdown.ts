// What the generated pages share.
import * as z from 'zod';
import { definitionOf, type Schema } from '../../scenarios/shapes.ts';

export const code = (text: unknown) => `\`${text}\``;

export function table(heads: string[], rows: string[][]): string {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function meaningOf(schema: Schema): string {
  const definition = definitionOf(schema);
  const inner = 'innerType' in definition ? meaningOf(definition.innerType) : '';
  return z.globalRegistry.get(schema)?.description ?? inner;
}
