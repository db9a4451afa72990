import type { EndEvent, Prompt, RunEvent, RunRequest, StepEvent } from '../core/run/events.ts';
import type { RunRow } from './records.ts';

export type Mode = RunRequest['mode'];

/** A run as it is shown. The main process and the panel fold the same events into it. */
export interface LiveRun {
  goal: string;
  app: string | null;
  mode: Mode;
  /** Started by the command line or by an agent, rather than in the panel. */
  remote: boolean;
  floor: number;
  /** Steps and notices, oldest first. */
  entries: (StepEvent | { type: 'notice'; text: string })[];
  /** The plan in force, in words. */
  plan: string | null;
  /** The move being made. */
  aim: { text: string; confidence: number } | null;
  prompt: { id: number; prompt: Prompt } | null;
  /** Why the run is paused. */
  paused: string | null;
  totals: { steps: number; ms: number; usd: number };
  end: EndEvent | null;
}

/** A long run would otherwise slow the panel with each step. The history keeps them all. */
export const MAX_ENTRIES = 200;

export function newRun(given: Pick<LiveRun, 'goal' | 'mode' | 'remote' | 'floor'>): LiveRun {
  const totals = { steps: 0, ms: 0, usd: 0 };
  return { ...given, app: null, entries: [], plan: null, aim: null, prompt: null, paused: null, totals, end: null };
}

export function foldRun(run: LiveRun, event: RunEvent): LiveRun {
  const adding = (entry: LiveRun['entries'][number]) => [...run.entries, entry].slice(-MAX_ENTRIES);
  switch (event.type) {
    case 'start':
      return { ...run, goal: event.goal, app: event.app, floor: event.floor };
    case 'plan':
      return { ...run, plan: event.text };
    case 'checklist':
      return run;
    case 'aim':
      return { ...run, aim: { text: event.text, confidence: event.confidence } };
    case 'step': {
      const { steps, ms, usd } = run.totals;
      const totals = { steps: steps + 1, ms: ms + event.ms.total, usd: usd + event.usd };
      return { ...run, aim: null, entries: adding(event), totals };
    }
    case 'notice':
      return { ...run, entries: adding(event) };
    case 'prompt':
      return { ...run, prompt: { id: event.id, prompt: event.prompt } };
    case 'answered':
      return run.prompt?.id === event.id ? { ...run, prompt: null } : run;
    case 'paused':
      return { ...run, paused: event.reason };
    case 'resumed':
      return { ...run, paused: null };
    case 'end':
      return { ...run, aim: null, prompt: null, paused: null, totals: { ...run.totals, usd: event.usd }, end: event };
  }
}

export type Status = 'idle' | 'working' | 'needs-you' | 'failed';

export function statusOf(run: LiveRun | null): Status {
  if (!run) return 'idle';
  if (!run.end) return run.prompt || run.paused !== null ? 'needs-you' : 'working';
  if (run.end.outcome === 'needs-user' || run.end.outcome === 'unverified') return 'needs-you';
  return ['done', 'preview', 'aborted'].includes(run.end.outcome) ? 'idle' : 'failed';
}

export const OUTCOME_TITLES: Record<RunRow['outcome'], string> = {
  unfinished: 'Unfinished',
  damaged: 'Damaged',
  done: 'Done',
  unverified: 'Not verified',
  preview: 'Preview only',
  none: 'Nothing here helps',
  'low-confidence': 'Not sure enough',
  stalled: 'No progress',
  'step-limit': 'Step limit reached',
  'needs-user': 'Needs you',
  aborted: 'Stopped',
  error: 'Could not go on',
};
