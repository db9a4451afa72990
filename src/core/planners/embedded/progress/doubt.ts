/** A rule can misread, and a misread step passes its own check. So a step counts as proof only where the goal names it outright. */

import { describeMove } from '../../../act/move.ts';
import { isWaiting } from '../../../execute/dialogs.ts';
import { isSheetCell } from '../../../execute/match/content.ts';
import { holding } from '../../../execute/match/names.ts';
import { inDialog } from '../../../execute/match/scene.ts';
import { demandOf } from '../ground/demand.ts';
import type { Features } from '../ground/features.ts';
import { ACCOUNTED, Matcher } from '../ground/overlap.ts';
import type { Clause } from '../read/clause.ts';
import type { Word } from '../read/words.ts';
import type { Proposal, RunView, Task } from '../task.ts';

/** The most of each sign of guessing that a step may show. */
const TOLERATED: Features = {
  meaning: 0.05,
  unexplained: 0.25,
  conflict: 0,
  nameMissed: 0,
  nearThing: 0,
  nearLabel: 0,
  narrower: 0,
  otherVerb: 0.25,
  fieldMissed: 0.35,
  swallows: 0.5,
  cutShort: 0.5,
  kindClash: 0.4,
  twinUnsettled: 0,
  rivalRow: 0,
  uncontested: 0,
};

/** A sign of guessing weighs less beside a plain proof of another kind. */
function toleratedWith({ fill, recall, labelExact, orderHit, roleNamed, onlyField, kindFits = 0 }: Features): Features {
  const isOwnKind = kindFits > 0.5;
  return {
    ...TOLERATED,
    ...(labelExact && { unexplained: orderHit ? 0.5 : 0.35 }),
    ...(fill && (isOwnKind || roleNamed || onlyField) && { meaning: 1 }),
    ...(recall && labelExact && isOwnKind && { meaning: 1, rivalRow: 1 }),
  };
}

const asksOutcome = (clause: Clause | undefined) => clause?.verbClass === 'act' || clause?.verbClass === 'set';

/** Why having made this move would not show that its clause is met, if it would not. */
export function doubtOn({ features, move, as, achieves }: Proposal, clause: Clause | undefined): string | undefined {
  const limits = Object.entries(toleratedWith(features));
  // `this voucher code` points at a value, and is not the word `code`.
  const echoes = move?.verb === 'type' && !features.valueQuoted && holding(move.value ?? '', move.item?.label ?? '');
  // Pressing a tab or a sheet's cell only shows or selects it, which is not what an order or a wish asks for.
  const isPlace = move?.verb === 'press' && move.item && (move.item.role === 'tab' || isSheetCell(move.item));
  const looks = isPlace && (asksOutcome(clause) || clause?.verbClass === 'state') && !features.verbMatched;
  const guesses = echoes || looks || limits.some(([name, most]) => (features[name as keyof Features] ?? 0) > most);
  if (!guesses || as === 'search') return undefined;
  const taken = move
    ? describeMove(move)
    : achieves.reads === undefined
      ? 'what the screen showed'
      : `“${achieves.reads}”`;
  return `${taken} was a guess at “${clause?.text}”`;
}

/** The doubt that words leave when no move accounted for them, and nothing that the program said on the way. */
export function doubtOnWords(left: Word[], { index, scene, situation: { history } }: Task): string | undefined {
  const said = [scene.snapshot, ...history.map(({ before }) => before)].flatMap(({ items }) =>
    items.filter(({ role, row, chrome }) => /^(?:text|heading|alert)$/.test(role) && !row && !chrome),
  );
  const matches = new Matcher(left).saidBy(said.map(({ label }) => label));
  const wentToWindow = history.some(({ choice }) => choice.serves?.clause === index && choice.move.verb === 'open');
  const open = left.filter(
    (word, at) => !word.generic && (matches[at] ?? 0) < ACCOUNTED && !(wentToWindow && word.lower === 'open'),
  );
  return open.length > 0 ? `“${open.map(({ text }) => text).join(' ')}” was not accounted for` : undefined;
}

/** The doubt about a clause that no move was made for: an order that was taken as met, or a remark that gave a value. */
export function doubtOnIdle({ clause, index, soFar, situation: { history } }: Task): string | undefined {
  // A move with a writer's text, or a routine's, does not say which clause it was for.
  const mayServe = history.some(({ choice }) => !choice.reaches && (choice.serves?.clause ?? index) === index);
  if (soFar.acted || mayServe) return undefined;
  const entered = history.map(({ choice: { move } }) => `${move.value} ${move.item?.label} ${move.item?.row?.text}`);
  const given = clause.remark
    ? clause.words.find(({ literal }) => literal && !entered.some((text) => holding(literal.text, text)))
    : undefined;
  if (given) return `“${given.literal?.text}” was not put anywhere`;
  const orders = !clause.remark && !clause.negated && soFar.filled && demandOf(clause).verb >= 0;
  return orders ? `no move was made for “${clause.text}”` : undefined;
}

/** The doubt about a whole run: nothing was done or found, or a choice was made in a dialog that has not taken it. */
export function doubtOnRun({ clauses, ledger, scene, situation: { history } }: RunView): string | undefined {
  const last = history.findLast(({ choice }) => !choice.reaches)?.choice;
  const found = ledger.byClause.some(({ acted, filled, spent }) => acted || filled || spent.size > 0);
  if (!last) return found || ledger.answers.length > 0 ? undefined : 'nothing on the screen was found to show it';
  const { item } = last.move;
  const isChoice = item && item.role !== 'button' && scene.ids.has(item.id) && inDialog(item, scene);
  const owed = isChoice && isWaiting(scene) && asksOutcome(clauses[last.serves?.clause ?? -1]);
  const heldBack = clauses.some(({ negated }) => negated);
  return owed && !heldBack ? 'the dialog is still waiting for an answer' : undefined;
}
