import { z } from 'zod';
import { Fault } from '../../core/errors.ts';
import { isSameGoal, WrongPlan } from '../../core/planners/correction/wrong.ts';
import { open } from './opened.ts';
import { writePrivate } from './private-files.ts';

const Stored = z.object({ format: z.literal(2), wrong: z.array(WrongPlan) });
/** Past this the oldest go. */
const MOST = 500;

/** The plans that the user has called wrong. */
export class WrongPlans {
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
  }

  async for(goal: string): Promise<{ wrong: WrongPlan[]; problems: string[] }> {
    const { value, fault } = await open(this.#path, Stored);
    return { wrong: value?.wrong.filter((one) => isSameGoal(one.goal, goal)) ?? [], problems: fault ? [fault] : [] };
  }

  add(plan: WrongPlan): Promise<void> {
    return this.#change((all) => [...all, plan].slice(-MOST));
  }

  /** The user has shown how this goal is done, which may be by that very plan. */
  clear(goal: string): Promise<void> {
    return this.#change((all) => all.filter((one) => !isSameGoal(one.goal, goal)));
  }

  async #change(change: (all: WrongPlan[]) => WrongPlan[]): Promise<void> {
    const { value, fault } = await open(this.#path, Stored);
    const wrong = change(value?.wrong ?? []);
    if (wrong.length === 0 && !value) return;
    if (fault) throw new Fault('usage', fault);
    await writePrivate(this.#path, `${JSON.stringify({ format: 2, wrong }, null, 2)}\n`);
  }
}
