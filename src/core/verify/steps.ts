/** The check that each kind of step gets without being asked. */

import { onlyMovedFocus } from '../act/effect/diff.ts';
import { appeared, counterpart, focusedItem, is, isField } from '../act/items.ts';
import { copies, describeMove, type Move } from '../act/move.ts';
import { nameOf, quoted } from '../act/refused.ts';
import { type Attempt, type MadeMove, ownMoves } from '../execute/attempt.ts';
import { isButton } from '../execute/match/buttons.ts';
import { stateOf } from '../execute/match/content.ts';
import { hasKeypad } from '../execute/match/keypad.ts';
import { holding } from '../execute/match/names.ts';
import { sameLine } from '../execute/match/scene.ts';
import type { Miss } from '../execute/miss.ts';
import { holds } from '../execute/operate/set.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Action, Check } from '../plan/schema.ts';
import { objectionTo } from './objection.ts';

/** `silent`: it showed nothing, as is its way, so only what comes after can show that it took. */
export type StepResult = { evidence: string; silent?: boolean } | { miss: Miss };

type StepCheck = (made: MadeMove, attempt: Attempt) => StepResult;

const failed = (text: string): StepResult => ({ miss: { kind: 'check-failed', text } });
const seen = ({ effect, move }: MadeMove): StepResult => ({
  evidence: effect.changes[0] ?? `${describeMove(move)} was read back`,
});

const SELECTS_ALL = /^(?:mod|ctrl|control|cmd|meta)\+a$/i;

const hadEffect: StepCheck = (made, { scene, made: all }) => {
  const { move, effect } = made;
  // What is slow to show comes during the wait that follows.
  const late = all
    .slice(all.indexOf(made) + 1)
    .find((later) => later.effect.effect === 'changed' && !onlyMovedFocus(later.effect));
  const aimsAtFocus =
    move.verb === 'key' || (move.item !== null && (isField(move.item) || move.item.role === 'combobox'));
  if (effect.verified || (effect.effect === 'changed' && (aimsAtFocus || !onlyMovedFocus(effect)))) return seen(made);
  if (late) return seen(late);
  const now = move.item && counterpart(move.item, scene.snapshot);
  if (
    now &&
    /^(?:press|select)$/.test(move.verb) &&
    (isField(now) ? is(now, 'focused') : is(now, 'selected') || (now.role === 'radio' && is(now, 'checked')))
  )
    return { evidence: `the ${nameOf(now)} is the current one` };
  const name = move.item?.label ?? move.value ?? '';
  const field = focusedItem(scene.snapshot);
  if (SELECTS_ALL.test(name) && field && isField(field) && (field.selection ?? '') === field.value)
    return { evidence: `all of the ${nameOf(field)} is selected` };
  if (copies(move) || (hasKeypad(scene) && /^(?:.{1,2}|clear|all clear|plus|minus|multiply|divide)$/i.test(name)))
    return { evidence: `${describeMove(move)} was made`, silent: true };
  // A drawn entry cannot say that it is selected, and a click on the one that already is redraws nothing.
  if (move.verb === 'select' && move.item?.source === 'ocr' && move.value === null && !move.range)
    return { evidence: `${describeMove(move)} was made`, silent: true };
  if (effect.redrawn) return { evidence: `${describeMove(move)} redrew the window`, silent: true };
  return { miss: { kind: 'no-effect', text: `Nothing was seen to come of: ${describeMove(move)}.` } };
};

/** Text that went in beside the words that it was to replace reads back as typed all the same. */
function wordsLeft({ item, value }: Move, now: Item | null | undefined, all: MadeMove[]): string | undefined {
  const range = all.findLast(({ move }) => move.range)?.move.range;
  if (!range || !('text' in range) || !item?.value || !now?.value || item.cut) return undefined;
  const count = (text: string) => text.split(range.text).length - 1;
  return count(item.value) > 0 && count(now.value) >= count(item.value) + count(value ?? '') ? range.text : undefined;
}

const readBack: StepCheck = (made, { scene, made: all }) => {
  const { move, effect } = made;
  const now = move.item && counterpart(move.item, scene.snapshot);
  const left = wordsLeft(move, now, all);
  if (left) return failed(`The words ${quoted(left)} are still there.`);
  if (effect.verified || (now && holds(now, move, false))) return seen(made);
  if (effect.reason) return failed(effect.reason);
  // A menu's toggle, or a list that acts at once, takes its state out of sight.
  const hidden = !now || (now.role !== 'button' && now.value === null && stateOf(now) === undefined);
  if (hidden && effect.verified === undefined && effect.effect === 'changed') return seen(made);
  return failed(
    now
      ? `The ${nameOf(now)} reads ${quoted(now.value ?? (stateOf(now) ? 'on' : 'off'))} after: ${describeMove(move)}.`
      : `It could not be read back: ${describeMove(move)}.`,
  );
};

const verified: StepCheck = (made) =>
  made.effect.verified
    ? seen(made)
    : failed(made.effect.reason ?? `It could not be read back: ${describeMove(made.move)}.`);

/** Where the actor had nothing to read back, as in a window with no field, an effect has to do. */
const verifiedOrSeen: StepCheck = (made, attempt) =>
  (made.effect.verified === undefined ? hadEffect : verified)(made, attempt);

const ran: StepCheck = (made, attempt) => {
  const { item } = made.move;
  const now = item && counterpart(item, attempt.scene.snapshot);
  const toggles = item && now && is(item, 'unchecked') && is(now, 'unchecked') && !is(now, 'in-closed-menu');
  // Radio buttons of which none is ever on do not tell their state.
  const isMute =
    item?.role === 'radio' && !attempt.scene.snapshot.items.some((one) => one.role === 'radio' && is(one, 'checked'));
  if (toggles && !isMute) return failed(`The ${nameOf(item)} is still off.`);
  if (item?.role === 'menuitem' && now && is(now, 'expanded'))
    return failed(`The ${nameOf(item)} is a menu and not a command: name one of its entries.`);
  const result = hadEffect(made, attempt);
  // A program's own command, such as Save, often shows nothing. A page's button that shows nothing has done nothing.
  return ('miss' in result || made.effect.redrawn) && item?.chrome
    ? { evidence: `the command ${quoted(item.label)} ran` }
    : result;
};

const STEP_CHECKS: Partial<Record<Action, StepCheck>> = {
  command: ran,
  press: hadEffect,
  'double-press': hadEffect,
  'context-menu': hadEffect,
  hover: hadEffect,
  key: hadEffect,
  drag: hadEffect,
  scroll: hadEffect,
  window: verified,
  set: readBack,
  type: verifiedOrSeen,
  select: verifiedOrSeen,
  open: verifiedOrSeen,
  // A recipe whose script or check fails is a refused move.
  script: ({ move, effect }) => ({ evidence: effect.changes[0] ?? `the recipe ${move.value} ran` }),
};

/** Judges a step whose moves are made. `foreseen` are the plan's checks, which may expect what the program says. */
export function checkStep(action: Action, attempt: Attempt, foreseen: Check[]): StepResult {
  const own = ownMoves(attempt);
  const last = own.at(-1);
  const check = STEP_CHECKS[action];
  if (!last || !check) throw new RangeError(`A '${action}' step has made no move to judge.`);
  if (last.effect.effect === 'refused')
    return {
      miss: {
        kind: last.effect.refusal === 'failed' ? 'check-failed' : 'not-found',
        text: last.effect.reason ?? 'The move was refused.',
      },
    };
  const objection = objectionTo(last, attempt.scene, foreseen);
  if (objection) return failed(objection);
  // A suggestion is pressed after the text was read back, and each row of a selection is read back for itself.
  const judged =
    action === 'set'
      ? own.filter(({ effect }) => effect.effect !== 'refused').slice(0, 1)
      : own.filter(({ effect }) => effect.effect !== 'refused');
  const results = judged.map((made) => check(made, attempt));
  return results.find((result) => 'miss' in result) ?? results.at(-1) ?? check(last, attempt);
}

/** A program may answer one value by clearing another, as a new country does the city, or Apply by going back to the old. `moves` are the run's own. */
export function undoneBy(moves: MadeMove[], { scene }: Attempt): Miss | undefined {
  const gives = ({ move, effect }: MadeMove) =>
    effect.effect !== 'refused' &&
    move.value !== null &&
    (move.verb === 'type' ? move.mode === 'replace' : /^(?:set|select)$/.test(move.verb));
  const last = moves.at(-1);
  const button = last?.move.verb === 'press' ? last.move.item : null;
  const applies = button?.role === 'button' && isButton({ label: button.label, hints: [] }, 'keep');
  const filling = applies ? moves.slice(0, -1) : moves;
  const entered = filling.slice(filling.findLastIndex((made) => !gives(made)) + 1);
  for (const [at, { move }] of entered.entries()) {
    const { item } = move;
    if (!last || !item || item.value === null || entered.slice(at + 1).some((later) => later.move.item?.id === item.id))
      continue;
    const [was, now] = [counterpart(item, last.before), counterpart(item, scene.snapshot)];
    // A field of recipients or tags turns what was typed into an entry beside it.
    const isEntered = appeared(last.before, scene.snapshot).some(
      (entry) =>
        now && sameLine(entry, now) && holding(move.value ?? '', entry.label) && /\p{L}/u.test(move.value ?? ''),
    );
    if (now?.value === '' && isEntered) continue;
    // A form that adds an entry starts afresh, and shows the entry.
    const isShown = appeared(last.before, scene.snapshot).some(({ label }) => holding(move.value ?? '', label));
    if (applies && (!item.value || now?.value !== item.value || isShown)) continue;
    if (item.id !== last.move.item?.id && was && now && holds(was, move, false) && !holds(now, move, false))
      return {
        kind: 'check-failed',
        text: `The ${nameOf(now)} went back to ${quoted(now.value ?? '')} after: ${describeMove(last.move)}.`,
      };
  }
  return undefined;
}
