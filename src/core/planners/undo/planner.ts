/** Puts a run's changes back one by one. It is asked again after every few steps, to read what they did. */

import type { Step } from '../../plan/schema.ts';
import type { Look, Planned, PlanRequest } from '../planner.ts';
import { type Change, type Turn, UNCHECKED, type Undoing, type Undone } from './change.ts';
import { editsBack, NOT_BACK } from './edits-back.ts';
import { valueBack } from './value-back.ts';

/** A step of these kinds is judged by reading back, however it seemed to go. */
const READ_BACK: Undoing['did'] = ['undo', 'redo', 'leave', 'read'];

function turnFor(change: Change, undoing: Undoing, { situation }: PlanRequest): Turn {
  const { did, why } = undoing;
  if (change.kind === 'lasting') return { why: change.why };
  if (change.kind === 'step')
    return did.length > 0
      ? { why: why ?? (change.isBlind ? UNCHECKED : undefined) }
      : { did: 'set', steps: [change.step] };
  const { target, others } = situation.snapshot;
  const places = change.kind === 'edits' ? [change.window] : change.way.map(({ from }) => from.window);
  const isNear = places.some(({ id }) => id === target?.id || id === target?.owner);
  const window = others.find(({ id }) => id === places[0]?.id);
  if (did.length === 0 && !isNear && window) return { did: 'open', steps: [{ do: 'open', value: window.title }] };
  if (did.every((one) => one === 'open') && !isNear) return { why: `its window of ${places[0]?.app} is not open` };
  if (change.kind === 'value') return valueBack(change, undoing, situation);
  return target?.id === change.window.id
    ? editsBack(change, undoing, situation.snapshot)
    : { why: why ?? 'a dialog is in the way' };
}

function describeUndone({ undone, left }: Undone): string {
  return [
    undone.length > 0 ? `Undone: ${undone.join('; ')}.` : '',
    ...left.map(({ what, why }) => `${why === UNCHECKED ? 'Perhaps not' : 'Not'} undone, as ${why}: ${what}.`),
  ]
    .join(' ')
    .trim();
}

/** With no steps, it is through. */
export function planUndoing(changes: Change[], request: PlanRequest): Planned | Look {
  const { current, miss, situation } = request;
  if (situation.snapshot.reach !== 'all') return { look: true };
  const undoing: Undoing = structuredClone(current?.undoing ?? { at: 0, did: [], undone: [], left: [] });
  const last = undoing.did.at(-1);
  if (miss && last && !READ_BACK.includes(last) && !(last === 'keep' && /^(?:no-effect|disabled)$/.test(miss.kind)))
    undoing.why ??= miss.text.charAt(0).toLowerCase() + miss.text.slice(1).replace(/\.$/, '');
  // An Undo that seems to do nothing has come to its end, or took back what does not show. It is redone like the rest.
  if (miss?.kind === 'no-effect' && last === 'undo') undoing.why = NOT_BACK;
  const planned = (steps: Step[]): Planned => ({
    by: 'given',
    decidedBy: 'user',
    confidence: 1,
    confidenceKind: 'calibrated',
    reason: steps.length > 0 ? 'The last run is being undone.' : describeUndone(undoing),
    plan: steps.length === 0 && undoing.left.length > 0 ? { cannot: describeUndone(undoing) } : { steps },
    firm: steps.length,
    undoing,
  });
  for (const change of changes.slice(undoing.at)) {
    const turn = turnFor(change, undoing, request);
    if (turn.steps) {
      Object.assign(undoing, { did: [...undoing.did, turn.did], why: turn.why ?? undoing.why });
      return planned(turn.steps);
    }
    if (turn.why) undoing.left.push({ what: change.what, why: turn.why });
    else undoing.undone.push(change.what);
    Object.assign(undoing, { at: undoing.at + 1, did: [], why: undefined });
  }
  return planned([]);
}
