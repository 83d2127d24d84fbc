// The entry of every thread in a pool.
import { answerJob, type Job } from '../workers/task.ts';
import { TASKS } from './tasks.ts';

export default (job: Job) => answerJob(TASKS, job);
