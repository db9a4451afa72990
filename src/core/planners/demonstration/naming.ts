/** Names what the user pointed at, by as little as will still be true of it another day. */

import { isField } from '../../act/items.ts';
import type { Move } from '../../act/move.ts';
import { weighed } from '../../execute/locate.ts';
import { find, type Use } from '../../execute/match/find.ts';
import { holding } from '../../execute/match/names.ts';
import { descriptionOf } from '../../execute/values.ts';
import { centre, contains } from '../../geometry.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { keysOf, type ReferenceKeys, type Step } from '../../plan/schema.ts';
import { runsIn } from '../routine/slots.ts';
import { attemptOn, stepOf } from '../step-of.ts';
import { type Demonstration, situationOn } from './demonstration.ts';

const USES: Partial<Record<Step['do'], Use>> = { press: 'press', set: 'set', type: 'type' };
/** A name that was cut short, or that holds a path, tells of that moment. */
const OF_THE_MOMENT = /…$|\s[~/]\S+\//;

/** A form is laid out in rows too, and what stands beside a control there says nothing of it. */
const isOfForm = (item: Item) =>
  item.column === undefined && (isField(item) || /^(?:combobox|slider)$/.test(item.role));

/** An editor that opens on a row has no label, and what stands beside it is another's. */
const isOverRow = (field: Item, { items, url }: Snapshot) =>
  field.label === '' &&
  url === null &&
  items.some(({ role, bounds }) => /^(?:cell|treeitem|listitem)$/.test(role) && contains(bounds, centre(field.bounds)));

export function stepFor(move: Move, snapshot: Snapshot, shown: Demonstration): Step {
  const { item } = move;
  const situation = situationOn(snapshot, shown);
  const cells = item && !isOfForm(item) ? (item.row?.text.split(' | ') ?? []) : [];
  const phrases = runsIn(shown.goal).filter((words) =>
    cells.some((text) => text.includes(words) && holding(words, text)),
  );
  const { step } = stepOf(move, situation, { phrases, isSure: true });
  const { in: within, pick: _place, ...own } = keysOf(step.on ?? {});
  const isMomentary = item && isField(item) && (OF_THE_MOMENT.test(String(own.name)) || isOverRow(item, snapshot));
  const isByGoal = [within ?? []].flat().some((words) => phrases.includes(String(words)));
  if (!item || step.on === undefined || isByGoal || (within === undefined && !isMomentary)) return step;

  const attempt = attemptOn(situation);
  const found = (on: ReferenceKeys) => find(descriptionOf(on, attempt), USES[step.do] ?? 'select', attempt);
  const isIt = (on: ReferenceKeys) => {
    const located = weighed(found(on), descriptionOf(on, attempt), attempt);
    return located?.matches[0].referent.item.id === item.id && !located.doubt;
  };
  const base = isMomentary ? { role: own.role } : own;
  const place = found({ ...base, pick: 'all' }).findIndex(({ referent }) => referent.item.id === item.id) + 1;
  const groups = (item.groups ?? []).toReversed().map((group) => ({ ...base, in: group }));
  // One of a list's rows goes by its row, wherever that will stand.
  const isListed =
    !isOfForm(item) &&
    (item.row?.count ?? 0) > 1 &&
    found({ ...base, pick: 'all' }).length >= (item.row?.count ?? 0) - 1;
  const rivals = [base, ...groups, ...(isListed || place === 0 ? [] : [{ ...base, pick: place }])];
  return { ...step, on: rivals.find(isIt) ?? step.on };
}
