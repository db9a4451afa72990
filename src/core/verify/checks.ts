/** Whether what a plan expects holds on a screen. */

import { is } from '../act/items.ts';
import { nameOf, quoted } from '../act/refused.ts';
import type { Attempt } from '../execute/attempt.ts';
import { contentOf } from '../execute/executor.ts';
import { captioned, cellsOf, isSheetCell, membersOf, passes, stateOf } from '../execute/match/content.ts';
import type { Description, Test } from '../execute/match/description.ts';
import { find, type Match } from '../execute/match/find.ts';
import { folded, holding, placesOf } from '../execute/match/names.ts';
import { inDialog } from '../execute/match/scene.ts';
import { steppersOf, switchOf } from '../execute/operate/set.ts';
import { descriptionOf, testOf, textOfValue } from '../execute/values.ts';
import { barsOf } from '../perceive/items/sheets.ts';
import { mayHide } from '../perceive/long-text.ts';
import { referenceInWords } from '../plan/in-words.ts';
import type { Check } from '../plan/schema.ts';
import { ofFormat } from './format.ts';

export type Finding =
  | { holds: true }
  /** `found` says what is so instead. `unseen` is the thing that has to be in sight before the check can be told. */
  | { holds: false; found: string; unseen?: Description };

const finding = (holds: boolean, found: string): Finding => (holds ? { holds } : { holds, found });

/** A dialog or a window is there by its title, and holds its title and its text. */
function ofFrame(wanted: Description, test: Test, { scene, time }: Attempt): Finding {
  const { snapshot } = scene;
  const title = wanted.role === 'dialog' ? scene.dialog : snapshot.target && snapshot.window;
  const inside = wanted.role === 'dialog' ? snapshot.items.filter((item) => inDialog(item, scene)) : [];
  const content = [title, ...inside.map(({ label }) => label)].join('\n');
  const others =
    wanted.role === 'window' && wanted.name !== undefined ? snapshot.others.map((window) => window.title) : [];
  const isNamed = (text: string) =>
    [wanted.name, wanted.text].every(
      (words) => words === undefined || placesOf(words.replace(/(?:…|\.{3})$/, ''), text).length > 0,
    );
  const there = (title !== null && isNamed(content)) || (test.is !== undefined && others.some(isNamed));
  const found = title === null ? `no ${wanted.role} is open` : `the ${wanted.role} in front is ${quoted(title)}`;
  if (test.is === 'absent') return finding(!there, found);
  return finding(there && passes(test.equals === undefined ? content : (title ?? ''), test, undefined, time), found);
}

function meets(match: Match, wanted: Description, test: Test, attempt: Attempt): boolean {
  const { item, option } = match.referent;
  const state = option === null ? stateOf(item) : item.value === option;
  if (test.is === 'on' || test.is === 'off') return state === (test.is === 'on');
  if (test.is === 'selected' && wanted.text !== undefined)
    return folded(item.selection ?? '') === folded(match.words?.text ?? '');
  if (test.is === 'selected' && !(state || membersOf(match.referent, attempt.scene).some((one) => is(one, 'selected'))))
    return false;
  if (match.referent.kind === 'toggle' && test.equals !== undefined)
    return state !== undefined && state === switchOf(test.equals);
  return passes(shownBy(match, wanted, attempt), test, captioned(match.referent, attempt.scene), attempt.time);
}

function shownBy(match: Match, wanted: Description, attempt: Attempt): string {
  const { row } = match.referent.item;
  const isRow =
    wanted.role === 'row' ||
    [wanted.name, wanted.role, wanted.column, wanted.cell, wanted.text].every((key) => key === undefined);
  if (!isRow || !row) return contentOf(match, wanted, attempt);
  return row.text.endsWith('…') ? cellsOf(match.referent, attempt.scene).join(' | ') : row.text;
}

/** A drawn sheet shows one cell at a time, so each is known from when it was gone to. */
function ofDrawnCell(cell: string, test: Test, { scene, made, time }: Attempt): Finding {
  const since = made.slice(made.findLastIndex(({ move }) => !move.range && move.verb !== 'wait') + 1);
  const bars = [scene.snapshot, ...since.map(({ after }) => after)].map(({ items }) => barsOf(items));
  const content = bars.find((one) => one?.address.value === cell.toUpperCase())?.content.value;
  if (typeof content !== 'string') return { holds: false, found: `${cell} was not seen`, unseen: { cell } };
  const isThere = test.is === undefined || (content === '') === (test.is === 'absent');
  return finding(isThere && passes(content, test, undefined, time), `${cell} holds ${quoted(content)}`);
}

/** Needs a snapshot of everything, since a thing that is out of view is not absent. */
export function check({ on, format, ...comparison }: Check, attempt: Attempt): Finding {
  const [wanted, test] = [descriptionOf(on, attempt), testOf(comparison, attempt)];
  const formatted = format === undefined ? null : ofFormat(wanted, textOfValue(format, attempt), attempt);
  if (formatted && (!formatted.holds || Object.keys(comparison).length === 0))
    return finding(formatted.holds, formatted.found);
  if (wanted.role === 'dialog' || wanted.role === 'window') return ofFrame(wanted, test, attempt);
  if (wanted.cell && barsOf(attempt.scene.snapshot.items)) return ofDrawnCell(wanted.cell, test, attempt);
  const found = ofItems(wanted, test, attempt);
  const words = wanted.text ?? test.contains;
  // That the words were not seen proves nothing of the part of a text that was not read.
  const notSeen = found.holds === (test.is === 'absent');
  if (words === undefined || !notSeen) return found;
  const places =
    wanted.text === undefined ? find(wanted, 'read', attempt).map(({ referent }) => referent) : attempt.scene.targets;
  const long = places.find(({ item }) => mayHide(item, words));
  return long ? finding(false, `only the start of the ${nameOf(long.item)} was read`) : found;
}

function ofItems(wanted: Description, test: Test, attempt: Attempt): Finding {
  const { scene, time } = attempt;
  const what = referenceInWords(wanted);
  const targets = [
    ...scene.targets,
    ...steppersOf(scene).map(({ shown }) => ({
      ...shown,
      item: { ...shown.item, value: shown.item.value ?? shown.item.label },
    })),
  ];
  const matches = find(wanted, 'read', { ...attempt, scene: { ...scene, targets } }).filter(
    ({ lookalike }) => !lookalike,
  );
  if (test.is === 'present' || test.is === 'absent') {
    const shown = matches.filter(
      ({ features, referent }) =>
        !features.near &&
        !features.frame &&
        referent.option === null &&
        (wanted.role === 'menuitem' || !is(referent.item, 'in-closed-menu')),
    );
    if (test.is === 'present')
      return finding(
        shown.some((match) => meets(match, wanted, test, attempt)),
        `${what} is not there`,
      );
    if (shown.length === 0 && scene.snapshot.omitted > 0)
      return finding(false, 'the window holds more than could be read');
    return finding(shown.length === 0, `${what} is still there`);
  }
  // A sheet does not list its empty cells.
  if (matches.length === 0 && wanted.cell && scene.snapshot.items.some(isSheetCell))
    return finding(!test.is && passes('', test, undefined, time), `${what} is empty`);
  const chosen = scene.targets.find(
    ({ item, context }) =>
      item.role === 'radio' && is(item, 'checked') && context.some((text) => holding(wanted.name ?? '', text) === 'is'),
  );
  if (chosen && !test.is)
    return finding(passes(chosen.label, test, undefined, time), `${what} is ${quoted(chosen.label)}`);
  if (matches.length === 0) return { holds: false, found: `${what} is not there`, unseen: wanted };
  const failing = matches.filter((match) => !meets(match, wanted, test, attempt));
  const [first] = failing;
  // Words may stand in a text more than once, and any one place will do.
  if (!first || (wanted.text !== undefined && wanted.pick !== 'all' && failing.length < matches.length))
    return { holds: true };
  return finding(
    false,
    test.is === 'selected' ? `${what} is not selected` : `${what} reads ${quoted(shownBy(first, wanted, attempt))}`,
  );
}

/** The first of the checks that does not hold. */
export function firstFailure(checks: Check[], attempt: Attempt): Extract<Finding, { holds: false }> | undefined {
  return checks.map((one) => check(one, attempt)).find((found) => !found.holds);
}
