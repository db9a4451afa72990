/** A whole step, and a decision alone, against the least that a click can take. */
import type { Site } from '../../e2e/harness/pages.ts';
import { find, type Session } from '../../e2e/perceive/session.ts';
import { shareWithin } from '../../native/geometry.ts';
import { createActor } from '../../src/core/act/index.ts';
import { DEFAULT_ITEM_LIMIT, pruneSnapshot } from '../../src/core/perceive/prune.ts';
import type { Snapshot } from '../../src/core/perceive/snapshot.ts';
import type { Situation } from '../../src/core/planners/decision.ts';
import { createEmbeddedPlanner, createFollower } from '../../src/core/run/planning.ts';
import { systemClock as clock } from '../../src/host/clock.ts';
import { LocalEncoder } from '../../src/host/encoder.ts';
import { loadLabelled } from '../eval/corpus/load.ts';
import { orders } from './programs.ts';
import { median, medianOf, ms, printTable, reaction, timed, times } from './rig.ts';

const ROUNDS = 9;
const GOALS = 30;
const GOAL = 'press Mark seen';

const situation = (goal: string, snapshot: Snapshot) => ({
  goal,
  snapshot,
  guidance: [],
  history: [],
  platform: 'linux' as const,
  now: Date.now(),
  locale: 'en-US',
  timeZone: 'UTC',
});

/** From an XTEST click until X reports that the counter was drawn again. */
async function bareClick(session: Session, screen: Snapshot): Promise<number> {
  const counter = screen.items.find(({ label }) => label.startsWith('Seen ')).bounds;
  await reaction();
  let unsubscribe: () => void;
  const painted = new Promise<void>((resolve) => {
    unsubscribe = session.helper.subscribe((event) => {
      if (event.event === 'damage' && event.rects.some((rect) => shareWithin(counter, rect) > 0)) resolve();
    });
  });
  return timed(() => Promise.all([session.click(find(screen, 'Mark seen')), painted])).finally(unsubscribe);
}

/** The corpus's goals, each on its own recorded screen, filled up to the limit with the items of the others. */
function crowdedSituations() {
  const examples = loadLabelled();
  const screens = [...new Set(examples.map(({ view }) => view))];
  const others = [...new Map(screens.flatMap(({ items }) => items).map((item) => [item.id, item])).values()].filter(
    ({ actions, chrome, dialog }) => actions.length > 0 && !chrome && dialog === undefined,
  );
  return Array.from({ length: GOALS }, (_, n) => {
    const { goal, view } = examples[Math.floor((n * examples.length) / GOALS)];
    const own = pruneSnapshot(view, { query: goal }).items;
    const room = DEFAULT_ITEM_LIMIT - own.filter(({ actions }) => actions.length > 0).length;
    const added = others.filter(({ id }) => own.every((item) => item.id !== id)).slice(0, room);
    return situation(goal, { ...view, items: [...own, ...added] });
  });
}

export async function wholeStep(session: Session, site: Site): Promise<void> {
  const { helper: desktop, perceiver, progress } = session;
  const encoder = new LocalEncoder(process.env);
  const follower = createFollower({ embedded: createEmbeddedPlanner({ encoder }), floor: session.settings.floor });
  /** With no course behind it, so that each decision pays for its plan too. */
  const decide = (given: Situation) => follower.decide(given, undefined, progress);
  const actor = createActor({ desktop, perceiver, clock, settings: () => session.settings });
  const context = { goal: GOAL, confirm: async () => false };
  const program = orders('Chromium', '/orders');
  const opened = await program.open(session, site);
  try {
    const first = await session.lookAt(opened.window, program.ready);
    await decide(situation(GOAL, first));
    const bare = await medianOf(ROUNDS, () => bareClick(session, first));

    // What changes again and again with no move to cause it is taken for a clock, so the bare clicks are forgotten.
    await session.lookAt(opened.window, `Seen ${ROUNDS}`);
    const steps: Record<string, number>[] = [];
    while (steps.length < ROUNDS) {
      await reaction();
      const screen = await session.observe();
      const start = performance.now();
      const [{ choice }] = (await decide(situation(GOAL, screen))).options;
      if (choice.kind !== 'move') throw new Error(`The decider chose '${choice.kind}' and not the button.`);
      const decided = performance.now() - start;
      const acted = await actor.act(choice.move, screen, context, progress);
      steps.push({ ...acted.ms, decide: decided, total: performance.now() - start });
      if (!program.shows(acted.after, ROUNDS + steps.length)) throw new Error('A step ended before its effect showed.');
    }
    await perceiver.detach();

    const decisions: number[] = [];
    for (const given of crowdedSituations()) {
      await decide(given);
      // A step's snapshot is a new object, of which nothing is remembered but its labels' vectors.
      const again = structuredClone(given);
      decisions.push(await timed(() => decide(again)));
    }

    const part = (name: string) => median(steps.map((step) => step[name]));
    const row = (name: string, time: number, target = '') => [name, ms(time), times(time / bare), target];
    printTable(
      'A step and a decision against a bare click in Chromium',
      ['Measure', 'Median, ms', 'Times the bare click', 'Target'],
      [
        row('A bare XTEST click until the repaint', bare),
        row('A whole step', part('total'), 'within 8×'),
        ...['perceive', 'decide', 'act', 'settle'].map((name) => row(`Of the step: ${name}`, part(name))),
        row(`A decision over ${DEFAULT_ITEM_LIMIT} options, labels cached`, median(decisions), 'under 1×'),
      ],
      `On a 2,000-node page, a step decides, reads the button again, guards, presses, settles and takes the snapshot that shows the effect: the median of ${ROUNDS}. The decisions are ${GOALS} goals of the corpus, each on its recorded screen filled up with other screens' controls.`,
    );
  } finally {
    await Promise.all([encoder.close(), opened.close()]);
  }
}
