/** Steps that only lead toward a clause's screen, and that take the goal's words to choose. The executor does the rest of the looking. */

import { is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { isButton, purposeOf } from '../../../execute/match/buttons.ts';
import { usableButtons } from '../../../execute/match/scene.ts';
import { isLoading } from '../../../execute/reach.ts';
import { demandOf } from '../ground/demand.ts';
import { isSearchBox } from '../ground/fields.ts';
import { goesWithForm } from '../propose/commit.ts';
import { isExact, isStateWord, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { proposeLeaving } from './leaving.ts';
import { proposeRevealing } from './revealing.ts';
import { blind, guided } from './ways.ts';

/** Moves spent looking for one clause's target. Enough for a tree or a row of tabs, and soon over on a hopeless goal. */
const BUDGET = 14;

/** On to the next page of a form. */
function proposePaging(task: Task): Proposal[] {
  const { scene, ledger, soFar, situation } = task;
  const wentOn = situation.history.some(
    ({ choice: { move } }) => move.item && isButton({ label: move.item.label, hints: [] }, 'onward'),
  );
  const begun = ledger.uncommitted.length > 0 || soFar.filled || wentOn;
  return usableButtons(scene).flatMap((button) => {
    const onward = purposeOf(button, 'onward');
    const [move, achieves] = [moveOf('press', button.item), { recurs: true, commits: true }];
    if (
      onward > 0 &&
      begun &&
      (ledger.uncommitted.length > 0 ? goesWithForm(button.item, task) : scene.rows.size === 0 || soFar.filled)
    )
      return guided(task, move, onward - 0.5, achieves);
    return onward > 0.8 && scene.rows.size === 0 ? blind(task, move, 0.2, achieves) : [];
  });
}

/** The site's own search box, for a name that is nowhere in the list. */
function proposeLookup(task: Task): Proposal[] {
  const { clause, scene, situation } = task;
  const box = scene.fields.find((field) => isSearchBox(field) && !field.item.chrome && !is(field.item, 'disabled'));
  const name = clause.values.find(
    ({ form, link, kind }) =>
      (form === 'name' || form === 'quoted' || kind === 'name') &&
      /^(?:object|for|from|by|named|called|of|about)$/.test(link),
  );
  if (!box || !name || clause.verbClass === 'enter' || clause.job || clause.intent === 'set' || clause.qualifiers.roles)
    return [];
  const { words, deferrable } = demandOf(clause);
  if (deferrable[words.indexOf(name.words[0] as Word)] && name.form === 'quoted') return [];
  if (scene.targets.some(({ label }) => label.includes(name.text))) return [];
  const typed = situation.history.at(-1)?.choice.move.item?.id === box.item.id && box.item.value === name.text;
  return [
    blind(task, typed ? moveOf('key', box.item, 'Enter') : moveOf('type', box.item, name.text), typed ? 0.9 : 0.3),
  ];
}

/** Whether a clause that nothing on the screen fits is worth looking further for. */
export function maySearch({ clause, soFar }: Task): boolean {
  const asksNothing =
    clause.verbClass === 'state' &&
    clause.segments.length === 1 &&
    !clause.words.some((word) => isExact(word) || isStateWord(word) || word.negative);
  return !asksNothing && soFar.searches < BUDGET;
}

/** The caller drops those already tried. */
export function proposeDetours(task: Task): Proposal[] {
  if (!maySearch(task) || isLoading(task.scene)) return [];
  return [...proposeRevealing(task), ...proposePaging(task), ...proposeLookup(task), ...proposeLeaving(task)];
}
