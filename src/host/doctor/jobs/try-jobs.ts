/** Real jobs in Apple's own apps, on files and pages that are made for them. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isIgnoredApp } from '../../../core/perceive/ignored-apps.ts';
import { createHost, type Host, type HostOptions } from '../../host.ts';
import { takeRunLock } from '../../run-lock.ts';
import { APPS, JOBS, type Job } from './list.ts';
import { type Open, openOnMac } from './own-window.ts';
import { type JobFinding, nameOf, tryJob } from './try-job.ts';

export interface JobOptions extends Pick<HostOptions, 'startHelper'> {
  signal: AbortSignal;
  /** Told as each job starts. */
  notice?(text: string): void;
  open?: Open;
  list?: Job[];
}

async function reasonToSkip({ app, material }: Job, user: Host): Promise<string | null> {
  const appId = APPS[app];
  if (isIgnoredApp({ app, appId }, user.settings.value)) return `${app} is an ignored app`;
  const inUse = !material && (await user.desktop.call('apps', {})).apps.some((one) => one.appId === appId);
  return inUse ? `${app} is open, and what it shows is yours: quit it to have this tried` : null;
}

/** They have a home of their own, so that the user's history, routines and last run to undo stay as they are. */
export async function tryJobs(user: Host, options: JobOptions): Promise<JobFinding[]> {
  const { open = openOnMac, list = JOBS, startHelper, notice } = options;
  const givenUp = new AbortController();
  const signal = AbortSignal.any([options.signal, givenUp.signal]);
  const scratch = await mkdtemp(join(tmpdir(), 'farthing-doctor-'));
  const env = { ...user.env, FARTHING_HOME: join(scratch, 'home') };
  const host = createHost({ env, startHelper, platform: 'darwin' });
  const findings: JobFinding[] = [];
  let unlock: (() => Promise<void>) | undefined;
  try {
    unlock = await takeRunLock(user.env);
    notice?.('Leave the keyboard and the pointer alone until the jobs are over: using either stops them.');
    for (const job of list) {
      const name = nameOf(job);
      const detail = signal.aborted ? 'the jobs were stopped before it' : await reasonToSkip(job, user);
      if (detail) findings.push({ name, status: 'skipped', detail, ms: 0, steps: [], notices: [] });
      else {
        notice?.(`${name}…`);
        findings.push(await tryJob(job, { host, open, scratch, signal, giveUp: () => givenUp.abort() }));
      }
    }
    return findings;
  } finally {
    await host.close();
    await unlock?.();
    await rm(scratch, { recursive: true, force: true });
  }
}
