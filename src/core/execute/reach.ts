/** A plan names what, never how to reach it. These are the harmless moves that may bring a hidden target into sight. */

import { appeared, inView, is, leadsAway } from '../act/items.ts';
import { type Move, moveKey, moveOf } from '../act/move.ts';
import { isAppMenu } from '../perceive/commands/menus.ts';
import type { Item } from '../perceive/snapshot.ts';
import { termsOf } from '../words/terms.ts';
import { type Attempt, missed, type Need } from './attempt.ts';
import { asksConsent, describeDialog, isWaiting, waysToClear } from './dialogs.ts';
import { moreRows } from './lists.ts';
import { isAction, purposeOf } from './match/buttons.ts';
import type { Description } from './match/description.ts';
import { find } from './match/find.ts';
import { controlName, isMenuCalled } from './match/names.ts';
import { inDialog, type Referent, type Scene, sceneOf } from './match/scene.ts';
import { seekDrawnCell } from './operate/drawn-sheet.ts';
import { pageBack } from './pages.ts';
import { turnsPage } from './settings-pages.ts';

/** Tabs, sections and menus tried for one step. Enough for a tree or a menu bar, and soon over when it is not there. */
const MOST_OPENINGS = 24;
const LOADING =
  /^(?:loading|please wait|working|processing|searching|fetching|saving|connecting|one moment|just a moment)\b|^\p{L}+ing\b.{0,30}(?:\.{3}|…)$/iu;
/** A menu bar is this near the top of its window, in points. */
const MENU_BAR_DEPTH = 40;

export function isLoading({ snapshot }: Scene): boolean {
  const says = (item: Item) =>
    is(item, 'busy') ||
    (item.role === 'progress' && item.value === null) ||
    (item.role !== 'menuitem' &&
      item.role !== 'textfield' &&
      // A page of the settings may be called Saving.
      !(/^(?:tab|listitem|treeitem)$/.test(item.role) && /\p{L}$/u.test(item.label)) &&
      item.label.length < 50 &&
      LOADING.test(item.label));
  return snapshot.loading || snapshot.items.some((item) => inView(item) && !item.chrome && says(item));
}

export const waitsOf = ({ made }: Attempt) => made.filter(({ move }) => move.verb === 'wait').length;
export const waiting = (why: string): Need => ({ kind: 'reach', move: moveOf('wait', null), why });

const closingMenu: Need = {
  kind: 'reach',
  move: moveOf('key', null, 'Escape'),
  why: 'Closing the menu that was searched.',
};

/** Whether pressing it only shows something else, and so can be undone. */
export function onlyShows({ item, kind, label, hints }: Referent): boolean {
  if (label === '' && kind === 'button' && hints.some((hint) => /\bexpand/i.test(hint))) return true;
  if (item.role === 'link' && leadsAway(item)) return false;
  if (is(item, 'expanded') || is(item, 'disabled') || (item.role === 'tab' && is(item, 'selected'))) return false;
  return item.role === 'tab' || item.role === 'menu' || (is(item, 'collapsed') && kind !== 'field');
}

/** One of a bar of buttons that name places, as a page's own tabs do. The page heads itself with one of their names. */
export function navigates({ item, order }: Referent, { snapshot: { items } }: Scene): boolean {
  const isPlace = (other: Item | undefined) =>
    other?.role === 'button' &&
    !other.row &&
    !other.form &&
    other.dialog === undefined &&
    /^\p{L}[\p{L} &-]{2,24}$/u.test(other.label) &&
    !isAction(other.label);
  const inBar = [-2, -1, 0].some((from) => [0, 1, 2].every((step) => isPlace(items[order + from + step])));
  const bar = inBar ? items.slice(Math.max(order - 6, 0), order + 7).filter(isPlace) : [];
  return (
    item.role === 'button' &&
    items.some(
      ({ role, label }) => role === 'heading' && label !== item.label && bar.some((one) => one.label === label),
    )
  );
}

/** With no tree, a row of single words along the top of a window is its menu bar. */
function inDrawnMenuBar({ item }: Referent, { snapshot }: Scene): boolean {
  const top = snapshot.target?.bounds.y ?? 0;
  const fits = ({ source, label, bounds }: Item) =>
    source === 'ocr' && /^\p{L}+$/u.test(label) && bounds.y - top < MENU_BAR_DEPTH;
  return fits(item) && snapshot.items.filter(fits).length >= 3;
}

const opensAppMenu = ({ chrome, label }: Item, { snapshot }: Scene) =>
  (chrome === true || snapshot.url === null) && isAppMenu(label, snapshot);

export const isMenuOpen = ({ snapshot }: Scene) =>
  snapshot.items.some(
    (item) =>
      (item.role === 'menuitem' && inView(item) && !snapshot.url) || (item.role === 'menu' && is(item, 'expanded')),
  );

/** A button such as More. A link leads away, and in a program's main window such a button brings up a dialog. */
function mayReveal(referent: Referent, scene: Scene): boolean {
  const { item, kind } = referent;
  const browses = /^(?:…|\.{3})$/.test(item.label);
  const runs =
    !scene.web && (browses || item.role === 'menuitem' || (scene.dialog === null && item.source === 'ax' && !item.row));
  return (
    kind === 'button' &&
    item.role !== 'columnheader' &&
    !leadsAway(item) &&
    !runs &&
    purposeOf(referent, 'reveal') > 0.75
  );
}

export interface Search {
  wanted: Description;
  /** Only a menu can hold it. These are the menus that its path names, if any. */
  menus?: string[];
  /** It is a thing of the user's or a text, which no menu holds. */
  isContent?: boolean;
}

/** How promising it is to open or point at a thing, or null when that would be of no use or might do harm. */
function openingOf(
  referent: Referent,
  { wanted, menus, isContent }: Search,
  rows: (string | null)[],
  attempt: Attempt,
): [Move, number] | null {
  const { scene, made } = attempt;
  const { item, label, row } = referent;
  if (referent.option !== null || is(item, 'in-closed-menu') || is(item, 'disabled') || is(item, 'expanded'))
    return null;
  if ((scene.web && item.chrome && !menus) || (scene.dialog !== null && !inDialog(item, scene))) return null;
  const press = moveOf('press', item);
  const names = menus?.length ? menus : (wanted.in ?? []);
  const isNamed = names.some((name) =>
    menus && onlyShows(referent) ? isMenuCalled(name, label) : controlName(name) === controlName(label),
  );
  const stems = new Set(
    termsOf([wanted.name, ...names].join(' ')).flatMap(({ stem, stop, senses }) => (stop ? [] : [stem, ...senses])),
  );
  const related = termsOf(label).some(({ stem, senses }) => [stem, ...senses].some((word) => stems.has(word)));
  // What the last opening brought up is searched before the next one puts it away.
  const last = made.findLast(({ move }) => move.verb !== 'wait');
  const deeper = last && appeared(last.before, last.after).some(({ id }) => id === item.id);
  const lead = (isNamed ? 4 : related ? 1 : 0) + (deeper ? 2 : 0);
  const reveals = mayReveal(referent, scene);
  const startsOnPage =
    scene.web && scene.targets.some((one) => !one.item.chrome && isMenuCalled(menus?.[0] ?? '', one.label));
  if (menus?.length && startsOnPage && !isNamed && (item.chrome || item.role === 'link')) return null;
  if (rows.includes(row) && row !== null) {
    if (reveals || onlyShows(referent)) return [press, 6];
    return scene.rows.get(row)?.[0] === item && scene.web ? [moveOf('hover', item), 5] : null;
  }
  // A line that is no row of a list may show its commands under the pointer all the same.
  const hover = moveOf('hover', item);
  const mayShow = isNamed && !menus && scene.web && /^(?:link|text|listitem)$/.test(item.role);
  if (mayShow && !made.some(({ move }) => moveKey(move) === moveKey(hover))) return [hover, 5];
  const dropsMenu = !scene.web && item.role === 'button' && (is(item, 'collapsed') || opensAppMenu(item, scene));
  if (isContent && !isNamed && (item.role === 'menu' || dropsMenu)) return null;
  if (item.role === 'menu' || inDrawnMenuBar(referent, scene)) {
    const isRead = scene.snapshot.items.some(
      (other) =>
        is(other, 'in-closed-menu') && !other.remembered && other.groups?.at(-1) === label && other.label !== '',
    );
    // A menu button may keep the path's first menu under others of its own.
    const startsElsewhere = !scene.snapshot.items.some(
      (one) => inView(one) && names.some((name) => isMenuCalled(name, one.label)),
    );
    const isCommand = wanted.text === undefined && !wanted.where && !wanted.column;
    const mayHold = menus?.length ? isNamed || (startsElsewhere && !isRead && made.length > 0) : !isRead && isCommand;
    return mayHold ? [press, lead + 0.3] : null;
  }
  if (menus && item.role === 'button' && (opensAppMenu(item, scene) || (isNamed && deeper))) return [press, lead + 1.5];
  // A page's menu need not say that it is one. One inside another may open only under the pointer.
  if (menus && scene.web && /^(?:button|link)$/.test(item.role) && isNamed && !item.chrome) {
    const isPointedAt = made.some(({ move }) => moveKey(move) === moveKey(hover));
    if (leadsAway(item) || (deeper && !isPointedAt)) return [hover, lead + 0.2];
    if (is(item, 'collapsed') || (!isAction(label) && !item.form)) return [press, lead + 0.2];
  }
  if (dropsMenu && opensAppMenu(item, scene)) return [press, lead + 0.5];
  // GTK 4 does not say which of its entries has more under it, but a path does.
  if (menus && isNamed && item.role === 'menuitem' && inView(item) && !scene.web) return [press, lead];
  // A drawn menu stays open only while the pointer does.
  if (menus && isNamed && item.source === 'ocr' && deeper) return [hover, lead];
  // A page's menu need not say which of its entries has more under it.
  if (item.role === 'menuitem' && scene.web && inView(item)) {
    if (is(item, 'collapsed')) return menus?.length && !isNamed && item.chrome ? null : [press, lead + 0.5];
    return item.chrome || (menus?.length && !isNamed) ? null : [moveOf('hover', item), lead + 0.5];
  }
  // A document's own tabs lead to other documents.
  if (
    referent.twin && row !== null
      ? item.role !== 'treeitem' && !(label === '' && onlyShows(referent))
      : item.role === 'tab' &&
        (menus ||
          (!isNamed &&
            scene.dialog === null &&
            !scene.web &&
            scene.fields.some((field) => field.item.role === 'textarea')))
  )
    return null;
  if (turnsPage(referent, scene)) return [item.role === 'radio' ? press : moveOf('select', item), lead + 0.38];
  // A press only selects a toolkit's branch.
  const opening = item.role === 'treeitem' && scene.snapshot.url === null ? moveOf('set', item, 'on') : press;
  if (onlyShows(referent) && !(menus && item.role === 'treeitem')) return [opening, lead + 0.4];
  // In a toolkit's window a button that bears a section's name may well do something to it.
  const isPlace = referent.kind === 'button' && (item.role !== 'button' || scene.snapshot.url !== null);
  if (!menus && (navigates(referent, scene) || (isNamed && isPlace && !isAction(label) && !item.form)))
    return [press, lead + 0.4];
  return reveals && row === null ? [press, lead + 0.35] : null;
}

/** The next move toward a target that is not on the screen, or the miss when there is none left. */
export function reach(search: Search, what: string, attempt: Attempt): Need {
  const { scene, made, previous, ownDialog } = attempt;
  const { wanted } = search;
  if (scene.snapshot.reach !== 'all') return { kind: 'look' };
  if (isLoading(scene)) return waiting('The window is still loading.');
  const toCell = seekDrawnCell(wanted, attempt);
  if (toCell) return toCell;
  const seenTabs = made.flatMap(({ before }) =>
    before.items.filter((item) => item.role === 'tab' && is(item, 'selected')),
  );
  const tried = new Set([...made.map(({ move }) => move), ...seenTabs.map((tab) => moveOf('press', tab))].map(moveKey));
  const why = `Looking for ${what}.`;
  const namesRow = wanted.in !== undefined || wanted.where !== undefined || attempt.current !== undefined;
  const rows = namesRow
    ? find({ in: wanted.in, where: wanted.where, pick: wanted.pick }, 'read', attempt)
        .filter(({ lookalike }) => !lookalike)
        .map(({ referent }) => referent.row)
    : [];
  const openings = scene.targets
    .flatMap(
      (referent) =>
        [openingOf(referent, search, rows.slice(0, 1), attempt) ?? []].filter((way) => way.length > 0) as [
          Move,
          number,
        ][],
    )
    .filter(
      ([move]) =>
        !tried.has(moveKey(move)) && (move.item?.id !== previous?.move.item?.id || move.item?.role === 'menu'),
    )
    .sort((a, b) => b[1] - a[1]);
  const [best] = made.filter(({ move }) => move.item && move.verb !== 'scroll').length < MOST_OPENINGS ? openings : [];
  // A page may be slow without saying so, after a move that should have led somewhere.
  const expecting = previous && /^(?:press|double-press|key|open)$/.test(previous.move.verb) && made.length === 0;
  // What a double press opens is often fetched after its first rows show.
  const nothingCame =
    expecting && (previous.move.verb === 'double-press' || appeared(previous.before, previous.after).length === 0);
  if (nothingCame && (best?.[1] ?? 0) < (search.menus ? 0.1 : 4)) return waiting(why);
  // A tab that the step before has opened is where the work goes on, once it has filled.
  const isNewTab =
    previous && appeared(previous.before, previous.after).some((one) => one.role === 'tab' && is(one, 'selected'));
  if (isNewTab && scene.snapshot.url !== null && made.length < 2 && (best?.[1] ?? 0) < 4) return waiting(why);
  // The tab that the plan names may be shown as chosen before its page has come, and is not opened twice.
  const opened = made.at(-1)?.move.item;
  const isInNamedTab =
    opened?.role === 'tab' && wanted.in?.some((name) => controlName(name) === controlName(opened.label));
  if (isInNamedTab && scene.snapshot.url !== null && best?.[0].item?.role === 'tab') return waiting(why);
  // Where the rows have such a control, the one that is missing is further down rather than in another tab.
  const inList =
    rows.length === 0 &&
    namesRow &&
    scene.rows.size > 1 &&
    find({ name: wanted.name, column: wanted.column }, 'read', attempt).some(({ referent }) => referent.row !== null);
  const more = search.menus || rows.length > 0 ? null : (moreRows(attempt) ?? (namesRow ? pageBack(attempt) : null));
  // One menu button's menu stays open over the next one's.
  const last = made.at(-1);
  const leavesMenu =
    best?.[0].item?.role === 'button' && last?.move.item?.role === 'button' && !scene.web && isMenuOpen(scene);
  if (leavesMenu && last.before.items.some(({ id }) => id === best[0].item?.id)) return closingMenu;
  if (best && !(more && inList && best[1] < 4)) return { kind: 'reach', move: best[0], why };
  if (more) return { kind: 'reach', move: more, why };
  const standsAlone =
    !scene.web &&
    scene.snapshot.target?.owner === null &&
    scene.snapshot.items.every((item) => item.chrome || inDialog(item, scene));
  if (scene.dialog !== null && (ownDialog || !standsAlone)) {
    const cameOfSearch = made.some(({ move, before }) => move.verb === 'press' && sceneOf(before).dialog === null);
    if (cameOfSearch && !tried.has(moveKey(moveOf('key', null, 'Escape')))) return closingMenu;
    const mayClear =
      !ownDialog ||
      asksConsent(scene) ||
      (!isWaiting(scene) && previous?.move.item?.dialog !== undefined) ||
      (!isWaiting(scene) && previous?.before.target?.id === scene.snapshot.target?.id && !scene.web);
    const way = mayClear ? waysToClear(scene).find(({ move }) => !tried.has(moveKey(move))) : undefined;
    if (way) return { kind: 'reach', ...way };
    return missed('unexpected-dialog', `The dialog ${describeDialog(scene)} is open, and does not hold ${what}.`);
  }
  const escapes = made.filter(({ move }) => move.value === 'Escape').length;
  const inAppMenu = escapes === 0 && made.some(({ move }) => move.item && opensAppMenu(move.item, scene));
  if (inAppMenu || (isMenuOpen(scene) && made.some(({ move }) => move.item) && escapes < 4)) return closingMenu;
  return waitsOf(attempt) < (previous ? 2 : 1) && attempt.patient
    ? waiting(why)
    : missed('not-found', `Could not find ${what}.`);
}
