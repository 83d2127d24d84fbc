import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import manifest from '../../package.json' with { type: 'json' };

type Document = ReturnType<typeof jsonSchemaTransformObject> & { components?: { schemas?: Record<string, unknown> } };

/** zod lists every schema that has a name, those of scenario files too, and each as input and as output. */
function withoutUnused({ components, ...rest }: Document) {
  const schemas: Record<string, unknown> = {};
  const keepNamedIn = (value: unknown) => {
    for (const [, name] of JSON.stringify(value).matchAll(/#\/components\/schemas\/(\w+)/g)) {
      if (name in schemas) continue;
      schemas[name] = components?.schemas?.[name];
      keepNamedIn(schemas[name]);
    }
  };
  keepNamedIn(rest);
  return { ...rest, components: { ...components, schemas } } as Document;
}

/** Serves /openapi.json, made from the zod schemas of the routes that are added after this. */
export async function describeRoutes(app: FastifyInstance, needsToken: boolean): Promise<void> {
  const description = 'An opponent for Commands & Colors: Ancients, as a guest in a game that the caller keeps.';
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'acies', version: manifest.version, description },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: needsToken ? [{ token: [] }] : [],
    },
    transform: jsonSchemaTransform,
    transformObject: (document) => withoutUnused(jsonSchemaTransformObject(document) as Document),
  });
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
}
