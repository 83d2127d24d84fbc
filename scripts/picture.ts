import { InvalidArgumentError, Option } from 'commander';
import { checkOwnFile, writeOwnFile } from './own-file.ts';

const HEADING = '<svg xmlns="http://www.w3.org/2000/svg"';

/** Refuses a bad name before any work is done. */
export function svgOption(description: string): Option {
  return new Option('--svg <file>', description).argParser((file) => {
    if (/\.(ya?ml|json)$/i.test(file))
      throw new InvalidArgumentError('It is named like a scenario. Give a name that ends in .svg.');
    checkOwnFile({ file, heading: HEADING }, 'picture');
    return file;
  });
}

export async function writePicture(file: string, svg: string): Promise<void> {
  await writeOwnFile(file, svg, HEADING, 'picture');
  console.error(`Wrote ${file}`);
}
