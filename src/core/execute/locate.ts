/** From a description to the thing to work on, or to whatever has to happen before that. */

import { counterpart, inView, is } from '../act/items.ts';
import { moveKey, moveOf } from '../act/move.ts';
import { nameOf } from '../act/refused.ts';
import type { Item } from '../perceive/snapshot.ts';
import { referenceInWords } from '../plan/in-words.ts';
import { type Attempt, type Doubts, missed, type Need } from './attempt.ts';
import { asksConsent, describeDialog, isWaiting, waysToClear } from './dialogs.ts';
import { moreRows, unreadPart } from './lists.ts';
import { cellIn, measureOf } from './match/content.ts';
import type { Description } from './match/description.ts';
import { find, type Match, type Use } from './match/find.ts';
import { MATCH_WEIGHTS, oddsOf } from './match/likelihood.ts';
import { inDialog, type Scene, sceneOf } from './match/scene.ts';
import { MOST_MOVES, nextPage, pageBack, turnsPage } from './pages.ts';
import { isLoading, reach, waiting, waitsOf } from './reach.ts';
import { openerOf } from './remembered.ts';

export interface Located extends Doubts {
  kind: 'located';
  /** Best first. */
  matches: [Match & { p: number }, ...(Match & { p: number })[]];
}

/** Under any floor that would let a move be made unasked. */
const LOOKALIKE = 0.3;
/** Rivals that hold this share of the best one's chance leave the choice to someone else. */
const TIED = 0.6;

/** Whether nothing out of view could fit as well. */
function isSettled([match, other]: Match[], { in: within, where, pick, text }: Description): boolean {
  if (!match || other || where || pick !== undefined || text !== undefined || match.lookalike) return false;
  const { features, referent } = match;
  const plain = features.named && !features.frame && !features.partlyIn && (features.unsuited ?? 0) <= 0.5;
  return Boolean(plain) && (referent.row === null || within !== undefined || referent.kind === 'row');
}

/** Of namesakes, the one in the list that the last step opened, or the button in the panel that it filled in. */
function whereWorkIs(matches: Match[], { previous, scene }: Attempt): Match[] {
  const worked = previous?.move.item && counterpart(previous.move.item, scene.snapshot);
  if (!previous || !worked || matches.length < 2) return matches;
  const old = new Set(previous.before.items.map(({ handle }) => handle));
  const isOffered = (item: Item) =>
    is(worked, 'expanded') && worked.role === 'combobox' && inView(item) && !old.has(item.handle);
  const isButton = ({ referent: { item, row } }: Match) => item.role === 'button' && row === null;
  const panel = previous.move.value !== null && matches.every(isButton) ? worked.groups?.[0] : undefined;
  const near = matches.filter(
    ({ referent: { item } }) => isOffered(item) || (panel !== undefined && item.groups?.[0] === panel),
  );
  return near.length > 0 ? near : matches;
}

export function weighed(
  matches: Match[],
  wanted: Description,
  attempt: Attempt,
  weights = MATCH_WEIGHTS,
): Located | null {
  const best = matches
    .map((match) => ({ ...match, odds: oddsOf(match.features, weights) }))
    .sort((a, b) => b.odds - a.odds);
  const [first, second] = best;
  if (!first) return null;
  const what = referenceInWords(wanted);
  const tied = second !== undefined && Math.exp(second.odds - first.odds) > TIED;
  // Where only the user knows which is meant, asking is as likely to be right as any one guess.
  const total = best.reduce((sum, { odds }) => sum + Math.exp(odds - first.odds), Math.exp(-first.odds) + Number(tied));
  const chance = ({ odds }: Match) => Math.exp(odds - first.odds) / total;
  const all = best.map((match) => ({ ...match, p: match.lookalike ? LOOKALIKE / best.length : chance(match) }));
  const shown = first.referent.item.row?.text ?? first.referent.label;
  const text = first.lookalike
    ? `Nothing is called ${what}. The nearest is “${shown}”.`
    : `${best.length} things fit ${what}.`;
  const ranks = typeof wanted.pick === 'object' || wanted.pick === 'last';
  const unread = ranks && first.referent.row !== null ? unreadPart(attempt.scene) : null;
  return {
    kind: 'located',
    matches: all as Located['matches'],
    doubt: tied || first.lookalike ? { kind: 'ambiguous', text } : undefined,
    askOnly: first.lookalike,
    caveat: unread ? `${what} was chosen although ${unread}` : undefined,
  };
}

/** The least or the greatest of a list is known once every page has been seen, and is then gone back to. */
function overPages(
  located: Located,
  wanted: Description,
  pick: { least: string } | { greatest: string },
  use: Use,
  attempt: Attempt,
): Located | Need {
  const why = `Comparing the rows for ${referenceInWords(wanted)}.`;
  const onward = nextPage(attempt);
  if (onward) return { kind: 'reach', move: onward, why };
  const turns = attempt.made.filter(turnsPage);
  if (turns.length === 0) return located;
  const [column, sign] = 'least' in pick ? [pick.least, -1] : [pick.greatest, 1];
  const bestOn = (scene: Scene) => {
    const [match] = find(wanted, use, { ...attempt, scene });
    const cell = match && cellIn(match.referent, column, scene);
    const measure = cell ? measureOf(cell) : null;
    return measure === null ? -Infinity : sign * measure;
  };
  const isHere = attempt.made.every(({ before }) => bestOn(sceneOf(before)) <= bestOn(attempt.scene));
  if (isHere)
    return turns.length < MOST_MOVES && attempt.scene.snapshot.omitted === 0
      ? { ...located, caveat: undefined }
      : located;
  const back = pageBack(attempt);
  return back
    ? { kind: 'reach', move: back, why }
    : missed('not-found', `The page with ${referenceInWords(wanted)} could not be gone back to.`);
}

export function locate(wanted: Description, use: Use, attempt: Attempt): Located | Need {
  const { scene } = attempt;
  const search = {
    wanted,
    isContent: use === 'select' || use === 'type' || (wanted.name ?? wanted.text) === wanted.text,
  };
  const matches = find(wanted, use, attempt);
  if (scene.snapshot.reach !== 'all' && !isSettled(matches, wanted)) return { kind: 'look' };
  const located = weighed(wanted.pick === undefined ? whereWorkIs(matches, attempt) : matches, wanted, attempt);
  if (!located) return reach(search, referenceInWords(wanted), attempt);
  const [{ features, lookalike, referent }] = located.matches;
  if (typeof wanted.pick === 'object' && referent.row !== null)
    return overPages(located, wanted, wanted.pick, use, attempt);
  if ((features.near || features.frame || lookalike) && isLoading(scene))
    return waiting('The window is still loading.');
  // What the last step asked for may be on its way, and is likelier than a near name in a closed menu.
  if (features.near && is(referent.item, 'in-closed-menu') && attempt.previous && waitsOf(attempt) === 0)
    return waiting(`Looking for ${referenceInWords(wanted)}.`);
  const more = lookalike ? moreRows(attempt) : null;
  return more ? { kind: 'reach', move: more, why: `Looking for ${referenceInWords(wanted)}.` } : located;
}

/** What stands between a located thing and its move, if anything does. */
export function obstacleTo({ referent: { item } }: Match, attempt: Attempt): Need | null {
  const { scene, made, ownDialog, previous } = attempt;
  const outside = scene.dialog !== null && !inDialog(item, scene);
  if (outside && ownDialog && isWaiting(scene) && !asksConsent(scene))
    return missed('unexpected-dialog', `The dialog ${describeDialog(scene)} is waiting for an answer.`);
  if (item.remembered) {
    const opener = openerOf(item, attempt);
    return opener
      ? { kind: 'reach', move: moveOf('press', opener), why: `Opening the menu that holds ${item.label}.` }
      : missed('not-found', `The ${nameOf(item)} is no longer in its menu.`);
  }
  if (is(item, 'covered') && inView(item)) {
    const tried = made.map(({ move }) => moveKey(move));
    const ways = waysToClear(scene, item.coveredBy ?? '').filter(({ move }) => !tried.includes(moveKey(move)));
    // An element's own action passes under a bar, so one with no button to close it is left where it is.
    const way = ways.find(({ move }) => move.item || outside);
    if (way) return { kind: 'reach', ...way };
    if (outside) return missed('unexpected-dialog', `The dialog ${describeDialog(scene)} covers the ${nameOf(item)}.`);
  }
  if (!is(item, 'disabled')) return null;
  const mayWake = isLoading(scene) || (previous !== undefined && !made.some(({ move }) => move.verb === 'wait'));
  return mayWake
    ? waiting(`The ${nameOf(item)} is not enabled yet.`)
    : missed('disabled', `The ${nameOf(item)} is disabled.`);
}
