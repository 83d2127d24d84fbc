import { InvalidArgumentError, Option } from 'commander';
import { checkOwnFile, writeOwnFile } from './own-file.ts';

/** Tells a picture that a command wrote from any other SVG. */
const HEADING = '<svg data-generator="acies"';

/** Refuses a bad name before any work is done. */
export function checkedPicture(file: string): string {
  if (/\.(ya?ml|json)$/i.test(file))
    throw new InvalidArgumentError('It is named like a scenario. Give a name that ends in .svg.');
  checkOwnFile({ file, heading: HEADING }, 'picture');
  return file;
}

export function svgOption(description: string): Option {
  return new Option('--svg <file>', description).argParser(checkedPicture);
}

export async function writePicture(file: string, svg: string): Promise<void> {
  await writeOwnFile(file, svg.replace('<svg', HEADING), HEADING, 'picture');
  console.error(`Wrote ${file}`);
}
