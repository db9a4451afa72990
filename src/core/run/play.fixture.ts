import { difference } from '../act/effect/diff.ts';
import type { Effect, Move } from '../act/move.ts';
import { itemOf, type Setting, screenOf } from '../act/screen.fixture.ts';
import { FactFinder } from '../perceive/facts/index.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { Plan } from '../plan/schema.ts';
import type { PastStep, Situation } from '../planners/decision.ts';
import type { LadderParts } from '../planners/ladder.ts';
import { progressOf } from '../ports.ts';
import type { Decided } from './decider.ts';
import type { PlanEvent } from './events.ts';
import { createEmbeddedPlanner, createFollower } from './planning.ts';
import { checkPlan } from './request.ts';

export const NOW = Date.UTC(2031, 2, 10, 12);
const ACTIONS: Record<string, Item['actions']> = {
  text: [],
  heading: [],
  cell: [],
  checkbox: ['press', 'set'],
  switch: ['press', 'set'],
  combobox: ['select'],
  slider: ['set'],
  spinbutton: ['set', 'type'],
  date: ['set'],
};

/** As `itemOf` reads them; a dropdown's choices follow its value, as in `combobox:Size=S|S|M|L`. */
function itemsOf(written: (string | Item[])[]): Item[] {
  return written
    .flatMap((entry) => {
      if (typeof entry !== 'string') return entry;
      const item = itemOf(entry);
      const [value, ...options] = item.role === 'combobox' ? (item.value ?? '').split('|') : [item.value];
      const toggles = /^(?:checkbox|switch|radio)$/.test(item.role) && !item.states.includes('checked');
      return {
        ...item,
        id: `${item.id} ${item.groups ?? ''}${item.dialog ?? ''}`,
        value,
        options: options.length > 0 ? options : undefined,
        states: toggles ? [...item.states, 'unchecked'] : item.states,
        range: item.role === 'slider' ? { min: 0, max: 100, step: 1 } : undefined,
        actions: ACTIONS[item.role] ?? item.actions,
      } as Item;
    })
    .map((item, i) => ({ ...item, bounds: { ...item.bounds, y: 20 + 30 * i } }));
}

/** Rows of cells, each with the same controls. */
export function table(columns: string[], rows: string[][], controls: string[] = []): Item[] {
  const heads = itemsOf(columns.map((name) => `columnheader:${name}`));
  const body = rows.flatMap((cells, index) => {
    const row = { list: columns.join(), index, count: rows.length, text: cells.join(' | ') };
    return itemsOf([...cells.map((text) => `cell:${text}`), ...controls]).map((item, i) => ({
      ...item,
      id: `${item.id} ${cells[0]} ${i}`,
      row,
      column: columns[i],
    }));
  });
  return [...heads, ...body];
}

export function page(items: (string | Item[])[], setting?: Setting): Snapshot {
  const frame = setting ? [] : ['button:Reload [chrome]'];
  const url = setting ? null : 'https://example.test/';
  const all = itemsOf([...frame, ...items]);
  new FactFinder('en-US').attach(all, NOW);
  return { ...screenOf([], setting ?? { app: 'Browser' }), url, reach: 'all', items: all };
}

export function situationOn(snapshot: Snapshot, goal: string, history: PastStep[] = []): Situation {
  return { goal, guidance: [], snapshot, history, platform: 'linux', now: NOW, locale: 'en-US', timeZone: 'UTC' };
}

/** `press Remove @ Lamp`, `type City = Porto`. */
export function noted({ verb, item, value }: Move): string {
  const row = item?.row ? ` @ ${item.row.text.split(' | ')[0]}` : '';
  return `${verb}${item ? ` ${item.label}${row}` : ''}${value === null ? '' : ` = ${value}`}`;
}

/** What a pretended program does at a move. */
export type Reaction = Snapshot | ((screen: Snapshot, move: Move) => Snapshot);
/** By the move as `noted` gives it, or by that without its row or value. A press that is not listed does nothing. */
export type Reactions = Record<string, Reaction>;

const withItem = (screen: Snapshot, { id }: Item, change: Partial<Item>) => ({
  ...screen,
  items: screen.items.map((one) => (one.id === id ? { ...one, ...change } : one)),
});

export const showing =
  (...items: string[]) =>
  (screen: Snapshot): Snapshot => ({ ...screen, items: [...screen.items, ...itemsOf(items)] });

export const removingRow = (screen: Snapshot, { item }: Move): Snapshot => {
  const left = screen.items.filter(({ row }) => row?.text !== item.row.text);
  return {
    ...screen,
    items: left.map((one) => (one.row ? { ...one, row: { ...one.row, count: one.row.count - 1 } } : one)),
  };
};

/** Fields and toggles take their values by themselves, as a toolkit's do. */
function taking(screen: Snapshot, { verb, item, value, mode }: Move): Snapshot | undefined {
  if (item && /^(?:checkbox|switch|radio)$/.test(item.role) && /^(?:press|set)$/.test(verb)) {
    const on = verb === 'set' ? value === 'on' : !item.states.includes('checked');
    return withItem(screen, item, { states: [on ? 'checked' : 'unchecked'] });
  }
  if (!item || value === null || !/^(?:set|type|select)$/.test(verb)) return undefined;
  return withItem(screen, item, { value: mode && mode !== 'replace' ? item.value + value : value });
}

export interface Played {
  /** The moves, waits apart, and then the end. */
  log: string[];
  last: Decided;
  plans: PlanEvent[];
  history: PastStep[];
}

/** Has the real planners, executor and verifier work a pretended program, whose changes the real effect reader tells. */
export async function playOut(
  job: string | Plan,
  start: Snapshot,
  reactions: Reactions = {},
  {
    goal = typeof job === 'string' ? job : 'the job',
    replies = [],
    ...parts
  }: Partial<LadderParts> & { goal?: string; replies?: string[] } = {},
): Promise<Played> {
  const given = typeof job === 'string' ? undefined : checkPlan(job);
  const decider = createFollower({ embedded: createEmbeddedPlanner({ encoder: null }), floor: 0.4, given, ...parts });
  const [history, log, plans, guidance] = [[], [], [], []];
  let last: Decided | undefined;
  for (let before = start; history.length < 300; ) {
    const situation = {
      ...situationOn(before, goal, [...history]),
      guidance: [...guidance],
      now: NOW + 3000 * history.length,
    };
    last = await decider.decide(situation, last?.course, progressOf());
    plans.push(...(last.plans ?? []));
    const { choice } = last.options[0];
    const end = (text: string) => ({ log: [...log, text], last, plans, history });
    if (choice.kind === 'ask' && replies[guidance.length]) {
      guidance.push({ afterSteps: history.length, question: choice.question, text: replies[guidance.length] });
      continue;
    }
    if (choice.kind === 'done' && choice.answer) return end(`answer ${choice.answer}`);
    if (choice.kind !== 'move') return end(last.miss?.kind ?? choice.kind);
    if (last.askUser || last.confidence < 0.4) return end('unsure');
    const { move } = choice;
    const text = noted(move);
    const reaction = reactions[text] ?? reactions[text.replace(/ [@=] .*/, '')];
    const taken = reaction ? undefined : taking(before, move);
    const after = taken ?? (typeof reaction === 'function' ? reaction(before, move) : reaction) ?? before;
    const { changes } = difference(before, after);
    const effect: Effect = {
      effect: changes.length > 0 ? 'changed' : 'unchanged',
      changes,
      ...(taken && { verified: true }),
    };
    history.push({ before, choice, effect, after, decision: last });
    if (move.verb !== 'wait') log.push(text);
    before = after;
  }
  throw new Error(`It goes on without end: ${log.slice(0, 20).join('; ')}`);
}

export const play = async (...given: Parameters<typeof playOut>) => (await playOut(...given)).log;
