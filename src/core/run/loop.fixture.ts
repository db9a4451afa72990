import type { WindowInfo } from '../../../native/protocol.ts';
import { findKeys } from '../../host/key-rules.ts';
import type { Move } from '../act/move.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { Choice, Decision, Situation } from '../planners/decision.ts';
import type { DesktopEvent } from '../ports.ts';
import { Secrets } from '../secrets/secrets.ts';
import { Settings } from '../settings.ts';
import type { Command, Run, RunEvent, RunRequest } from './events.ts';
import { type Entry, type RunHeader, turnsOf } from './record.ts';
import { maskRequest } from './request.ts';
import { type RunParts, startRun } from './start-run.ts';

const bounds = { x: 0, y: 0, width: 100, height: 100 };
const WINDOW = { id: 1, pid: 7, app: 'Notes', appId: 'notes', title: 'Note', bounds, scale: 1, kind: 'normal' };
const TARGET = { ...WINDOW, owner: null, modal: false, focused: true, minimized: false } as WindowInfo;

export function button(label: string, states: Item['states'] = []): Item {
  return {
    id: label,
    role: 'button',
    label,
    value: null,
    states,
    where: 'top',
    source: 'ax',
    actions: ['press'],
    bounds,
  };
}

export function press(label: string, clause?: number): Choice {
  const serves = clause === undefined ? undefined : { clause, as: 'goal' as const };
  return { kind: 'move', move: { verb: 'press', item: button(label), value: null }, serves };
}

export const DONE: Choice = { kind: 'done', answer: null };

export function decided(choice: Choice, confidence = 0.9, ...others: Choice[]): Decision {
  const rest = others.map((other) => ({ choice: other, p: (1 - confidence) / others.length }));
  const options: Decision['options'] = [{ choice, p: confidence }, ...rest];
  return { options, confidence, confidenceKind: 'calibrated', decidedBy: 'embedded', reason: 'Because.', calls: [] };
}

export interface Scene {
  decide(situation: Situation): Decision | Promise<Decision>;
  /** The window's title after a move, which is all that a screen is here. */
  react?(move: Move, title: string): string;
  items?(): Item[];
  /** Moves on items with this label need a confirmation. */
  dangerous?: string;
  request?: Partial<RunRequest>;
  onEvent?(event: RunEvent, user: { send(command: Command): void; raise(event: DesktopEvent): void }): void;
}

/** Runs the real loop over a pretended screen, on a clock that each move advances by a second. */
export async function play(scene: Scene) {
  let title = 'start';
  let time = 0;
  let header: RunHeader;
  const made: string[] = [];
  const entries: Entry[] = [];
  const events: RunEvent[] = [];
  const listeners = new Set<(event: DesktopEvent) => void>();
  const look = (reach: Snapshot['reach'] = 'view'): Snapshot => ({
    ...{ app: 'Notes', window: title, url: null, target: TARGET, others: [], reach, items: scene.items?.() ?? [] },
    ...{ omitted: 0, loading: false, ocr: { seconds: 0, fraction: 0, rects: 0 }, ocrRegions: [] },
  });
  const secrets = new Secrets(findKeys);
  const parts = {
    secrets,
    desktop: {
      platform: 'linux',
      call: async () => ({ windows: [TARGET] }),
      subscribe: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
    },
    perceiver: { attach: async () => TARGET, observe: async ({ reach }) => look(reach), picture: async () => null },
    actor: {
      async act(move, _before, context, progress) {
        const ms = { act: 0, settle: 1000, perceive: 0 };
        if (move.item && move.item.label === scene.dangerous) {
          const yes = await context.confirm({ move, reason: 'It deletes.', covers: [] });
          const effect = { effect: 'refused', refusal: 'unconfirmed', changes: [] };
          if (!yes) return { effect, layer: 'ax', after: look(), ms };
        }
        await progress.checkpoint();
        time += 1000;
        made.push(move.item?.label ?? move.verb);
        const before = title;
        title = scene.react ? scene.react(move, title) : `after ${made.length}`;
        return {
          effect: { effect: title === before ? 'unchanged' : 'changed', changes: [] },
          layer: 'ax',
          after: look(),
          ms,
        };
      },
    },
    decider: { fingerprint: 'test', decide: async (situation) => scene.decide(situation) },
    clock: { now: () => time, sleep: () => new Promise((resolve) => setTimeout(resolve)) },
    screenKey: (snapshot) => snapshot.window,
    settings: Settings.parse({}),
    locale: 'en',
    timeZone: 'UTC',
    isOurs: () => false,
    async record(first) {
      header = first;
      const finish = async (end) => Object.assign(header, { end });
      return { folder: 'run', append: async (entry) => entries.push(entry), keepPicture: () => null, finish };
    },
    release: async () => {},
  } as unknown as RunParts;
  const user = {
    send: (command: Command) => run.send(command),
    raise: (event: DesktopEvent) => [...listeners].map((listener) => listener(event)),
  };
  const request = maskRequest({ goal: 'a goal', mode: 'go', ...scene.request }, secrets);
  const run: Run = await startRun(parts, request, (event) => {
    events.push(event);
    scene.onEvent?.(event, user);
  });
  const end = await run.ended;
  return { end, made, events, parts, record: { folder: 'run', header, turns: turnsOf(entries) } };
}
