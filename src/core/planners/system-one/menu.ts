/** The moves that one request offers, as three short lists: kinds of action, items and values. */
import { focusedItem, isField, isSecret } from '../../act/items.ts';
import { type Move, moveKey } from '../../act/move.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Situation } from '../decision.ts';
import type { Candidate } from '../embedded/candidates.ts';
import { readGoal } from '../embedded/read/read-goal.ts';
import { outgoing, triedHere } from '../model/briefing.ts';

export const KINDS = {
  press: 'Click an item',
  fill: 'Put text or a value in a field, list or slider, with no click first',
  'double-press': 'Double-click an item',
  'context-menu': 'Right-click an item',
  hover: 'Point at an item',
  key: 'Press a key',
  scroll: 'Scroll',
  drag: 'Drag an item',
  open: 'Go to another app, window or site',
  window: 'Close or minimise the window',
  script: 'Run a recipe',
  wait: 'Wait for loading',
};
export type Kind = keyof typeof KINDS;

/** A move as the three answers that would choose it. */
export interface MoveOption {
  choice: Candidate['choice'];
  kind: Kind;
  item: Item | null;
  value: string | null;
}

export interface OptionLists {
  options: MoveOption[];
  /** Best first, since the model leans to the first option. */
  items: Item[];
  values: string[];
}

export const TO_BE_WRITTEN = 'text that the goal does not give';
/** The scorer's own choice of values comes first, so more than this are rarely of use. */
const MOST_SPANS = 4;

function kindOf({ verb, value }: Move): Kind {
  if (verb === 'type') return 'fill';
  if (verb === 'select') return value === null ? 'press' : 'fill';
  if (verb === 'set') return value === 'on' || value === 'off' ? 'press' : 'fill';
  return verb;
}

function optionOf(choice: Candidate['choice'], items: Item[]): MoveOption {
  const { move } = choice;
  const kind = kindOf(move);
  const quoted = (text: string) => `'${outgoing(text, 80)}'`;
  const option = { choice, kind, item: move.item };
  if (kind === 'fill') return { ...option, value: move.value === null ? TO_BE_WRITTEN : quoted(move.value) };
  if (kind === 'press' || move.value === null) return { ...option, value: null };
  const onto = kind === 'drag' ? items.find(({ id }) => id === move.value) : undefined;
  const words = [onto ? `to ${quoted(onto.label)}` : move.value, ...Object.values(move.args ?? {})].join(' ');
  return { ...option, value: `${kind} ${outgoing(words, 80)}` };
}

/** An option that cannot work, or that means the same as another, splits the vote and reads as doubt. */
function worthOffering(candidates: Candidate[], situation: Situation): Candidate[] {
  const { snapshot } = situation;
  const tried = triedHere(situation).filter(({ effect }) => effect.refusal !== 'stale');
  const spent = new Set(tried.map(({ choice }) => moveKey(choice.move)));
  const form = focusedItem(snapshot)?.form;
  const hasButton = form !== undefined && snapshot.items.some((item) => item.form === form && item.role === 'button');
  return candidates.filter(({ choice: { move, serves } }) => {
    if (spent.has(moveKey(move)) || (move.item && isSecret(move.item))) return false;
    if (serves) return true;
    return move.verb === 'wait' ? snapshot.loading : !(move.verb === 'key' && move.value === 'Enter' && hasButton);
  });
}

/** The scorer may have paired a text with the wrong field, so any of the goal's texts may go in any field. */
function crossed(options: MoveOption[], { goal, guidance, snapshot }: Situation): MoveOption[] {
  const typed = options.filter(({ choice: { move } }) => move.verb === 'type' && move.item && isField(move.item));
  const spans = [goal, ...guidance.map(({ text }) => text)]
    .flatMap((words) => readGoal(words).clauses.flatMap(({ values }) => values))
    .filter(({ form }) => form !== 'reference')
    .sort((a, b) => Number(a.form === 'loose') - Number(b.form === 'loose'));
  const texts = new Set([...typed.flatMap(({ choice }) => choice.move.value ?? []), ...spans.map(({ text }) => text)]);
  return [...new Set(typed.map(({ item }) => item))].flatMap((item) =>
    [...[...texts].slice(0, MOST_SPANS), null]
      .filter((value) => value === null || value !== item?.value)
      .map((value) => optionOf({ kind: 'move', move: { verb: 'type', item, value } }, snapshot.items)),
  );
}

function distinct(options: MoveOption[]): MoveOption[] {
  const seen = new Set<string>();
  return options.filter(({ kind, item, value }) => {
    const key = JSON.stringify([kind, item?.id, value]);
    return !seen.has(key) && seen.add(key);
  });
}

export interface Portion {
  /** Items that were offered already, to a server that cannot take them all at once. */
  skip: number;
  items: number;
  values: number;
}

/** `more` says whether any item is left for a wider or a later list. */
export function listsOf(
  candidates: Candidate[],
  situation: Situation,
  portion: Portion,
): OptionLists & { more: boolean } {
  const all = worthOffering(candidates, situation).map(({ choice }) => optionOf(choice, situation.snapshot.items));
  const ranked = [...new Map(all.flatMap(({ item }) => (item ? [[item.id, item] as const] : []))).values()];
  const ids = new Set(ranked.slice(portion.skip, portion.skip + portion.items).map(({ id }) => id));
  const listed = all.filter(({ item }) => !item || ids.has(item.id));
  const scored = listed.filter(({ choice }) => choice.serves);
  const whole = distinct([...scored, ...listed.filter(({ item }) => !item), ...crossed(listed, situation), ...listed]);
  const wanted = [...new Set(whole.flatMap(({ value }) => value ?? []))];
  const values = wanted.slice(0, portion.values);
  const options = whole.filter(({ value }) => value === null || values.includes(value));
  const items = ranked.filter(({ id }) => options.some(({ item }) => item?.id === id));
  return {
    options,
    items,
    values,
    more: ranked.length > portion.skip + portion.items || wanted.length > values.length,
  };
}
