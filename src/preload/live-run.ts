import type { Step } from '../core/plan/schema.ts';
import type { EndEvent, Prompt, RunEvent, RunRequest, StepEvent } from '../core/run/events.ts';
import type { RunRow } from './records.ts';

export type Mode = RunRequest['mode'];

/** A step of the plan, with the moves that were made for it. It has no step while a way is only looked for. */
export interface StepRow {
  id: number;
  step: Step | null;
  moves: StepEvent[];
  state: 'passed' | 'now' | 'missed';
}

/** A run as it is shown. The main process and the panel fold the same events into it. */
export interface LiveRun {
  goal: string;
  app: string | null;
  mode: Mode;
  /** Started by the command line or by an agent, rather than in the panel. */
  remote: boolean;
  floor: number;
  /** The plan's steps that have passed or been begun, oldest first. */
  rows: StepRow[];
  /** Those that have not passed, and how many have. */
  ahead: Step[];
  passed: number;
  notices: string[];
  /** The move being made. */
  aim: { text: string; confidence: number } | null;
  prompt: { id: number; prompt: Prompt } | null;
  /** Why the run is paused. */
  paused: string | null;
  totals: { steps: number; ms: number; usd: number };
  end: EndEvent | null;
  /** What the user has said of it since. */
  verdict: 'worked' | 'wrong' | null;
}

/** A long run would otherwise slow the panel with each step. The history keeps them all. */
export const MOST_ROWS = 200;
const MOST_MOVES = 30;

export function newRun(given: Pick<LiveRun, 'goal' | 'mode' | 'remote' | 'floor'>): LiveRun {
  const [list, totals] = [
    { rows: [], ahead: [], passed: 0, notices: [] },
    { steps: 0, ms: 0, usd: 0 },
  ];
  return { ...given, ...list, app: null, aim: null, prompt: null, paused: null, totals, end: null, verdict: null };
}

/** The rows that are over, and the one that is being worked on. */
function split({ rows }: LiveRun): [StepRow[], StepRow | undefined] {
  return rows.at(-1)?.state === 'now' ? [rows.slice(0, -1), rows.at(-1)] : [rows, undefined];
}

function withRows(run: LiveRun, over: StepRow[], more: Omit<StepRow, 'id'>[]): LiveRun {
  const first = (over.at(-1)?.id ?? 0) + 1;
  return { ...run, rows: [...over, ...more.map((row, at) => ({ ...row, id: first + at }))].slice(-MOST_ROWS) };
}

function listed(run: LiveRun, { steps, at }: Extract<RunEvent, { type: 'checklist' }>): LiveRun {
  const [over, open] = split(run);
  const next = { ...run, ahead: steps.slice(at), passed: at };
  const passed = steps.slice(Math.min(run.passed, at), at);
  if (passed.length > 0 || !open)
    return withRows(
      next,
      over,
      passed.map((step, index) => ({ step, moves: (index === 0 && open?.moves) || [], state: 'passed' })),
    );
  const step = steps[at] ?? null;
  const isGivenUp = JSON.stringify(step) !== JSON.stringify(open.step) && open.moves.some(({ note }) => !note);
  return withRows(next, over, [
    isGivenUp ? { ...open, state: at < run.passed ? 'passed' : 'missed' } : { ...open, step },
  ]);
}

export function foldRun(run: LiveRun, event: RunEvent): LiveRun {
  switch (event.type) {
    case 'start':
      return { ...run, goal: event.goal, app: event.app, floor: event.floor };
    case 'plan':
      return run;
    case 'checklist':
      return listed(run, event);
    case 'aim':
      return { ...run, aim: { text: event.text, confidence: event.confidence } };
    case 'step': {
      const { steps, ms, usd } = run.totals;
      const totals = { steps: steps + 1, ms: ms + event.ms.total, usd: usd + event.usd };
      const [over, open] = split(run);
      const moves = [...(open?.moves ?? []), event].slice(-MOST_MOVES);
      return withRows({ ...run, aim: null, totals }, over, [{ step: run.ahead[0] ?? null, moves, state: 'now' }]);
    }
    case 'notice':
      return { ...run, notices: [...run.notices, event.text].slice(-MOST_MOVES) };
    case 'prompt':
      return { ...run, prompt: { id: event.id, prompt: event.prompt } };
    case 'answered':
      return run.prompt?.id === event.id ? { ...run, prompt: null } : run;
    case 'paused':
      return { ...run, paused: event.reason };
    case 'resumed':
      return { ...run, paused: null };
    case 'end': {
      const [over, open] = split(run);
      const ended = {
        ...run,
        aim: null,
        prompt: null,
        paused: null,
        totals: { ...run.totals, usd: event.usd },
        end: event,
      };
      if (!open || event.outcome === 'preview') return ended;
      return withRows({ ...ended, ahead: run.ahead.slice(1) }, over, [{ ...open, state: 'missed' }]);
    }
  }
}

export type Status = 'idle' | 'working' | 'needs-you' | 'failed';

export function statusOf(run: LiveRun | null): Status {
  if (!run) return 'idle';
  if (!run.end) return run.prompt || run.paused !== null ? 'needs-you' : 'working';
  if (run.verdict) return 'idle';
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
