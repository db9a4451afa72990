import conventions from '../../../../resources/decider/conventions.json' with { type: 'json' };
import type { Move } from '../../act/move.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { demandOf } from '../ground/demand.ts';
import { isSearchBox } from '../ground/fields.ts';
import { ACCOUNTED, opposes } from '../ground/overlap.ts';
import { has, inDialog, inView, type Scene, type Target } from '../ground/scene.ts';
import { appNamed, windowNamed } from '../ground/windows.ts';
import { isButton, purposeOf } from '../operate/buttons.ts';
import { goesWithDraft } from '../operate/commit.ts';
import { hasKeypad } from '../operate/keypad.ts';
import { propose, whole } from '../propose.ts';
import { VERBS } from '../read/lexicon.ts';
import { takesValue } from '../read/read-goal.ts';
import { termsOf } from '../read/terms.ts';
import { contentOf, isExact, isStateWord, textOf, type Word } from '../read/words.ts';
import { type Gain, moveOf, type Proposal, type Task } from '../task.ts';

/** Moves spent looking for one clause's target. Enough for a tree or a row of tabs, and soon over on a hopeless goal. */
const BUDGET = 14;
/** Waits for one clause on a screen that says it is loading. The loop's own limit on waiting ends it sooner. */
const MOST_WAITS = 40;
const LOADING =
  /^(?:loading|please wait|working|processing|searching|fetching|saving|connecting|one moment|just a moment)\b|^\p{L}+ing\b.{0,30}(?:\.{3}|…)$/iu;

const guided = (task: Task, move: Move, preference: number, gain: Gain = {}) =>
  propose(task, move, { guidedSearch: 1, preference }, gain, 'search');
const blind = (task: Task, move: Move, preference: number, gain: Gain = {}) =>
  propose(task, move, { blindSearch: 1, preference }, gain, 'search');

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

/** Whether pressing it only shows something else, and so can be undone. */
function onlyShows({ item, kind, label, hints }: Target): boolean {
  if (label === '' && kind === 'button' && hints.some((hint) => /\bexpand/i.test(hint))) return true;
  if (has(item, 'expanded') || has(item, 'disabled') || (item.role === 'tab' && has(item, 'selected'))) return false;
  return item.role === 'tab' || item.role === 'menu' || (has(item, 'collapsed') && kind !== 'field');
}

/** One of a bar of buttons that each name a place, as a page's own tabs do. */
function navigates({ item, order, label }: Target, scene: Scene): boolean {
  const place = (other: Item | undefined) =>
    other?.role === 'button' &&
    !other.row &&
    !other.form &&
    other.dialog === undefined &&
    /^\p{L}[\p{L} &-]{2,24}$/u.test(other.label) &&
    !VERBS.at(termsOf(other.label), 0);
  const { items } = scene.snapshot;
  const run = [-2, -1, 0].some((from) => [0, 1, 2].every((k) => place(items[order + from + k])));
  // Only a bar whose present place the page shows as a heading is surely one.
  const bar = items.slice(Math.max(order - 6, 0), order + 7).filter(place);
  return (
    label !== '' &&
    item.role === 'button' &&
    run &&
    items.some(({ role, label: title }) => role === 'heading' && bar.some((one) => one.label === title))
  );
}

/** A menu bar is this near the top of its window, in points. */
const MENU_BAR_DEPTH = 40;

/** With no tree, a row of single words along the top of a window is its menu bar. */
function inDrawnMenuBar({ item }: Target, { snapshot }: Scene): boolean {
  const top = snapshot.target?.bounds.y ?? 0;
  const fits = ({ source, label, bounds }: Item) =>
    source === 'ocr' && /^\p{L}+$/u.test(label) && bounds.y - top < MENU_BAR_DEPTH;
  return fits(item) && snapshot.items.filter(fits).length >= 3;
}

function proposeRevealing(task: Task): Proposal[] {
  const { clause, scene, standing, ledger } = task;
  const { matcher, words, weights, gist, verb } = demandOf(clause);
  const risky = words[verb]?.senses.includes('delete');
  return scene.targets.flatMap((target): Proposal[] => {
    const { item, kind, label } = target;
    if (
      target.option !== null ||
      has(item, 'in-closed-menu') ||
      has(item, 'disabled') ||
      has(item, 'expanded') ||
      (scene.web && item.chrome)
    )
      return [];
    if (scene.dialog !== null && !inDialog(item, scene)) return [];
    const { said, covered } = matcher.with(label);
    const pointed = words.filter(
      (word, i) =>
        (said[i] ?? 0) >= ACCOUNTED &&
        !word.stop &&
        ((weights[i] ?? 0) > 0 || clause.aside.includes(word)) &&
        !standing.spent.has(word.at),
    );
    const leads =
      item.role === 'link' ||
      item.role === 'treeitem' ||
      navigates(target, scene) ||
      (kind === 'text' && item.role !== 'heading' && item.actions.includes('press') && label.length < 40);
    const move = moveOf('press', item);
    const likeness = task.meaning?.likeness(gist, label) ?? 0;
    const deeper = ledger.appeared.has(item.id) ? 0.3 : 0;
    // The menus of a program are read without opening them, so there is nothing more to find inside.
    const read =
      item.role === 'menu' &&
      scene.snapshot.items.some((other) => has(other, 'in-closed-menu') && other.groups?.includes(label));
    if (read || (target.twin && target.row && !standing.picked && !onlyShows(target))) return [];
    // It has just been opened, and a second press would close it.
    if (task.situation.history.at(-1)?.choice.move.item?.id === item.id && item.role === 'button' && !target.row)
      return [];
    if (
      pointed.length > 0 &&
      covered >= 0.5 &&
      (onlyShows(target) ||
        (leads && !target.twin && !risky) ||
        (item.role === 'menuitem' && !pointed.includes(words[verb] as (typeof words)[number]))) &&
      !opposes(words, label)
    ) {
      const near =
        leads &&
        pointed.some(isExact) &&
        words.some(
          (word, i) =>
            isExact(word) && (said[i] ?? 0) < ACCOUNTED && pointed.some((other) => Math.abs(other.at - word.at) === 1),
        );
      // A link is worth following for words that say where the target is, not for part of the target's own name.
      const partial =
        leads &&
        clause.intent !== 'set' &&
        verb < 0 &&
        clause.intent !== 'ask' &&
        clause.segments.length === 1 &&
        clause.borrowed.length === 0;
      if (!near && !partial)
        return [
          guided(task, move, covered + deeper, {
            spends:
              covered > 0.85 && verb < 0
                ? pointed
                    .filter(
                      (word) =>
                        !clause.segments.at(-1)?.words.includes(word) || clause.segments.at(-1)?.kind === 'place',
                    )
                    .map(({ at }) => at)
                : [],
          }),
        ];
    }
    if (
      onlyShows(target) ||
      inDrawnMenuBar(target, scene) ||
      (item.role === 'button' && navigates(target, scene) && !matcher.with(label).any)
    )
      return [blind(task, move, 0.4 + likeness * 2 + deeper - target.order / 1e4)];
    // A page's menu need not say which of its entries has more under it.
    if (item.role === 'menuitem' && scene.web && inView(item))
      return [blind(task, moveOf('hover', item), 0.5 + likeness * 2)];
    if (kind === 'toggle' || kind === 'option' || kind === 'field' || !item.actions.includes('press')) return [];
    if (purposeOf(target, 'reveal') > 0.75 && !target.row) return [blind(task, move, 0.35 + deeper)];
    if (clause.intent === 'set' && purposeOf(target, 'edit') > 0.6 && !target.row && !/^update/i.test(label))
      return [blind(task, move, 0.45 + likeness)];
    return item.role === 'link' && likeness > 0.35 && !target.row && !words.some(isExact) && verb < 0
      ? [blind(task, move, likeness - 0.3)]
      : [];
  });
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

/** Ways out of this window: a job's shortcut, a thing's context menu, another window, an app, the page before. */
function proposeLeaving(task: Task): Proposal[] {
  const { clause, scene, standing, situation } = task;
  const found: Proposal[] = [];
  const { snapshot } = scene;
  const { words, weights, deferrable, verb } = demandOf(clause);
  const lacking = words.some(
    (word, i) => i !== verb && (weights[i] ?? 0) > 0.25 && !deferrable[i] && !standing.spent.has(word.at),
  );
  const chord = clause.job?.keys[situation.platform];
  const paged =
    scene.web && !/^(?:new tab|reload|back|print|select all|copy|cut|paste|undo|redo)$/.test(clause.job?.name ?? '');
  if (chord && !standing.acted && !lacking && !paged && scene.dialog === null) {
    found.push(
      propose(
        task,
        moveOf('key', null, chord),
        { guidedSearch: 1 },
        { acts: true, quiet: /^(?:copy|save|select all)$/.test(clause.job?.name ?? '') },
      ),
    );
  }
  // A file picker shows no field for a path until it is asked to.
  const path = clause.values.some(
    ({ kind, words: own }) => kind === 'file' && !standing.spent.has(own.at(-1)?.at ?? -1),
  );
  if (clause.job?.opens && standing.acted && path && scene.dialog !== null)
    found.push(guided(task, moveOf('key', null, conventions.locationKeys[situation.platform]), 1));
  const picked = situation.history.findLast(
    ({ choice }) => choice.move.verb === 'select' || choice.move.verb === 'press',
  )?.choice.move.item;
  const chosen = snapshot.items.find((item) => item.id === picked?.id);
  if (standing.picked && !standing.acted && chosen && verb >= 0)
    found.push(blind(task, moveOf(scene.web ? 'hover' : 'context-menu', chosen), 0.6));
  if (clause.command?.kind === 'sum' && !hasKeypad(scene)) {
    const calculator =
      appNamed([{ ...(words[0] as (typeof words)[number]), lower: 'calculator', stop: false, literal: null }], task)
        ?.app ?? '';
    const open = snapshot.others.find(({ app, title }) => /calculator|kcalc/i.test(app + title));
    found.push(guided(task, moveOf('open', null, open?.title ?? calculator), 1));
  }
  const named = contentOf(clause.words);
  const launches =
    /^(?:launch|start|fire|visit)$/.test(clause.verb[0]?.lower ?? '') ||
    (snapshot.target === null && situation.history.length === 0) ||
    clause.words.some(({ lower }) => /^(?:app|application|program|site|website)$/.test(lower));
  if (
    (clause.intent === 'open' || launches) &&
    named.length > 0 &&
    named.length <= 3 &&
    !clause.qualifiers.roles &&
    !clause.job &&
    (launches || (clause.words[0] === named[0] && named.length === 1))
  ) {
    const name = textOf(
      situation.goal,
      named.filter((word) => !word.generic),
    );
    if (name && clause.text.includes(name))
      found.push(
        propose(task, moveOf('open', null, name), { blindSearch: 1, preference: launches ? 1.5 : 0 }, whole(task)),
      );
  }
  const fetches =
    clause.intent === 'transfer' ||
    (task.index < task.clauses.length - 1 && (clause.intent === 'locate' || takesValue(clause)));
  if (fetches || clause.intent === 'ask') {
    const { matcher } = demandOf(clause);
    // A run starts in the app that the goal names. If that is where the value is going, it comes from another.
    const here = windowNamed(
      task.clauses.slice(task.index).flatMap((other) => other.words),
      task,
    );
    const arrived = fetches && situation.history.length === 0 && here?.window === null && here.byApp;
    for (const [i, other] of snapshot.others.filter(({ kind, title }) => kind === 'normal' && title !== '').entries()) {
      const preference = matcher.with(other.title).covered + 0.3 / (i + 1);
      if (fetches || matcher.with(other.title).any)
        found.push((arrived ? guided : blind)(task, moveOf('open', null, other.title), preference + (arrived ? 1 : 0)));
    }
  }
  const last = situation.history.at(-1);
  const strayed =
    last?.choice.serves?.as === 'search' && last.choice.move.item?.role === 'link' && last.before.url !== snapshot.url;
  if (strayed)
    found.push(
      blind(task, moveOf('key', null, situation.platform === 'darwin' ? 'Mod+[' : 'Alt+ArrowLeft'), 0.05, {
        recurs: true,
      }),
    );
  return found;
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
