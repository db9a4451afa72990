/** Everything on a screen that a description fits. */

import { inView, is, isField } from '../../act/items.ts';
import { isAddress } from '../../perceive/items/sheets.ts';
import type { Item, Role } from '../../perceive/snapshot.ts';
import type { Attempt } from '../attempt.ts';
import { isAction } from './buttons.ts';
import { afterCaption, under } from './captions.ts';
import { cellIn, cellsOf, isInColumn, isSheetCell, measureOf, membersOf, passes, stateOf, textOf } from './content.ts';
import type { Description } from './description.ts';
import { type MatchFeatures, oddsOf } from './likelihood.ts';
import { controlName, folded, holding, isMisread, isStemOf, isTitled, nearness, placesOf } from './names.ts';
import { type ControlKind, inDialog, type Referent, type Scene, sameLine, sameness } from './scene.ts';
import { type Words, wordsIn } from './text.ts';

export type Setting = Pick<Attempt, 'scene' | 'time' | 'current' | 'list'>;
export type Use = 'press' | 'set' | 'type' | 'select' | 'read';

export interface Match {
  referent: Referent;
  features: MatchFeatures;
  odds: number;
  /** It is a thing of the user's whose name is only near the one given, so nothing is done to it unasked. */
  lookalike: boolean;
  /** For `text`. */
  words?: Words;
  /** For a name that heads its own text, `Total: $42`, the rest of it. */
  rest?: string;
}

const SUITS: Record<Use, Partial<Record<ControlKind, number>>> = {
  press: { button: 1, toggle: 0.55, option: 0.55, row: 0.55, field: 0.5, text: 0.5 },
  set: { field: 1, toggle: 1, option: 0.55 },
  type: { field: 1 },
  select: { row: 1, option: 1, button: 0.5, toggle: 0.5, field: 0.5, text: 0.5 },
  read: { field: 1, toggle: 1, option: 0.55, row: 0.55, text: 0.55, button: 0.5 },
};

function suitOf({ item, kind }: Referent, use: Use): number | undefined {
  if (use === 'set' || use === 'type') {
    // With no tree, a caption stands for the box beside it.
    if (isSheetCell(item) || item.source === 'ocr') return kind === 'field' || kind === 'row' ? 1 : 0.5;
    if (use === 'set' && (item.role === 'menuitem' || (item.role === 'treeitem' && stateOf(item) !== undefined)))
      return 0.55;
    if (use === 'type' && !isField(item) && !is(item, 'editable')) return undefined;
  }
  const inert =
    use === 'press' &&
    kind === 'text' &&
    item.source !== 'ocr' &&
    (item.role === 'heading' || !item.actions.includes('press'));
  return inert ? 0.15 : SUITS[use][kind];
}

/** Toolkits call a switch a tick box, so these two are one even where a reference has no name to go by. */
const TICKS: Role[] = ['checkbox', 'switch'];
const AKIN: Role[][] = [
  ['textfield', 'textarea', 'combobox', 'spinbutton', 'password', 'date', 'time'],
  ['slider', 'spinbutton'],
  ['checkbox', 'switch', 'menuitem'],
  ['button', 'link', 'menuitem', 'tab', 'image'],
  ['option', 'radio', 'listitem', 'treeitem'],
  ['text', 'heading', 'alert'],
];

/** A file, a person, a row, a choice in a list: what the user named, and no program. */
function isData({ item, kind, row, twin }: Referent): boolean {
  if (kind === 'row' || (kind === 'option' && item.role !== 'radio')) return true;
  return row !== null && !twin && kind !== 'field' && item.role !== 'button' && item.role !== 'menuitem';
}

type Fit = Pick<Match, 'features' | 'lookalike' | 'rest'>;
const fitOf = (features: MatchFeatures, lookalike = false): Fit => ({ features, lookalike });

function nameFit(name: string, referent: Referent, use: Use): Fit | null {
  const { item, hints } = referent;
  const label = isSheetCell(item) && !isAddress(name) ? textOf(item) : referent.label;
  const data = isData(referent);
  const same = data ? folded : controlName;
  if (same(name) === same(label))
    return fitOf({ named: 1, verbatim: Number(label.replace(/[:…]$|\.{3}$/, '') === name) });
  // A dropdown is pressed by what it shows, which may be all the name that it has.
  if (
    use === 'press' &&
    item.role === 'combobox' &&
    referent.option === null &&
    controlName(item.value ?? '') === controlName(name)
  )
    return fitOf({ named: 1, verbatim: Number(item.value === name), unsuited: 0 });
  const rest = use === 'read' ? afterCaption(name, label, item) : undefined;
  if (rest) return { ...fitOf({ named: 1 }), rest };
  if (item.source === 'ocr' && isMisread(name, label)) return fitOf({ near: 1 });
  if (hints.some((hint) => controlName(hint) === controlName(name))) return fitOf({ hinted: 1 });
  const headsRow =
    folded(label).startsWith(`${folded(name)} `) && item.row?.text.split(' | ').map(folded).includes(folded(name));
  if (referent.kind === 'toggle' && headsRow) return fitOf({ hinted: 1 });
  const isWorked = referent.kind === 'button' || referent.kind === 'toggle' || item.role === 'radio';
  if (isWorked && !isAction(name) && isTitled(name, label)) return fitOf({ near: 1 });
  if (!data && controlName(label.replace(/ ?\(\d+\)$/, '')) === controlName(name)) return fitOf({ named: 1 });
  if (data && item.role !== 'link' && isStemOf(name, label)) return fitOf({ hinted: 1 });
  if (data) return holding(name, label) || nearness(name, label)?.unsaid === 0 ? fitOf({ near: 1 }, true) : null;
  // A long label is prose, and holds many a name by chance.
  const near = [label, ...(label ? [] : hints)].map((text) => text.length < 120 && nearness(name, text)).find(Boolean);
  if (!near || (referent.kind === 'text' && near.unsaid > 0)) return null;
  const isLonger = holding(name, label) === 'longer' && name.includes(' ') && !/^(?:button|field)$/.test(referent.kind);
  // A link that bears a proper name leads to a person or a thing, and a letter's difference makes it another.
  const isOther =
    item.role === 'link' &&
    near.synonym === 0 &&
    /^\p{Lu}\S+(?: \p{Lu}\S+)+$/u.test(label) &&
    (near.misspelt > 0 || holding(name, label) === 'longer');
  // What a field holds is not written over on the strength of a synonym.
  const overwrites = use === 'set' && near.synonym > 0 && /^text(?:field|area)$/.test(item.role) && Boolean(item.value);
  return fitOf({ near: 1, ...near }, isLonger || isOther || overwrites);
}

/** What stands just before a control on its line, which a person takes for its row. */
function lineOf({ item, order, kind }: Referent, { snapshot }: Scene): string[] {
  const before = kind === 'button' && !item.chrome ? snapshot.items.slice(Math.max(order - 4, 0), order) : [];
  return before
    .filter((other) => /^(?:link|text)$/.test(other.role) && sameLine(item, other))
    .map(({ label }) => label);
}

function placeFit(words: string, referent: Referent, scene: Scene): 'is' | 'has' | 'longer' | null {
  const { item, context, row } = referent;
  const dialog = scene.dialog !== null && inDialog(item, scene) ? [scene.dialog] : [];
  const groups = [...context.slice(row === null ? 0 : 1), ...dialog].filter((text) => text !== item.column);
  const found = [...(row === null ? lineOf(referent, scene) : cellsOf(referent, scene)), ...groups].map((text) =>
    isStemOf(words, text) ? 'has' : holding(words, text),
  );
  if (found.includes('is') || groups.some((text) => controlName(text) === controlName(words))) return 'is';
  if (found.includes('has') || (row === null && groups.some((text) => nearness(words, text)))) return 'has';
  if (found.includes('longer')) return 'longer';
  // Words may run over several cells: `Tom Lunch`.
  const parts = words.split(words.includes(' | ') ? ' | ' : ' ');
  const cells = row === null || parts.length < 2 ? [] : cellsOf(referent, scene);
  if (cells.length > 0 && parts.every((part) => cells.some((cell) => holding(part, cell) === 'is'))) return 'is';
  return placesOf(words, cells.join(' ')).length > 0 ? 'has' : null;
}

function isWhere(referent: Referent, tests: NonNullable<Description['where']>, { scene, time }: Setting): boolean {
  return tests.every((test) => {
    const own =
      test.column === undefined ? membersOf(referent, scene) : [cellIn(referent, test.column, scene) ?? []].flat();
    const hasState = (item: Item) =>
      ({
        present: textOf(item) !== '',
        absent: textOf(item) === '',
        selected: is(item, 'selected'),
        on: stateOf(item) === true,
        off: stateOf(item) === false,
      })[test.is ?? 'present'];
    if (own.length === 0) return test.is === 'absent';
    return own.some((item) => (!test.is || hasState(item)) && passes(textOf(item), test, item, time));
  });
}

/** A sheet's first row names its columns, and is no row of its data. */
const isHeader = ({ item }: Referent, { targets }: Scene) =>
  item.role === 'columnheader' ||
  (isSheetCell(item) && item.row?.index === 0 && targets.some((other) => other.item.column));

function wantsRows({ name, role, column, cell, text }: Description, use: Use): boolean {
  return (
    role === 'row' ||
    (use !== 'set' && use !== 'type' && [name, role, column, cell, text].every((key) => key === undefined))
  );
}

function matchesOf(referent: Referent, wanted: Description, use: Use, setting: Setting): Match[] {
  const { scene } = setting;
  const { item, row, kind } = referent;
  const { name, role, column, cell, text, where } = wanted;
  const suit = suitOf(referent, use);
  if (suit === undefined || (name === undefined && (is(item, 'in-closed-menu') || referent.option !== null))) return [];
  const frame = scene.web && item.chrome === true;
  if (frame && (name === undefined || /^(?:close|minimi[sz]e|maximi[sz]e)$/i.test(item.label))) return [];
  const features: MatchFeatures = { unsuited: name === undefined ? 0 : 1 - suit, frame: Number(frame) };
  if (wantsRows(wanted, use)) {
    if ((row === null && kind !== 'row') || kind === 'field' || isHeader(referent, scene)) return [];
  } else if (role !== undefined && role !== item.role && !(role === 'option' && referent.option !== null)) {
    const akin = name === undefined ? [TICKS] : AKIN;
    if (!akin.some((roles) => roles.includes(item.role) && roles.some((one) => one === role))) return [];
    features.otherRole = 1;
  }
  if (cell !== undefined && !(isSheetCell(item) && isInRange(item.label, cell))) return [];
  if (column !== undefined && !(isInColumn(item, column) || cellIn(referent, column, scene) === item)) return [];
  if (column !== undefined && isHeader(referent, scene)) return [];
  const named = name === undefined ? fitOf({ named: 1 }) : nameFit(name, referent, use);
  const places = named ? (wanted.in ?? []).map((words) => placeFit(words, referent, scene)) : [];
  if (!named || places.includes(null) || (where && !isWhere(referent, where, setting))) return [];
  Object.assign(features, named.features, { partlyIn: Number(places.includes('has')) });
  const match = {
    referent,
    features,
    odds: oddsOf(features),
    lookalike: named.lookalike || places.includes('longer'),
    rest: named.rest,
  };
  if (text === undefined) return [match];
  const held = wordsIn(referent, text, wanted.whole, scene);
  // The text beside a field has become its label, and is still there. An empty field's may be only an example.
  const inLabel =
    use === 'read' && held.length === 0 && isField(item) && item.value && placesOf(text, item.label).length > 0;
  const found = inLabel ? [{ text, occurrence: 1, line: `${item.label} ${item.value}` }] : held;
  return found.map((words) => ({ ...match, words }));
}

function placeOfCell(address: string): [number, number] {
  const [, letters = '', digits] = /([A-Z]+)\$?(\d+)/.exec(address.toUpperCase()) ?? [];
  return [[...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0), Number(digits)];
}

export function isInRange(address: string, range: string): boolean {
  const corners = range.split(':').map(placeOfCell);
  return placeOfCell(address).every(
    (at, axis) =>
      corners.some((corner) => (corner[axis] ?? 0) <= at) && corners.some((corner) => (corner[axis] ?? 0) >= at),
  );
}

/** Equal for matches that are one thing, or do the same. */
function identityOf({ referent, words }: Match, wanted: Description, use: Use): string {
  const { item, kind, row, option } = referent;
  if (wantsRows(wanted, use)) return row ?? item.id;
  const apart =
    wanted.name === undefined || wanted.pick !== undefined || use === 'read' || kind === 'field' || kind === 'toggle';
  if (words || (apart && !item.chrome) || isSheetCell(item)) return `${item.id} ${option} ${words?.occurrence}`;
  return item.role === 'menuitem' ? `${controlName(item.label)} ${item.shortcut ?? item.groups}` : sameness(referent);
}

function picked(matches: Match[], pick: Description['pick'], scene: Scene): Match[] {
  if (pick === undefined || pick === 'all') return matches;
  if (typeof pick !== 'object') {
    const place = pick === 'first' ? 1 : pick === 'last' ? -1 : pick;
    return [matches.at(place > 0 ? place - 1 : place) ?? []].flat();
  }
  const [column, sign] = 'least' in pick ? [pick.least, 1] : [pick.greatest, -1];
  const measured = matches.flatMap((match) => {
    const cell = cellIn(match.referent, column, scene);
    const value = cell ? measureOf(cell) : null;
    return value === null ? [] : [{ match, value: sign * value }];
  });
  const least = measured.reduce((best, { value }) => Math.min(best, value), Infinity);
  return measured.filter(({ value }) => value === least).map(({ match }) => match);
}

/** The first fit after the caption that `in` names. A button there might be another thing's. */
function inSection(wanted: Description, use: Use, setting: Setting): Match[] {
  const [words, ...others] = wanted.in ?? [];
  if (words === undefined || (wanted.name === undefined && wanted.role === undefined)) return [];
  const { scene } = setting;
  const isOwn = ({ item, kind }: Referent) =>
    scene.snapshot.url === null ? item.role !== 'button' && inView(item) : kind === 'field' && !item.row;
  const found = under(words, scene)
    .filter(isOwn)
    .flatMap((one) => matchesOf(one, { ...wanted, in: others }, use, setting));
  return found.filter(({ features }) => !features.near).slice(0, wanted.pick === undefined ? 1 : undefined);
}

/** The field of a table's row that the name heads, where the field's own label is something else. */
function besideCaption({ name, ...rest }: Description, use: Use, setting: Setting): Match[] {
  const { scene } = setting;
  const field = name === undefined ? undefined : under(name, scene).find(({ kind }) => kind === 'field');
  const heads = field && controlName(cellsOf(field, scene)[0] ?? '') === controlName(name ?? '');
  return field && heads ? matchesOf(field, rest, use, setting) : [];
}

/** A match this far under the best, in log odds, is no rival to it. */
const RIVALS_WITHIN = 2.9;

/** The things that fit about equally well, in reading order, each once. */
export function find(wanted: Description, use: Use, setting: Setting): Match[] {
  const { scene, current, list, time } = setting;
  const left = (wanted.except ?? []).flatMap((other) => {
    const found = find(other, 'read', { scene, time });
    return found.length > 0 || other.name === undefined ? found : find({ in: [other.name] }, 'read', setting);
  });
  const isLeftOut = ({ referent }: Match) =>
    left.some(
      ({ referent: other }) =>
        (other.item === referent.item && other.option === referent.option) ||
        (other.row !== null && other.row === referent.row && other.kind !== referent.kind) ||
        (other.row !== null && other.row === referent.row && referent.kind !== 'toggle'),
    );
  let matches = scene.targets.flatMap((referent) => matchesOf(referent, wanted, use, setting));
  if (matches.length === 0) matches = inSection(wanted, use, setting);
  const beside =
    /^(?:set|type)$/.test(use) && matches.every(({ features }) => features.near) && besideCaption(wanted, use, setting);
  if (beside && beside.length > 0) matches = beside;
  const prefer = (test: (match: Match) => unknown) => {
    if (matches.some(test)) matches = matches.filter(test);
  };
  // Once the row is gone, a table that is read may be another screen's.
  const keepsToRow = list !== undefined && (current || use !== 'read');
  if (keepsToRow && [wanted.pick, wanted.in, wanted.where, wanted.cell].every((key) => key === undefined))
    matches = matches.filter(({ referent: { item, row } }) => item.row?.list !== list || row === current?.row);
  if (current && wanted.pick === undefined) {
    prefer(({ referent, words }) => referent.item === current.item && words && words.occurrence === current.occurrence);
    prefer(({ referent }) => referent.item === current.item || (referent.row !== null && referent.row === current.row));
    prefer(
      ({ referent }) => referent.item === current.item && referent.kind === current.kind && wanted.name === undefined,
    );
  }
  prefer(({ lookalike }) => !lookalike);
  // The first and the last are counted among what can be seen.
  if (wanted.pick !== undefined) prefer(({ referent }) => !is(referent.item, 'in-closed-menu'));
  if (use !== 'read')
    prefer(({ referent, features }) => inDialog(referent.item, scene) && (features.unsuited ?? 0) <= 0.5);
  if (wanted.pick === undefined) prefer(({ features }) => !features.partlyIn || features.near || features.frame);
  prefer(({ features }) => !features.near && !features.frame && (features.unsuited ?? 0) <= 0.5);
  prefer(
    ({ referent }) =>
      !is(referent.item, 'in-closed-menu') &&
      referent.kind !== 'text' &&
      referent.item.chrome === true &&
      matches.every(({ referent: other }) => other.item.chrome),
  );
  if (wanted.pick === undefined) prefer(({ features }) => !features.otherRole && !features.near);
  if (use === 'select') prefer(({ referent, features }) => referent.kind === 'row' && features.verbatim);
  if (use === 'press' && wanted.pick === undefined) {
    // What is there to be pressed comes before a choice in a closed dropdown.
    prefer(
      ({ referent: { item, kind }, features }) =>
        kind === 'toggle' &&
        inView(item) &&
        !features.near &&
        matches.every(({ referent: other }) => other.item === item || other.option !== null),
    );
    // A place in a side bar is gone to by a press, which only selects its folder in the list beside it.
    const isPlace = ({ referent: { item } }: Match) => item.role === 'listitem' && !scene.web;
    if (matches.every((match) => isPlace(match) || /^(?:cell|text)$/.test(match.referent.item.role))) prefer(isPlace);
  }
  if (use === 'type') prefer(({ referent: { item } }) => !is(item, 'readonly'));
  // An empty box that takes nothing is only a place for messages.
  if (wanted.name === undefined && wanted.pick === undefined)
    prefer(({ referent: { item } }) => !is(item, 'readonly') || item.value !== '');
  if (wanted.text !== undefined && use === 'select')
    prefer(({ referent }) => isField(referent.item) && !referent.item.chrome);
  const odds = ({ odds: own, features }: Match) =>
    wanted.pick === undefined ? own : oddsOf({ ...features, verbatim: 0 });
  const best = matches.reduce((most, match) => Math.max(most, odds(match)), -Infinity);
  const distinct = new Map<string, Match>();
  for (const match of matches) {
    const key = identityOf(match, wanted, use);
    const worth = (one: Match) =>
      one.odds -
      Number(one.referent.kind === 'toggle' && wantsRows(wanted, use)) -
      Number(is(one.referent.item, 'disabled'));
    const known = distinct.get(key);
    if (odds(match) > best - RIVALS_WITHIN && !isLeftOut(match) && (!known || worth(match) > worth(known)))
      distinct.set(key, match);
  }
  return picked([...distinct.values()], wanted.pick, scene);
}
