import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BASKET, item } from '../../bench/eval/screen.fixture.ts';
import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';
import type { Plan } from '../../src/core/plan/schema.ts';
import type { PastStep, Situation } from '../../src/core/planners/decision.ts';
import { progressOf } from '../../src/core/ports.ts';
import type { Decided } from '../../src/core/run/decider.ts';
import { createEmbeddedPlanner, createFollower } from '../../src/core/run/planning.ts';
import { playOut, type Reactions } from '../../src/core/run/play.fixture.ts';
import { type DeciderName, Settings } from '../../src/core/settings.ts';
import { Models } from '../../src/host/models/models.ts';

export { item };
export const HOMES = mkdtempSync(join(tmpdir(), 'farthing-ladder-'));

export const field = (label: string, role: Item['role'] = 'textfield') =>
  item(label, role, label, { actions: ['type'], value: '', states: ['editable'] });
export const buttons = (...labels: string[]) => labels.map((label) => item(label, 'button', label));
const target = { id: 1, app: 'Notes', title: 'Page', kind: 'normal', bounds: { x: 0, y: 0, width: 800, height: 600 } };
export const screen = (items: Item[]) => ({ ...BASKET, app: 'Notes', window: 'Page', target, items }) as Snapshot;

export function situation(goal: string, items: Item[], history: PastStep[] = []): Situation {
  return {
    goal,
    guidance: [],
    snapshot: screen(items),
    history,
    platform: 'linux',
    now: 0,
    locale: 'en',
    timeZone: 'UTC',
  };
}

/** The step that a decision would become. */
export function made(decision: Decided, before: Item[], after = before): PastStep {
  const effect = after === before ? ('unchanged' as const) : ('changed' as const);
  const choice = decision.options[0].choice as PastStep['choice'];
  return { before: screen(before), after: screen(after), choice, decision, effect: { effect, changes: [] } };
}

/** The real ladder, clients and embedded planner of one run, with screens made by hand and no desktop. */
export async function ladderWith(
  env: NodeJS.ProcessEnv,
  settings: object = {},
  name: DeciderName = 'auto',
  given?: Plan,
) {
  const models = new Models(mkdtempSync(join(HOMES, 'home-')), env, () => Settings.parse(settings));
  const { rungs, meter } = await models.forRun(name);
  const remote = rungs ? { rungs, open: meter.open, sight: async () => null } : undefined;
  const follower = createFollower({ embedded: createEmbeddedPlanner({ encoder: null }), floor: 0.4, remote, given });
  const notices: string[] = [];
  const stop = new AbortController();
  const progress = progressOf(stop.signal, (text) => notices.push(text));
  /** Goes on from the course that the last step left. */
  async function decide(now: Situation) {
    const last = now.history.at(-1)?.decision as Decided | undefined;
    const decision = await follower.decide(now, last?.course, progress);
    // biome-ignore lint/suspicious/noExplicitAny: each test knows which kind of choice it expects
    return Object.assign(decision, { choice: decision.options[0].choice as any });
  }
  /** A whole run on a pretended program. */
  const play = (job: string | Plan, start: Snapshot, reactions?: Reactions, more?: Parameters<typeof playOut>[3]) =>
    playOut(job, start, reactions, { remote, ...more });
  return { decide, play, models, meter, notices, stop };
}
