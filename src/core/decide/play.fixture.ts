import type { Effect, Move } from '../act/move.ts';
import { itemOf, type Setting, screenOf } from '../act/screen.fixture.ts';
import { FactFinder } from '../perceive/facts/index.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { progressOf } from '../ports.ts';
import type { PastStep, Situation } from './decider.ts';
import { createEmbeddedDecider } from './embedded.ts';
import type { Encoder } from './encoder.ts';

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

function applied(move: Move, before: Snapshot, step: number): Snapshot {
  const { verb, item, value } = move;
  if (verb === 'wait' || verb === 'scroll') return before;
  const toggles = item && /^(?:checkbox|switch|radio)$/.test(item.role);
  if (!item || (!toggles && (value === null || verb === 'key')))
    return { ...before, items: [...before.items, ...itemsOf([`text:Step ${step}`])] };
  const on = verb === 'set' ? value === 'on' : !item.states.includes('checked');
  const change = toggles ? { states: [on ? 'checked' : 'unchecked'] } : { value };
  return { ...before, items: before.items.map((one) => (one.id === item.id ? ({ ...one, ...change } as Item) : one)) };
}

/**
 * Plays a goal on screens that take every move, and gives the moves and the end. `leads` maps a noted move to the
 * screen that it leads to, or to null when it changes nothing.
 */
export async function play(
  goal: string,
  start: Snapshot,
  leads: Record<string, Snapshot | null> = {},
  encoder: Encoder | null = null,
): Promise<string[]> {
  const decider = createEmbeddedDecider({ encoder });
  const history: PastStep[] = [];
  const log: string[] = [];
  for (let before = start; log.length < 120; ) {
    const decision = await decider.decide(situationOn(before, goal, [...history]), progressOf());
    const { choice } = decision.options[0];
    if (choice.kind !== 'none' && decision.confidence < 0.4) return [...log, 'unsure'];
    if (choice.kind !== 'move')
      return [...log, choice.kind === 'done' && choice.answer ? `answer ${choice.answer}` : choice.kind];
    const text = noted(choice.move);
    const after = text in leads ? (leads[text] ?? before) : applied(choice.move, before, history.length);
    const effect: Effect = { effect: after === before ? 'unchanged' : 'changed', changes: [] };
    history.push({ before, choice, effect, after, decision });
    if (choice.move.verb !== 'wait') log.push(text);
    else if (history.length > 200) return [...log, 'waits without end'];
    before = after;
  }
  return [...log, 'goes on without end'];
}
