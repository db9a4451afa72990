import { demandOf } from '../ground/demand.ts';
import { isSearchBox } from '../ground/fields.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import { has, inDialog, inView, type Target } from '../ground/scene.ts';
import { isButton, purposeOf } from '../operate/buttons.ts';
import { goesWithDraft } from '../operate/commit.ts';
import { isExact, isStateWord, type Word } from '../read/words.ts';
import { moveOf, type Proposal, type Task } from '../task.ts';
import { proposeLeaving } from './leaving.ts';
import { proposeRevealing } from './revealing.ts';
import { blind, guided } from './ways.ts';

/** Moves spent looking for one clause's target. Enough for a tree or a row of tabs, and soon over on a hopeless goal. */
const BUDGET = 14;
/** Waits for one clause on a screen that says it is loading. The loop's own limit on waiting ends it sooner. */
const MOST_WAITS = 40;
const LOADING =
  /^(?:loading|please wait|working|processing|searching|fetching|saving|connecting|one moment|just a moment)\b|^\p{L}+ing\b.{0,30}(?:\.{3}|…)$/iu;

export function isLoading({ scene: { snapshot } }: Pick<Task, 'scene'>): boolean {
  const says = snapshot.items.some(
    (item) =>
      inView(item) &&
      !item.chrome &&
      (has(item, 'busy') ||
        (item.role === 'progress' && item.value === null) ||
        (item.role !== 'menuitem' && item.role !== 'textfield' && item.label.length < 50 && LOADING.test(item.label))),
  );
  return snapshot.loading || says;
}

export function proposeWaiting(task: Task): Proposal[] {
  return isLoading(task) && task.standing.waits < MOST_WAITS ? [guided(task, moveOf('wait', null), 3)] : [];
}

/** The least committal way to be rid of a dialog or banner that is in the way. */
export function proposeClearing(task: Task, cover?: string): Proposal[] {
  const { scene } = task;
  const within = ({ item }: Target) =>
    inDialog(item, scene) ||
    (cover !== undefined && scene.dialog === null && !has(item, 'covered') && !item.chrome && inView(item));
  const buttons = scene.targets.filter(
    (target) => target.kind === 'button' && within(target) && isButton(target, 'dismiss') && !target.twin,
  );
  const found = buttons.map((button) =>
    guided(task, moveOf('press', button.item), 4 * purposeOf(button, 'dismiss') - 2),
  );
  return [...found, blind(task, moveOf('key', null, 'Escape'), 0)];
}

/** On to the next page of a form or a list. */
function proposePaging(task: Task): Proposal[] {
  const { scene, ledger, standing, situation } = task;
  const listed = scene.rows.size > 0;
  // Where the rows have the verb's button, the row that is missing is on another page rather than in another tab.
  const { matcher, verb } = demandOf(task.clause);
  const rowSought = scene.targets.some(
    ({ kind, row, label }) => kind === 'button' && row && (matcher.with(label).said[verb] ?? 0) >= ACCOUNTED,
  );
  const begun =
    ledger.draft.length > 0 ||
    standing.filled ||
    situation.history.some(
      ({ choice: { move } }) => move.item && isButton({ label: move.item.label, hints: [] }, 'onward'),
    );
  return scene.targets.flatMap((target) => {
    const { item, kind } = target;
    if (kind !== 'button' || has(item, 'disabled') || has(item, 'in-closed-menu') || (scene.web && item.chrome))
      return [];
    const onward = purposeOf(target, 'onward');
    const gain = { recurs: true, commits: true };
    if (onward > 0 && begun && (ledger.draft.length === 0 || goesWithDraft(item, task)))
      return [guided(task, moveOf('press', item), onward - 0.5, gain)];
    if (purposeOf(target, 'page') > 0.65 || (onward > 0.8 && !listed))
      return [blind(task, moveOf('press', item), rowSought ? 0.9 : 0.2, gain)];
    return /^(?:load|show|see|view) more\b/i.test(target.label) && !target.row
      ? [blind(task, moveOf('press', item), 0.5, { recurs: true })]
      : [];
  });
}

/** Scrolling shows more only where the tree does not already hold it all: pixels, a feed, a list past the limit. */
function proposeScrolling(task: Task): Proposal[] {
  const { snapshot } = task.scene;
  const content = snapshot.items.filter((item) => !item.chrome);
  const pixels = content.filter(({ source }) => source === 'ocr').length > content.length / 2;
  const feed =
    content.some((item) => item.row && has(item, 'offscreen')) ||
    content.some((item) => item.row && item.row.count > task.scene.rows.size);
  const last = task.situation.history.at(-1);
  const fruitless =
    last?.choice.move.verb === 'scroll' &&
    (last.effect.effect !== 'changed' ||
      (!pixels &&
        last.before.items.length >= snapshot.items.length &&
        snapshot.items.every(({ id }) => last.before.items.some((item) => item.id === id))));
  if (fruitless || !(pixels || feed || snapshot.omitted > 0)) return [];
  const area = content.findLast((item) => item.role === 'scrollarea' && inView(item));
  return [
    blind(task, moveOf('scroll', area ?? null, pixels || !task.scene.web ? 'down' : 'bottom'), 0.25, { recurs: true }),
  ];
}

/** The site's own search box, for a name that is nowhere in the list. */
function proposeLookup(task: Task): Proposal[] {
  const { clause, scene, situation } = task;
  const box = scene.fields.find((field) => isSearchBox(field) && !field.item.chrome && !has(field.item, 'disabled'));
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

/** Reversible moves toward a clause that nothing on the screen fits. The caller drops those already tried. */
export function proposeSearch(task: Task): Proposal[] {
  const { clause, scene, standing, ledger, situation } = task;
  const asksNothing =
    clause.verbClass === 'state' &&
    clause.segments.length === 1 &&
    !clause.words.some((word) => isExact(word) || isStateWord(word) || word.negative);
  if (asksNothing || standing.searches >= BUDGET) return [];
  const found = [
    ...proposeWaiting(task),
    ...proposeRevealing(task),
    ...proposePaging(task),
    ...proposeScrolling(task),
    ...proposeLookup(task),
    ...proposeLeaving(task),
  ];
  const ownDialog = ledger.opened !== null || ledger.draft.some((item) => inDialog(item, scene));
  const { target, items } = scene.snapshot;
  const standsAlone =
    !scene.web && target?.owner === null && items.every((item) => item.chrome || inDialog(item, scene));
  const blocked = scene.dialog !== null && !ownDialog && !standsAlone;
  if (blocked) {
    // A dialog with places of its own to look is searched before it is closed.
    const inside = found.some(({ move }) => move?.item && inDialog(move.item, scene) && move.item.role === 'tab');
    if (!inside) found.push(...proposeClearing(task));
  }
  // A page may be slow without saying so: after a move that should have led somewhere, give it one more moment.
  const last = situation.history.at(-1);
  const expecting =
    last &&
    last.choice.serves?.as === 'goal' &&
    /^(?:press|key|open)$/.test(last.choice.move.verb) &&
    last.effect.effect !== 'refused';
  const patient = last?.choice.move.verb === 'wait' && standing.waits < 2;
  if (expecting || patient) found.push(blind(task, moveOf('wait', null), ledger.appeared.size === 0 ? 0.9 : -0.1));
  return found;
}
