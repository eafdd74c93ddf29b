import { impactJob } from '../impact/job.ts';
import { verifyJob, verifyLongJob } from '../service/verification.ts';
import type { JobKind } from './job.ts';

/** Every kind of job that a worker takes. */
export const JOB_KINDS: readonly JobKind[] = [verifyJob, verifyLongJob, impactJob];
