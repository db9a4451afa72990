import { Fault, messageOf } from '../../../core/errors.ts';
import type { Host } from '../../host.ts';
import { examine, type Report } from '../examine.ts';
import { Masking } from './masking.ts';
import type { JobFinding } from './try-job.ts';
import { type JobOptions, tryJobs } from './try-jobs.ts';

export interface JobsReport extends Report {
  /** The jobs fail where the menus are not in English. */
  locale: string;
  jobs: JobFinding[];
}

/** The examination and then the jobs, with nothing of the user's in what is told of either. */
export async function examineWithJobs(host: Host, options: JobOptions & { input: boolean }): Promise<JobsReport> {
  if (host.desktop.platform !== 'darwin') {
    throw new Fault('usage', 'The jobs are done in TextEdit, Finder, Calculator and Safari, so --jobs needs a Mac.');
  }
  const { ok, home, checks, ...rest } = await examine(host, options);
  const note = (status: 'skipped' | 'failed', detail: string): JobFinding[] => {
    checks.push({ name: 'jobs', status, detail, ms: 0 });
    return [];
  };
  const jobs = ok
    ? await tryJobs(host, options).catch((error) => note('failed', messageOf(error)))
    : note('skipped', 'a check has failed');
  const masking = new Masking();
  return {
    ok: [...checks, ...jobs].every(({ status }) => status !== 'failed'),
    ...rest,
    home: masking.sentence(home),
    locale: Intl.DateTimeFormat().resolvedOptions().locale,
    checks: checks.map((check) => ({ ...check, detail: masking.sentence(check.detail) })),
    jobs,
  };
}
