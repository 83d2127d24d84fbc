import * as z from 'zod';
import { fileSchema } from '../../scenarios/file/schema.ts';

/** For editors. It describes the clean spelling of a file: the reader forgives more. */
export function makeJsonSchema(): string {
  const schema = z.toJSONSchema(fileSchema({ partial: true }), { io: 'input', target: 'draft-7' });
  const { required, properties = {} } = z.toJSONSchema(fileSchema(), { io: 'input' });
  const army = { required: (properties.south as z.core.JSONSchema.BaseSchema).required };
  const complete = { required, properties: { south: army, north: army } };
  return `${JSON.stringify({ title: 'An acies scenario', ...schema, anyOf: [{ required: ['extends'] }, complete] }, null, 1)}\n`;
}
