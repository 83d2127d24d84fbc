// A program that answers each decision with the text of the observation that it asked for.
import { createInterface } from 'node:readline';

const [name] = process.argv.slice(2);
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.type === 'hello' ? { wants: [name] } : { action: JSON.stringify(request[name]) }));
}
