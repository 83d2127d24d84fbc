// The API reference. It quotes the built declarations, which keep the names of types that the checker would spell out.
import { join } from 'node:path';
import { isClassDeclaration, isInterfaceDeclaration, isTypeAliasDeclaration, type Node } from 'typescript/ast';
import { API, type Checker, ModuleKind, type Symbol as Name, SymbolFlags } from 'typescript/sync';
import { code } from './markdown.ts';

const ENTRIES = ['env', 'scenarios', 'models', 'agents', 'training'];
/** A longer declaration spells out a schema or a table, which an editor shows better than a page. */
const LONGEST = 170;

const INTRODUCTION = `<!-- Generated from the declarations by \`npm run reference\`. -->
# API reference

This page lists every name that the five entries export: ${ENTRIES.map((entry) => `[${entry}](#acies${entry})`).join(', ')}.
Long types are left out, and your editor shows them in full.`;

const nodeOf = (name: Name) => name.declarations[0].resolve() as Node;

/** A declaration on one line, less the words that tell a reader nothing. */
function tidy(text: string): string {
  return text
    .replace(/\/\*\*.*?\*\/|import\([^)]*\)\.|<ArrayBuffer(Like)?>/gs, '')
    .replace(/\s+/g, ' ')
    .replace(/^(export |declare |function |const |readonly |get )+|[; {]+$|[;,](?= })/g, '')
    .replace(/(\?: [^;,}]*) \| undefined/g, '$1')
    .replaceAll('"', "'");
}

function headOf(name: Name, node = nodeOf(name)): string {
  if (isClassDeclaration(node) || isInterfaceDeclaration(node))
    return tidy(node.getSourceFile().text.slice(node.getStart(), node.members.pos));
  const written = tidy(node.getText());
  const text = name.flags & SymbolFlags.GetAccessor ? written.replace('()', '') : written;
  if (text.length <= LONGEST && !/\bz\.|\bZod/.test(text)) return text;
  if (isTypeAliasDeclaration(node)) return `type ${name.name}`;
  const { parameters } = node as { parameters?: readonly { name: Node }[] };
  return parameters ? `${name.name}(${parameters.map((each) => tidy(each.name.getText())).join(', ')})` : name.name;
}

/** The public members of a class or an interface, less those that it inherits from a type with an entry of its own. */
function membersOf(name: Name, checker: Checker, listed: Set<Node>): Name[] {
  const maker = [...name.getMembers().values()].filter(({ flags }) => flags & SymbolFlags.Constructor);
  return [...maker, ...checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(name))].filter((member) => {
    const owner = nodeOf(member).parent;
    const isOurs = !member.declarations[0].path.includes('/node_modules/');
    const isElsewhere = owner !== nodeOf(name) && listed.has(owner);
    return isOurs && !isElsewhere && !/^(private |protected |#)/.test(nodeOf(member).getText());
  });
}

/** A name's line, and its members below it: first those that have no comment, on one line. */
function itemOf(label: string, name: Name, checker: Checker, listed: Set<Node>): string {
  const commentOf = (each: Name) => checker.getDocumentationCommentOfSymbol(each).replace(/\s+/g, ' ').trim();
  const lineOf = (each: Name) => `- ${code(headOf(each))} ${commentOf(each)}`.trimEnd();
  const below = (heads: string[]) => (heads.length > 0 ? `\n  - ${heads.map(code).join(', ')}` : '');
  const keys = (names: readonly Name[]) => below(names.map((each) => each.name));

  if (name.flags & SymbolFlags.ValueModule) return `- ${code(label)}${keys(checker.getExportsOfModule(name))}`;
  if (name.flags & (SymbolFlags.Class | SymbolFlags.Interface)) {
    const members = membersOf(name, checker, listed);
    const bare = members.filter((member) => !commentOf(member)).map((member) => headOf(member));
    return [lineOf(name) + below(bare), ...members.filter(commentOf).map(lineOf)].join('\n  ');
  }
  const unshown = headOf(name) === `type ${label}` && checker.getDeclaredTypeOfSymbol(name);
  return lineOf(name) + (unshown && !unshown.isUnionType() ? keys(checker.getPropertiesOfType(unshown)) : '');
}

function exportsOf(file: string, checker: Checker): { label: string; name: Name }[] {
  const module = checker.getSymbolOfSourceFile(file);
  if (!module) throw new Error(`${file} is missing. Run \`npm run build\`.`);
  return checker
    .getExportsOfModule(module)
    .map((each) => ({ label: each.name, name: each.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(each) : each }))
    .toSorted((one, other) => one.label.localeCompare(other.label, 'en'));
}

/** `types` is the folder into which `tsc` has written the declarations. */
export function makeApiPage(types: string): string {
  const files = ENTRIES.map((entry) => join(types, entry, 'index.d.ts'));
  const api = new API();
  try {
    const { checker } = api.createProgram(files, { module: ModuleKind.NodeNext, strict: true }).getProject();
    const entries = files.map((file) => exportsOf(file, checker));
    const listed = new Set(entries.flat().map(({ name }) => nodeOf(name)));
    const sections = entries.flatMap((names, place) => [
      `## acies/${ENTRIES[place]}`,
      names.map(({ label, name }) => itemOf(label, name, checker, listed)).join('\n'),
    ]);
    return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
  } finally {
    api.close();
  }
}
