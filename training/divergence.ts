import { Failure } from '../env/errors.ts';

/** The numbers of a run stopped being finite. The settings are the cause, so a sweep notes it and goes on. */
export class Divergence extends Failure {
  constructor(symptom: string) {
    super(`Training diverged: ${symptom}`);
  }
}
