/** Gives a control its old value, by the way that the run took to it, unless it no longer holds what the run left. */

import { isField } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { readsAs } from '../../act/verbs/read-back.ts';
import { weighed } from '../../execute/locate.ts';
import { find, type Use } from '../../execute/match/find.ts';
import { cellsToEdit } from '../../execute/operate/set.ts';
import { descriptionOf } from '../../execute/values.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { keysOf, type Reference, type Step } from '../../plan/schema.ts';
import type { Situation } from '../decision.ts';
import { attemptOn, stepOf } from '../step-of.ts';
import { CHANGED_SINCE, type ChangeOf, type Turn, UNCHECKED, type Undoing } from './change.ts';
import { isSamePlace, placeOf } from './deeds.ts';
import { shownBy } from './values.ts';

const isSwitch = (value: string) => /^(?:on|off)$/.test(value);

/** An empty field's name may have been its hint, so one that is not found by name is found by what it holds. */
function controlOf({ on, now }: ChangeOf<'value'>, situation: Situation): { item: Item; on: Reference } | undefined {
  const attempt = attemptOn(situation);
  const wanted = descriptionOf(on, attempt);
  const exact = (use: Use) => find(wanted, use, attempt).filter(({ features }) => !features.near);
  const cells = cellsToEdit(wanted, now, attempt);
  const found = [cells, exact('set'), exact('read')].map((matches) => weighed(matches, wanted, attempt)).find(Boolean);
  const named = found && !found.doubt ? found.matches[0].referent.item : undefined;
  const [holder, another] = situation.snapshot.items.filter((item) => isField(item) && item.value === now);
  if (holder && !another && now.length > 2 && !named)
    return { item: holder, on: stepOf(moveOf('set', holder, now), situation).step.on ?? on };
  return named && { item: named, on };
}

export function valueBack(change: ChangeOf<'value'>, { did, why }: Undoing, situation: Situation): Turn {
  const { way, on, was, now, keep, restore } = change;
  const here = placeOf(situation.snapshot);
  const depth = way.findLastIndex(({ from }) => isSamePlace(from, here));
  const over = (reason?: string): Turn => {
    const opened = did.includes('way') && here.dialog !== null && here.dialog !== way[0]?.from.dialog;
    const mayLeave = opened && did.filter((one) => one === 'leave').length < way.length;
    return mayLeave ? { did: 'leave', steps: [{ do: 'key', value: 'Escape' }], why: reason } : { why: reason };
  };
  if (why || did.includes('keep') || did.includes('leave')) return over(why);
  if (did.includes('set')) {
    if (keep.length > 0) return { did: 'keep', steps: keep };
    // A menu closes before it can be read, and one of its choices stays on when it is chosen again.
    const isBlind = !restore && keysOf(on).role === 'menuitem';
    const read = isBlind ? controlOf(change, situation) : undefined;
    return over(isBlind && !(read && !read.item.remembered && shownBy(read.item) === was) ? UNCHECKED : undefined);
  }
  const control =
    (depth === way.length - 1 && !change.isBehind) || did.includes('way') ? controlOf(change, situation) : undefined;
  if (!control && !did.includes('way')) {
    const { url } = way[0]?.from ?? here;
    const back: Step[] = depth < 0 && url !== null && url !== here.url ? [{ do: 'open', value: url }] : [];
    const steps = [...back, ...way.slice(Math.max(depth, 0)).flatMap((stretch) => stretch.steps)];
    if (steps.length > 0) return { did: 'way', steps };
  }
  if (!control && !did.includes('read')) return { did: 'read', steps: [{ do: 'read', on, as: 'value' }] };
  if (!control) return over('it is no longer there');
  const shown = shownBy(control.item);
  const isMute = isSwitch(now) && !isSwitch(shown);
  const holds = (value: string) =>
    shown === value || (value !== '' && shown !== '' && readsAs(shown, value) && shown !== was && shown !== now);
  if (!isMute && shown === was)
    return over(did.includes('way') && keep.length > 0 ? 'it does not show the new value any more' : undefined);
  if (!isMute && !holds(now)) return over(CHANGED_SINCE);
  return { did: 'set', steps: [restore ?? { do: 'set', on: control.on, value: was }] };
}
