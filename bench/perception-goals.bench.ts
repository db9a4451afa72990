/** What perception costs for each step of real goals, against reading the whole window anew at every step. */
import { Session } from '../e2e/perceive/session.ts';
import { createActor } from '../src/core/act/index.ts';
import type { Move } from '../src/core/act/move.ts';
import type { Perceiver } from '../src/core/perceive/perceiver.ts';
import type { Snapshot } from '../src/core/perceive/snapshot.ts';
import { systemClock } from '../src/host/clock.ts';
import type { Goal } from './eval/goal.ts';
import { loadGoals } from './eval/goals/load.ts';
import { resolveMoves } from './eval/labels.ts';
import { problemOf } from './eval/live.ts';
import { Stage } from './eval/stage/stage.ts';
import { fullWalk, median, ms, printTable, reaction, times, wholeWindowOcr } from './perception/rig.ts';

/** Pages, GTK, LibreOffice, and windows that are read from pixels. */
const GOALS = [
  ...['settings-three-clauses', 'shop-search', 'mail-reply', 'wizard', 'enquiry-form', 'kiosk-canvas'],
  ...['calculator-product', 'editor-replace', 'dialog-form', 'sheet-enter', 'terminal-command'],
];

const stage = await Stage.start();
const session = new Session(stage.desktop);
const { helper, progress } = session;

/** Time inside the perceiver, less the time that it sleeps while a program reacts. */
let spent = 0;
async function counted<T>(work: () => Promise<T>, sign = 1): Promise<T> {
  const start = performance.now();
  return work().finally(() => {
    spent += sign * (performance.now() - start);
  });
}
const inner = session.perceiverOn(helper, {
  now: systemClock.now,
  sleep: (...given) => counted(() => systemClock.sleep(...given), -1),
});
const perceiver: Perceiver = {
  attach: (...given) => counted(() => inner.attach(...given)),
  observe: (...given) => counted(() => inner.observe(...given)),
  recheck: (...given) => counted(() => inner.recheck(...given)),
  picture: (...given) => counted(() => inner.picture(...given)),
  expectChange() {
    const settled = inner.expectChange();
    return (...given) => counted(() => settled(...given));
  },
  stayOnTarget: () => inner.stayOnTarget(),
  standBy: () => inner.standBy(),
  detach: () => inner.detach(),
};
const actor = createActor({ desktop: helper, perceiver, clock: systemClock, settings: () => session.settings });

async function moveFor(step: string, view: Snapshot): Promise<{ move: Move; screen: Snapshot }> {
  const screen = resolveMoves(step, view).length > 0 ? view : await perceiver.observe({ reach: 'all' }, progress);
  const [move] = resolveMoves(step, screen);
  if (!move) throw new Error(`Nothing on the screen fits '${step}'.`);
  return { move, screen };
}

async function play(goal: Goal): Promise<{ app: string; steps: { ours: number; whole: number }[] }> {
  const trial = await stage.prepare(0, goal.setUp);
  await reaction();
  const { app, target } = await session.shows('the window', ({ items, loading }) => items.length > 0 && !loading);
  await session.perceiver.detach();
  const whole = (await fullWalk(session, target)).ms + (await wholeWindowOcr(helper, target));

  const context = { goal: trial.say, confirm: async () => true };
  const steps = [];
  spent = 0;
  await perceiver.attach({ goal: trial.say }, progress);
  let view = await perceiver.observe({}, progress);
  for (const step of trial.moves.filter((one) => !one.startsWith('?'))) {
    const { move, screen } = await moveFor(step, view);
    view = (await actor.act(move, screen, context, progress)).after;
    steps.push({ ours: spent, whole });
    spent = 0;
  }
  await perceiver.detach();
  const problem = await problemOf(trial);
  if (problem) throw new Error(`${goal.id} was not met. ${problem}`);
  return { app, steps };
}

function row(name: string, app: string, steps: { ours: number; whole: number }[]) {
  const [ours, whole] = [median(steps.map((step) => step.ours)), median(steps.map((step) => step.whole))];
  return [name, app, steps.length, ms(ours), ms(whole), times(whole / ours)];
}

try {
  const goals = await loadGoals('dev');
  const played = [];
  for (const id of GOALS) played.push({ id, ...(await play(goals.find((goal) => goal.id === id))) });
  const all = played.flatMap(({ steps }) => steps);
  printTable(
    'Perception for each step of a goal (target: 20×)',
    ['Goal', 'App', 'Steps', 'Median, ms', 'Full walk and whole-window OCR, ms', 'Speed'],
    [...played.map(({ id, app, steps }) => row(id, app, steps)), row('All', '', all)],
    "Each goal's labelled moves are made by the real actor, and its check has to pass. A step counts every look that it takes (the first read, the one before acting and those while settling) but not the waits between them; the baseline is one pyatspi walk and one OCR of the goal's first window.",
  );
} finally {
  await session.close();
  await stage.stop();
}
