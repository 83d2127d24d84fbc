// The guest protocol as TypeScript that needs no zod, written from its schemas so that it cannot fall behind them.
import * as z from 'zod';
import { adviceSchema, answerSchema, messageSchema, questionSchema, refusalSchema } from '../../guest/index.ts';

type Schema = z.core.JSONSchema.JSONSchema;

/** A longer list, such as that of the hexes, would only make a front end cast its own strings. */
const MOST_LITERALS = 50;

const comment = ({ description }: Schema, indent: string) => (description ? `${indent}/** ${description} */\n` : '');

function objectType({ properties, required = [] }: Schema, indent: string): string {
  if (!properties) return 'Record<string, unknown>';
  const inner = `${indent}  `;
  const fields = Object.entries(properties as Record<string, Schema>).map(
    ([key, field]) =>
      `${comment(field, inner)}${inner}${key}${required.includes(key) ? '' : '?'}: ${typeOf(field, inner)};\n`,
  );
  return `{\n${fields.join('')}${indent}}`;
}

function typeOf(schema: Schema, indent = ''): string {
  const { $ref, oneOf, anyOf = oneOf, enum: literals, type } = schema;
  if ($ref) return $ref.slice($ref.lastIndexOf('/') + 1);
  if (anyOf) return anyOf.map((option) => typeOf(option, indent)).join(' | ');
  if ('const' in schema) return JSON.stringify(schema.const);
  if (literals && literals.length <= MOST_LITERALS) return literals.map((each) => JSON.stringify(each)).join(' | ');
  if (type === 'object') return objectType(schema, indent);
  if (type === 'array') return `Array<${typeOf(schema.items as Schema, indent)}>`;
  return type === 'integer' ? 'number' : String(type ?? 'unknown');
}

/** Declares `Message`, `Reply`, `Question`, `Advice` and their named parts. */
export function protocolTypes(): string {
  const whole = z.toJSONSchema(
    z.object({
      Message: messageSchema,
      Reply: z.union([answerSchema, refusalSchema]),
      Question: questionSchema,
      Advice: adviceSchema,
    }),
  );
  return Object.entries({ ...whole.properties, ...whole.$defs } as Record<string, Schema>)
    .map(([name, schema]) => `${comment(schema, '')}export type ${name} = ${typeOf(schema)};\n`)
    .join('\n');
}
