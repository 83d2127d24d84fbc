// Settings as people type them. The text is read as a scenario's is, and the settings' schemas say what each value is.
import { existsSync } from 'node:fs';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import { MISREAD, NOT_UNICODE } from '../../env/text.ts';
import { type FileProblem, isMapping, quote } from '../../scenarios/file/problems.ts';
import { coerce } from '../../scenarios/file/reader.ts';
import { sourceOfText } from '../../scenarios/file/text.ts';
import { choicesOf, definitionOf, type Schema, unwrap } from '../../scenarios/shapes.ts';
import { numberIn, recognise } from '../../scenarios/words.ts';
import { KNOWN_SETTINGS, withEarlierDefaults } from '../learners/registry.ts';
import { SETTINGS_FORMAT, type SettingsInput } from '../settings.ts';

export const MAX_CONFIG_BYTES = 65_536;
const EXPECTED: Record<string, string> = { number: 'number such as 2000 or 0.5', boolean: 'yes or no' };

const squeezed = (key: string) =>
  key
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replaceAll('z', 's')
    .replace(/s$/, '');

/** The names in a text, apart by commas. A comma may also be in a file's name, or between an agent's options. */
function namesIn(text: string): string[] {
  const names = existsSync(text) || /:.*=|^cmd:/i.test(text) ? [text] : text.split(',');
  return names.map((name) => name.trim()).filter(Boolean);
}

/** The kinds of value that a schema takes. */
function formsOf(wrapped: Schema): Schema[] {
  const schema = unwrap(wrapped);
  const definition = definitionOf(schema);
  if (definition.type === 'pipe') return formsOf(definition.in);
  return definition.type === 'union' ? definition.options.flatMap(formsOf) : [schema];
}

/** What was typed, as the kind of value that the setting takes. */
function valueFor(name: string, schema: Schema, value: unknown): unknown {
  const forms = formsOf(schema);
  const form = forms.find((each) => ['array', 'record'].includes(definitionOf(each).type)) ?? forms[0];
  const definition = definitionOf(form);
  if (definition.type === 'array' && !isMapping(value)) {
    const items = Array.isArray(value) ? value : namesIn(String(value));
    return items.filter((item) => item !== null).map((item) => valueFor(name, definition.element, item));
  }
  if (definition.type === 'record') {
    // Names with no weights weigh the same.
    const weights = isMapping(value)
      ? Object.entries(value)
      : (Array.isArray(value) ? value : namesIn(String(value))).map((key) => [key, 1]);
    return Object.fromEntries(weights.map(([key, weight]) => [key, valueFor(key, definition.valueType, weight ?? '')]));
  }
  if (typeof value === 'object') return value;
  const text = String(value).trim();
  if (MISREAD.test(text) && !existsSync(text)) throw new Error(`${name}: ${NOT_UNICODE} Save it as UTF-8.`);
  if (definition.type === 'enum') return recognise(text, choicesOf(form).map(String)) ?? text;
  const read = coerce(form, text);
  if (definition.type in EXPECTED && typeof read === 'string')
    throw new Error(`${name}: expected ${EXPECTED[definition.type]}, not ${quote(value)}`);
  return read;
}

/** `learning-rate`, `Learning Rate` and `learning_rate` all mean `learningRate`, and `optimizer` will do. */
export function readSettings(data: object, schemas: Record<string, Schema> = KNOWN_SETTINGS): SettingsInput {
  const settings = new Map<string, unknown>();
  for (const [key, value] of Object.entries(data)) {
    const name = Object.hasOwn(schemas, key)
      ? key
      : Object.keys(schemas).find((known) => squeezed(known) === squeezed(key));
    if (name === undefined) settings.set(key, value ?? undefined);
    else if (settings.has(name)) throw new Error(`${name} is given twice`);
    else settings.set(name, value === null ? undefined : valueFor(name, schemas[name], value));
  }
  return Object.fromEntries(settings);
}

function settingsIn(text: string): SettingsInput {
  const { data, problems } = sourceOfText(text);
  const isMisread = MISREAD.test(isMapping(data) ? Object.keys(data).join() : String(data));
  if (isMisread || problems.some(({ dormant }) => !dormant)) throw new Error(problems.map(withLine).join('\n'));
  if (data === null) return {};
  if (!isMapping(data)) throw new Error('it must hold lines such as "width: 64"');
  const key = Object.keys(data).find((typed) => recognise(typed, ['format'])) ?? 'format';
  const { [key]: format, ...rest } = data;
  if (numberIn(String(format ?? SETTINGS_FORMAT), true) !== SETTINGS_FORMAT)
    throw new Error(`it has format ${format}, and this version reads ${SETTINGS_FORMAT}`);
  return format === undefined ? readSettings(rest) : withEarlierDefaults(asSaved(readSettings(rest)));
}

/** Early runs saved the default encoding whatever their network read, so beside a network it says nothing. */
function asSaved(settings: SettingsInput): SettingsInput {
  const { preset, encoding, network, from } = settings;
  const isDefault = preset === 'quick' && encoding === 'candidates';
  return isDefault && (network ?? from) ? { ...settings, encoding: undefined } : settings;
}

const withLine = ({ line, message, suggestion }: FileProblem) => `line ${line}: ${message} ${suggestion}`;

/** Reads settings from YAML or JSON. `parseSettings` checks their values. */
export async function readConfigFile(path: string): Promise<SettingsInput> {
  try {
    return settingsIn(readText(path, MAX_CONFIG_BYTES));
  } catch (error) {
    throw new InputError(`The config ${path} cannot be read: ${messageOf(error)}`);
  }
}

/** Reads `NAME=VALUE`, with the value in YAML. */
export function parseAssignment(text: string): SettingsInput {
  try {
    if (!/^[^=]+=\s*\S/.test(text)) throw new Error('write it as NAME=VALUE');
    return settingsIn(text.replace('=', ': '));
  } catch (error) {
    throw new InputError(`The setting "${text}" cannot be read: ${messageOf(error)}`);
  }
}

/** Reads each `NAME=VALUE,VALUE…`, where the values are the items of a YAML list. The value `default` becomes null. */
export function parseGrid(axes: readonly string[]): Record<string, unknown[]> {
  const grid = new Map<string, unknown[]>();
  for (const text of axes) {
    try {
      const [, typed, list] = /^([^=]+)=\s*(\S.*)$/.exec(text) ?? [];
      if (!list) throw new Error('write it as NAME=VALUE,VALUE');
      const { data, problems } = sourceOfText(`values: [${list}]`);
      const problem = problems.find(({ dormant }) => !dormant);
      if (problem) throw new Error(`${problem.message} ${problem.suggestion}`);
      const read = (value: unknown) => Object.entries(readSettings({ [typed.trim()]: value }))[0];
      const [name] = read(null);
      if (grid.has(name)) throw new Error(`${name} is given twice`);
      const { values } = data as { values: unknown[] };
      grid.set(
        name,
        values.map((value) => (/^default$/i.test(String(value)) ? null : (read(value)[1] ?? null))),
      );
    } catch (error) {
      throw new InputError(`The grid "${text}" cannot be read: ${messageOf(error)}`);
    }
  }
  return Object.fromEntries(grid);
}
