// Files that the user gives to the page, and gets from it.
import { networkAgent } from '../agents/index.ts';
import { decodeText, type GameRecord, InputError, MAX_RECORD_BYTES, parseRecord, type Scenario } from '../env/index.ts';
import { MAX_MODEL_BYTES, parseModelFile } from '../models/index.ts';
import { FILE_LIMITS, parseScenario } from '../scenarios/index.ts';
import type { OwnModel } from './storage.ts';

function within(file: File, bytes: number): File {
  if (file.size > bytes) throw new InputError(`${file.name} is larger than the limit of ${bytes / 1024} KB.`);
  return file;
}

const readText = async (file: File, bytes: number) => decodeText(await within(file, bytes).arrayBuffer());

export async function readScenario(file: File): Promise<Scenario> {
  const text = await readText(file, FILE_LIMITS.bytes);
  return parseScenario(text, { file: file.name, id: file.name.replace(/\.[^.]*$/, '') });
}

export async function readModel(file: File): Promise<OwnModel> {
  const { name } = file;
  const bytes = new Uint8Array(await within(file, MAX_MODEL_BYTES).arrayBuffer());
  networkAgent(parseModelFile(bytes, name), { name });
  return { name, bytes };
}

export async function readRecord(file: File): Promise<GameRecord> {
  return parseRecord(await readText(file, MAX_RECORD_BYTES), file.name);
}

export function saveRecord(record: GameRecord): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: 'application/json' }));
  link.download = `${record.scenario.id ?? 'battle'}-${record.seed}.json`;
  link.click();
  URL.revokeObjectURL(link.href);
}
