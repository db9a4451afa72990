/** Lists that go on over pages. */

import { type Move, moveOf } from '../act/move.ts';
import type { Attempt, MadeMove } from './attempt.ts';
import { purposeOf } from './match/buttons.ts';
import { type Referent, type Scene, sceneOf, usableButtons } from './match/scene.ts';

/** Enough for a few thousand rows. A longer list is said not to have been read whole. */
export const MOST_MOVES = 60;
const LOADS_MORE = /^(?:load|show|see|view) (?:\d+ )?more\b/i;
/** `Next ticket` leads to another thing, and not to more of this one. */
const LEAVES_FOR_ANOTHER = /^next (?!page\b)\p{L}+(?<!s)\b/iu;
const GOES_BACK = /^[‹«<← ]*(?:prev(?:ious)?(?: page)?|newer|‹|«)$/i;

function buttonsBesideList(scene: Scene): Referent[] {
  // A table's head stays when its last row has gone.
  const isList =
    scene.rows.size > 1 || scene.targets.some(({ kind, item }) => kind === 'row' || item.role === 'columnheader');
  if (!isList) return [];
  return usableButtons(scene).filter(
    ({ item, twin, row }) =>
      !item.chrome &&
      item.form === undefined &&
      !(twin && row && scene.rows.get(row)?.some(({ role }) => role === 'cell')),
  );
}

/** `Next` beside `Cancel` is a wizard's, and would hand the form in. */
const isWizard = (buttons: Referent[]) =>
  buttons.some(({ label, row }) => row === null && /^(?:cancel|finish)$/i.test(label));

export function pagerOf(scene: Scene): Referent | undefined {
  const buttons = buttonsBesideList(scene);
  // In a program's own window, Next is as likely to play the next song.
  const turns = (button: Referent) =>
    purposeOf(button, 'page') > 0.65 &&
    !LEAVES_FOR_ANOTHER.test(button.label) &&
    (scene.snapshot.url !== null || /\bpage\b/i.test(button.label));
  return buttons.find(({ label }) => LOADS_MORE.test(label)) ?? (isWizard(buttons) ? undefined : buttons.find(turns));
}

/** Whether the list may have more pages, though its button is not one to press on a guess. */
export const mayGoOn = (scene: Scene) =>
  pagerOf(scene) !== undefined ||
  (!isWizard(buttonsBesideList(scene)) &&
    buttonsBesideList(scene).some(({ label }) => /^(?:next|[›»>→])$/i.test(label) || LEAVES_FOR_ANOTHER.test(label)));

export function backOf(scene: Scene): Referent | undefined {
  const buttons = buttonsBesideList(scene);
  return isWizard(buttons) ? undefined : buttons.find(({ label }) => GOES_BACK.test(label));
}

export const turnsPage = ({ move, reaches }: MadeMove) =>
  reaches &&
  move.verb === 'press' &&
  move.item !== null &&
  purposeOf({ label: move.item.label, hints: move.item.hints ?? [] }, 'page') > 0.65;

export const turnsBack = ({ move, reaches }: MadeMove) =>
  reaches && move.verb === 'press' && GOES_BACK.test(move.item?.label ?? '');

const rowsOn = ({ snapshot }: Scene) =>
  snapshot.items.flatMap(({ row, chrome }) => (chrome ? [] : (row?.text ?? []))).join();

/** A pager that stays enabled at the end of its list shows the same rows again. */
const ledNowhere = (last: MadeMove | undefined, scene: Scene) =>
  last !== undefined && rowsOn(sceneOf(last.before)) === rowsOn(scene);

/** The move to the page before, or null on the first. */
export function pageBack({ scene, made }: Attempt): Move | null {
  const back = backOf(scene);
  const spent = made.length >= 2 * MOST_MOVES || ledNowhere(made.findLast(turnsBack), scene);
  return back && !spent ? moveOf('press', back.item) : null;
}

/** Whoever needs the whole list starts from its first page, wherever an earlier step has left it. */
export const rewinding = (attempt: Attempt): Move | null => (attempt.made.some(turnsPage) ? null : pageBack(attempt));

/** The next move of one pass over all pages, or null once it is over or there is only one. */
export function nextPage(attempt: Attempt): Move | null {
  const { scene, made } = attempt;
  const from = made.findIndex(turnsPage);
  const pager = pagerOf(scene);
  const turns = made.filter(turnsPage);
  const isOver = from >= 0 && made.slice(from).some(turnsBack);
  const goesOn = pager && !LOADS_MORE.test(pager.label) && !isOver && !ledNowhere(turns.at(-1), scene);
  return rewinding(attempt) ?? (goesOn && turns.length < MOST_MOVES ? moveOf('press', pager.item) : null);
}
