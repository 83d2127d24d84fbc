import { parse } from 'yaml';
import { InputError, messageOf } from '../../env/errors.ts';
import { readWithin } from '../../env/files.node.ts';
import { plainText } from '../../env/text.ts';
import { SETTING_NAMES, SETTINGS_FORMAT, type SettingsInput } from '../settings.ts';

const MAX_BYTES = 65_536;
/** These take one of a few words, in any case. */
const CHOICES = ['preset', 'backend', 'encoding', 'optimiser'];

const squeezed = (key: string) =>
  key
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replaceAll('z', 's')
    .replace(/s$/, '');

/** `learning-rate`, `Learning Rate` and `learning_rate` all mean `learningRate`, and `optimizer` will do. */
function withProperNames(data: object): SettingsInput {
  const settings = new Map<string, unknown>();
  for (const [key, value] of Object.entries(data)) {
    const name = SETTING_NAMES.find((known) => squeezed(known) === squeezed(key)) ?? key;
    if (settings.has(name)) throw new Error(`${name} is given twice`);
    const isChoice = CHOICES.includes(name) && typeof value === 'string';
    settings.set(name, isChoice ? value.trim().toLowerCase() : (value ?? undefined));
  }
  return Object.fromEntries(settings);
}

function settingsIn(text: string): SettingsInput {
  const data = parse(plainText(text), { logLevel: 'error' }) ?? {};
  if (typeof data !== 'object' || Array.isArray(data)) throw new Error('it must hold lines such as "width: 64"');
  const { format = SETTINGS_FORMAT, ...rest } = data;
  if (format !== SETTINGS_FORMAT) throw new Error(`it has format ${format}, and this version reads ${SETTINGS_FORMAT}`);
  return withProperNames(rest);
}

/** Reads settings from YAML or JSON. `parseSettings` checks their values. */
export async function readConfigFile(path: string): Promise<SettingsInput> {
  try {
    return settingsIn(readWithin(path, MAX_BYTES).toString());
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
