// From the text of a YAML or JSON file to plain data, within the limits, keeping track of lines.
import {
  Composer,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  visit,
} from 'yaml';
import { messageOf } from '../../env/errors.ts';
import { MISREAD, NOT_UNICODE, plainText } from '../../env/text.ts';
import { recognise } from '../words.ts';
import { FILE_LIMITS } from './limits.ts';
import { type FileProblem, type Path, quote } from './problems.ts';

export interface Source {
  /** Undefined if the text could not be read at all. */
  data?: unknown;
  problems: FileProblem[];
  lineOf?(path: Path): number;
}

function refusal(message: string, suggestion: string, line?: number): Source {
  return { problems: [{ path: [], message, suggestion, line }] };
}

export function tooLarge(): Source {
  return refusal(`The file is larger than the limit of ${FILE_LIMITS.bytes / 1024} KB.`, 'Is it really a scenario?', 1);
}

const TOO_DEEP = `The nesting is deeper than the limit of ${FILE_LIMITS.nesting} levels.`;
const TOO_MANY = `There are more values than the limit of ${FILE_LIMITS.values}, counting what aliases stand for.`;

/** Takes data that is already parsed. It may hold cycles, or share parts so as to be huge. */
export function sourceOfData(data: unknown, line?: number): Source {
  let values = 0;
  const excess = (value: unknown, depth: number): string | undefined => {
    if (++values > FILE_LIMITS.values) return TOO_MANY;
    if (depth > FILE_LIMITS.nesting) return TOO_DEEP;
    if (typeof value !== 'object' || value === null) return undefined;
    for (const item of Object.values(value)) {
      const found = excess(item, depth + 1);
      if (found) return found;
    }
  };
  const message = excess(data, 0);
  return message ? refusal(message, 'No battle or config needs so much.', line) : { data: data ?? null, problems: [] };
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    // One value may stand for a list of one.
    if (typeof key === 'number' && !isSeq(node)) continue;
    const pairs = isMap(node) ? node.items : [];
    const keys = pairs.map((pair) => String(pair.key));
    const place = keys.includes(String(key))
      ? keys.indexOf(String(key))
      : keys.findIndex((typed) => recognise(typed, [String(key)]));
    const marker = isSeq(node) ? node.items[Number(key)] : pairs[place]?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = isSeq(node) ? marker : pairs[place].value;
  }
  return offset;
}

function misread(line: number): FileProblem {
  return { path: [], line, message: NOT_UNICODE, suggestion: 'Save it as UTF-8.', dormant: true };
}

/** Mends what YAML would misread, and finds lost letters and keys that it would silently overwrite. */
function tidy(document: Document, lineAt: (offset?: number) => number): FileProblem[] {
  const problems: FileProblem[] = [];
  visit(document, {
    Scalar(_, node) {
      if (MISREAD.test(String(node.value)) && !problems.some(({ message }) => message === NOT_UNICODE))
        problems.push(misread(lineAt(node.range?.[0])));
      // 007 and 1.10 may be names. The reader makes numbers of them where it wants numbers.
      if (['number', 'boolean'].includes(typeof node.value) && String(node.value) !== node.source)
        node.value = node.source;
    },
    Map(_, node) {
      const seen = new Set<string>();
      for (const pair of node.items) {
        if (!isScalar(pair.key) || typeof pair.key.value !== 'string') continue;
        // In { hex:C7 }, YAML sees a key with no value.
        const glued = pair.value === null && /^([\w -]+):(.+)$/.exec(pair.key.value);
        if (glued) [pair.key.value, pair.value] = [glued[1], document.createNode(glued[2])];
        const key = String(pair.key.value);
        const line = lineAt(pair.key.range?.[0]);
        if (seen.has(key))
          problems.push({ path: [], line, message: `${quote(key)} is given twice.`, suggestion: 'Keep one of them.' });
        seen.add(key);
      }
    },
  });
  return problems;
}

export function sourceOfText(raw: string): Source {
  const text = plainText(raw);
  const lines = new LineCounter();
  const lineAt = (offset = 0) => lines.linePos(offset).line;
  lines.addNewLine(0);

  // Fed one lexeme at a time, so that the limits stop it early.
  const parser = new Parser(lines.addNewLine);
  const tokens = [];
  let aliases = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > FILE_LIMITS.nesting + 2)
      return refusal(TOO_DEEP, 'Look for a bracket that is not closed.', lineAt(parser.offset));
    if (/^\*\S+$/.test(lexeme) && ++aliases > FILE_LIMITS.aliases)
      return refusal(
        `There are more aliases than the limit of ${FILE_LIMITS.aliases}.`,
        'Write the values out.',
        lineAt(parser.offset),
      );
  }
  const composed = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' }).compose(
    [...tokens, ...parser.end()],
    true,
  );
  const documents = [...composed];
  const isFilled = ({ contents }: Document) => contents !== null && !(isScalar(contents) && contents.value === null);
  const [document = documents[0], second] = documents.filter(isFilled);
  if (second) return refusal('A second document begins here.', 'Keep one document in a file.', lineAt(second.range[0]));
  const errors = documents.flatMap((each) => each.errors);
  if (errors.length > 0) {
    const rows = text.split('\n');
    const lost = errors.map(({ pos }) => lineAt(pos[0])).find((line) => MISREAD.test(rows[line - 1] ?? ''));
    if (lost) return { problems: [{ ...misread(lost), dormant: false }] };
    // A tab upsets the lines after it, which are not at fault.
    const tabs = errors.filter(({ code }) => code === 'TAB_AS_INDENT');
    const byLine = new Map(
      (tabs.length > 0 ? tabs : errors).toReversed().map((error) => [lineAt(error.pos[0]), error]),
    );
    return {
      problems: [...byLine].map(([line, { message, code }]) => ({
        path: [],
        line,
        message: `This is not valid YAML: ${message}.`,
        suggestion:
          code === 'TAB_AS_INDENT'
            ? 'Indent with spaces.'
            : 'Check the indentation, brackets and quotes here and just above. Quote a text that holds ": ".',
      })),
    };
  }

  const problems = tidy(document, lineAt);
  try {
    const source = sourceOfData(document.toJS({ maxAliasCount: 10 * FILE_LIMITS.aliases }), 1);
    return {
      ...source,
      problems: [...problems, ...source.problems],
      lineOf: (path) => lineAt(offsetOf(document, path)),
    };
  } catch (error) {
    return refusal(`An alias cannot be expanded within the limits: ${messageOf(error)}.`, 'Write the values out.', 1);
  }
}

/** In a battle, a tag or a name is the same word however its accents are composed. */
export function sourceOfScenario(text: string): Source {
  return text.length > FILE_LIMITS.bytes ? tooLarge() : sourceOfText(text.normalize());
}
