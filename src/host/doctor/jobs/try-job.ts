/** One job, from opening its window to closing it. */
import { randomInt } from 'node:crypto';
import { messageOf } from '../../../core/errors.ts';
import type { EndEvent, Outcome, StepEvent } from '../../../core/run/events.ts';
import type { Host } from '../../host.ts';
import type { Finding } from '../finding.ts';
import { TREE_BUDGET } from '../reading.ts';
import { until } from '../until.ts';
import { type Aftermath, APPS, type Job } from './list.ts';
import { Masking } from './masking.ts';
import { type Made, make } from './material.ts';
import { type Open, OwnWindow } from './own-window.ts';
import { treeLines } from './tree-lines.ts';

export interface JobFinding extends Finding {
  /** The run's own verdict. */
  outcome?: Outcome;
  /** Whether it was found done from outside the run. Left out where that cannot be told. */
  met?: boolean;
  steps: Pick<StepEvent, 'text' | 'layer' | 'effect' | 'reason' | 'ms'>[];
  notices: string[];
  /** Of a job that failed. */
  tree?: string[];
}

export interface Circumstances {
  host: Host;
  open: Open;
  scratch: string;
  signal: AbortSignal;
  /** The user has taken the desktop back, or it is lost, so nothing more is to be sent. */
  giveUp(): void;
}

const RUN_WITHIN_MS = 180_000;
/** An app writes its file, and a browser sends its form, a moment after it is told to. */
const SHOWS_WITHIN_MS = 4000;

export const nameOf = ({ app, goal }: Job) => `${app}: ${goal}`;

async function runPlan(job: Job, window: number, finding: JobFinding, { host, signal, giveUp }: Circumstances) {
  let touched = false;
  const unsubscribe = host.desktop.subscribe(({ event }) => {
    touched ||= event === 'input';
  });
  const limit = AbortSignal.timeout(RUN_WITHIN_MS);
  try {
    const { goal, app, plan } = job;
    const run = await host.run(
      { goal, app, window, plan, mode: 'go', decider: 'embedded', once: true },
      (event) => {
        if (event.type === 'notice') finding.notices.push(event.text);
        if (event.type !== 'step') return;
        const { text, layer, effect, reason, ms } = event;
        finding.steps.push({ text, layer, effect, reason, ms });
      },
      { signal: AbortSignal.any([signal, limit]) },
    );
    const end = await run.ended;
    if (end.notReady || (touched && (end.outcome === 'needs-user' || end.outcome === 'aborted'))) giveUp();
    return limit.aborted ? { ...end, reason: `It took over ${RUN_WITHIN_MS / 1000} seconds.` } : end;
  } finally {
    unsubscribe();
  }
}

async function judge({ check }: Job, { outcome, reason }: EndEvent, after: Aftermath) {
  const done = outcome === 'done';
  const ended = `the run ended ${outcome}: ${reason}`;
  if (!check)
    return { status: done ? 'ok' : 'failed', detail: done ? "done, by the run's own checks" : ended } as const;
  const isMet = async () => (await check.find(after)) === check.expected;
  const met = await until('', isMet, SHOWS_WITHIN_MS).catch(() => false);
  if (met && done) return { met, status: 'ok', detail: 'done, and found so afterwards' } as const;
  if (met) return { met, status: 'warning', detail: `found done, though ${ended}` } as const;
  const found = `found '${await check.find(after)}', not '${check.expected}'`;
  return { met, status: 'failed', detail: `${found}, and ${ended}` } as const;
}

export async function tryJob(job: Job, circumstances: Circumstances): Promise<JobFinding> {
  const { host, open, scratch, signal } = circumstances;
  const call = host.desktop.call.bind(host.desktop);
  const finding: JobFinding = { name: nameOf(job), status: 'failed', detail: '', ms: 0, steps: [], notices: [] };
  const [appId, masking, title] = [APPS[job.app], new Masking(), `scratch-${randomInt(1e8, 1e9)}`];
  const own = new OwnWindow(host.desktop, appId, job.material ? title : '');
  const start = performance.now();
  let made: Made | undefined;
  try {
    made = job.material && (await make(job.material, title, scratch));
    await open(appId, made?.place);
    const { id: window } = await own.raise(signal);
    // Calculator starts with its last sum. The first Escape clears the entry, and the second the rest.
    if (!made) await own.press('Escape').then(() => own.press('Escape'));
    const nodes = async () => (await call('tree', { window, ...TREE_BUDGET })).nodes;
    const end = await runPlan(job, window, finding, circumstances);
    finding.ms = Math.round(performance.now() - start);
    const after = { path: made?.place ?? '', sent: made?.sent ?? [], answer: end.answer, nodes };
    Object.assign(finding, { outcome: end.outcome }, await judge(job, end, after));
    if (finding.status !== 'ok') {
      masking.saw((await call('windows', {})).windows.map((one) => one.title));
      const shown = await nodes();
      masking.saw(shown.flatMap(({ name, value = '' }) => [name, value]));
      finding.tree = treeLines(shown, masking);
    }
  } catch (error) {
    finding.detail = `${finding.detail} ${messageOf(error)}`.trim();
  }
  if (!signal.aborted)
    await own.close().catch((error) => finding.notices.push(`Its window was left open. ${messageOf(error)}`));
  made?.close();

  const masked = (text: string) => masking.sentence(text.replaceAll(scratch, 'scratch').replaceAll(title, 'scratch'));
  return {
    ...finding,
    detail: masked(finding.detail),
    notices: finding.notices.map(masked),
    steps: finding.steps.map((step) => ({
      ...step,
      text: masked(step.text),
      reason: step.reason && masked(step.reason),
    })),
  };
}
