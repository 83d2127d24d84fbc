// V8 treats a module's imports, exports and top-level functions as variables, and loads and checks each at every use.
// Inside a function it sees that they never change, and folds them. So the build puts each busy chunk's code in one.
import { relative } from 'node:path';
import type { OutputChunk, Plugin, PluginContext } from 'rolldown';

/** The code that runs at every decision. Other chunks stay open, so that a user's bundler can drop what is unused. */
const BUSY =
  /^(env.(state|gym|analysis|observations)|agents.(scripted|search|planner)|models.(plain|simd|value.network))/;

type Statement = ReturnType<PluginContext['parse']>['body'][number];

interface Chunk {
  file: OutputChunk;
  statements: Statement[];
}

const exportsOf = (statements: Statement[]) =>
  statements.flatMap((each) => (each.type === 'ExportNamedDeclaration' ? each.specifiers : []));

/** The names that have their last value once the chunk has run. The bundler gives lazy ones a bare `var`. */
function settledNames(statements: Statement[]): string[] {
  return statements.flatMap((each) => {
    if (each.type === 'FunctionDeclaration' || each.type === 'ClassDeclaration') return each.id?.name ?? [];
    if (each.type !== 'VariableDeclaration' || each.kind === 'let') return [];
    return each.declarations.flatMap(({ id, init }) => (init && id.type === 'Identifier' ? id.name : []));
  });
}

const isBusy = (file: OutputChunk) => !file.isEntry && file.moduleIds.some((id) => BUSY.test(relative('.', id)));

function isInCycle(file: OutputChunk, files: OutputChunk[]): boolean {
  const reached = new Set(file.imports);
  for (const name of reached)
    for (const next of files.find(({ fileName }) => fileName === name)?.imports ?? []) reached.add(next);
  return reached.has(file.fileName);
}

/** Whether its exports can be handed over as values. */
function isSettled({ file, statements }: Chunk): boolean {
  const settled = new Set(settledNames(statements));
  const isPlain = (each: Statement) =>
    !each.type.startsWith('Export') || (each.type === 'ExportNamedDeclaration' && !each.declaration && !each.source);
  const locals = exportsOf(statements).map(({ local }) => file.code.slice(local.start, local.end));
  return statements.every(isPlain) && locals.every((name) => settled.has(name));
}

function closed({ file, statements }: Chunk, closedFiles: string[]): string {
  const textOf = ({ start, end }: { start: number; end: number }) => file.code.slice(start, end);
  const imports = statements.filter((each) => each.type === 'ImportDeclaration');
  const taken = imports
    .filter(({ source }) => closedFiles.some((name) => source.value === `./${name}`))
    .flatMap(({ specifiers }) => specifiers.map(({ local }) => local.name));
  const given = exportsOf(statements).map((each, place) => ({ ...each, outer: `$export${place}` }));
  const body = statements.map((each, place) => {
    const comments = file.code.slice(statements[place - 1]?.end ?? 0, each.start);
    if (each.type === 'ImportDeclaration' || each.type === 'ExportNamedDeclaration') return comments;
    // Each use of a `const` has a check, which counts against the size up to which V8 inlines a function.
    return comments + textOf(each).replace(/^const /, 'var ');
  });
  return [
    ...imports.map(textOf),
    `const [${given.map(({ outer }) => outer)}] = (function (${taken}) {`,
    body.join('').trim(),
    `return [${given.map(({ local }) => textOf(local))}];`,
    `})(${taken});`,
    `export { ${given.map(({ outer, exported }) => `${outer} as ${textOf(exported)}`)} };\n`,
  ].join('\n');
}

export const closeChunks: Plugin = {
  name: 'close-chunks',
  generateBundle(_, bundle) {
    const files = Object.values(bundle).filter((file) => file.type === 'chunk');
    const chunks = files.filter(isBusy).map((file) => ({ file, statements: this.parse(file.code).body }));
    const names = chunks.map(({ file }) => file.fileName);
    for (const chunk of chunks) {
      if (!isSettled(chunk) || isInCycle(chunk.file, files))
        this.error(`${chunk.file.fileName} exports a variable or imports itself, so it cannot be closed.`);
      chunk.file.code = closed(chunk, names);
    }
  },
};
