/** How long a user's agent may take to start. */
export const LOAD_SECONDS = 30;

export class Overdue extends Error {
  constructor(seconds: number) {
    super(`it gave no answer within ${seconds} s`);
  }
}

export function withinSeconds<Value>(seconds: number, work: PromiseLike<Value>): Promise<Value> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<Value>((resolve, reject) => {
    timer = setTimeout(() => reject(new Overdue(seconds)), seconds * 1000);
    work.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}
