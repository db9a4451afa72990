import { appendFileSync } from 'node:fs';
import type { ActContext, Confirmation } from '../../src/core/act/actor.ts';
import { createActor } from '../../src/core/act/index.ts';
import type { Effect, Move } from '../../src/core/act/move.ts';
import type { Verb } from '../../src/core/act/verb.ts';
import { describeSnapshot } from '../../src/core/perceive/describe.ts';
import { createPerceiver } from '../../src/core/perceive/index.ts';
import type { Item, Reach, Snapshot } from '../../src/core/perceive/snapshot.ts';
import { type Progress, progressOf } from '../../src/core/ports.ts';
import { Settings } from '../../src/core/settings.ts';
import { systemClock as clock } from '../../src/host/clock.ts';
import { createPixelReader } from '../../src/host/pixels/index.ts';
import { connectHelper, PrivateDesktop, tool, until } from '../harness/desktop.ts';

/** An item by `label`, by `role:label`, or by any test. */
export type Wanted = string | ((item: Item) => boolean | undefined);

export interface ActOptions extends Partial<Pick<Move, 'mode' | 'batch' | 'range'>> {
  reach?: Reach;
  progress?: Progress;
  /** Runs between looking and acting. */
  meanwhile?: () => Promise<unknown>;
}

function matches(wanted: Wanted, item: Item): boolean {
  if (typeof wanted !== 'string') return Boolean(wanted(item));
  return item.label === wanted || `${item.role}:${item.label}` === wanted;
}

/** The real actor, perceiver and helper on a private desktop, with a scripted user to answer confirmations. */
export async function startRig() {
  const desktop = await PrivateDesktop.start();
  const helper = connectHelper(desktop);
  const settings = Settings.parse({});
  const pixels = createPixelReader(helper);
  const own = () => ({ pids: [], callerPids: [] });
  const perceiver = createPerceiver({ desktop: helper, clock, pixels, settings: () => settings, own });
  const actor = createActor({ desktop: helper, perceiver, clock, settings: () => settings });
  let context: ActContext;

  const rig = {
    desktop,
    settings,
    /** What the user was asked in this run. */
    asked: [] as Confirmation[],
    /** The screen after the last move. */
    after: null as unknown as Snapshot,

    newRun(answer: boolean | (() => Promise<boolean>) = false, goal: string | null = 'a goal') {
      rig.asked = [];
      context = {
        goal,
        async confirm(confirmation) {
          rig.asked.push(confirmation);
          return typeof answer === 'boolean' ? answer : answer();
        },
      };
    },

    attach: (window: number) => perceiver.attach({ window }, progressOf()),
    detach: () => perceiver.detach(),
    observe: (reach: Reach = 'view', progress = progressOf()) => perceiver.observe({ reach }, progress),

    async find(wanted: Wanted, reach?: Reach): Promise<{ item: Item; snapshot: Snapshot }> {
      let snapshot: Snapshot | undefined;
      const look = async () => {
        snapshot = await rig.observe(reach);
        const item = snapshot.items.find((candidate) => matches(wanted, candidate));
        return item && { item, snapshot };
      };
      return until(String(wanted), look, 30_000).catch((error) => {
        throw new Error(`${error.message}\n${snapshot && describeSnapshot(snapshot)}`);
      });
    },

    async act(
      verb: Verb,
      wanted: Wanted | null,
      value: string | null = null,
      options: ActOptions = {},
    ): Promise<Effect> {
      const { reach, progress = progressOf(), meanwhile, ...rest } = options;
      const { item, snapshot } = wanted
        ? await rig.find(wanted, reach)
        : { item: null, snapshot: await rig.observe(reach, progress) };
      await meanwhile?.();
      const acted = await actor.act({ verb, item, value, ...rest }, snapshot, context, progress);
      rig.after = acted.after;
      if (process.env.TRACE)
        appendFileSync(
          process.env.TRACE,
          `\n## ${verb} ${wanted} ${value} ${JSON.stringify(acted.effect)} ${JSON.stringify(acted.ms, (_, v) => (typeof v === 'number' ? Math.round(v) : v))}\n${describeSnapshot(acted.after)}\n`,
        );
      return acted.effect;
    },

    pointer: async () => (await tool(desktop, 'xdotool', 'getmouselocation')).replace(/ screen.*/, ''),

    async stop() {
      await perceiver.detach();
      await pixels.close();
      await helper.close();
      await desktop.stop();
    },
  };
  rig.newRun();
  return rig;
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
