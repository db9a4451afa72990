import { parseChord } from '../act/chord.ts';
import { counterpart, focusedItem, is, isField, isProse } from '../act/items.ts';
import type { Move } from '../act/move.ts';
import { barsOf } from '../perceive/items/sheets.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Reference } from '../plan/schema.ts';
import type { Attempt, MadeMove } from './attempt.ts';
import type { Description } from './match/description.ts';
import { find, isInRange } from './match/find.ts';
import { controlName, placesOf } from './match/names.ts';
import { inDialog } from './match/scene.ts';
import { descriptionOf } from './values.ts';

/** What a move would work, the button behind a shortcut or behind Enter included. */
function touchedBy({ verb, item, value }: Move, { scene: { snapshot }, platform }: Attempt): Item[] {
  const aimed = item ?? (verb === 'key' || verb === 'type' ? focusedItem(snapshot) : undefined);
  const chord = verb === 'key' ? parseChord(value ?? '', platform) : null;
  const written = chord && controlName([...chord.modifiers, chord.key].sort().join('+'));
  const isBound = ({ shortcut = '' }: Item) =>
    controlName(
      shortcut.toLowerCase().replace('ctrl', 'control').replace('cmd', 'meta').split('+').sort().join('+'),
    ) === written;
  // Outside a document, a line break in a text is Enter, and a tab goes on to the next fields.
  const typed = verb === 'type' && !(aimed && isProse(aimed)) ? (value ?? '') : '';
  const enters = chord?.key === 'Enter' || typed.includes('\n');
  const isDefault = (other: Item) =>
    other.form === aimed?.form && ((enters && is(other, 'default')) || (typed.includes('\t') && !other.chrome));
  return snapshot.items.filter(
    (other) => other.id === aimed?.id || (verb === 'drag' && other.id === value) || isBound(other) || isDefault(other),
  );
}

/** Whether a reference covers any of the items. One that names a row, or a thing in it, covers the whole row. */
function covers(wanted: Description, touched: Item[], move: Move, { scene, time }: Attempt): boolean {
  if (wanted.role === 'dialog') {
    const isNamed = wanted.name === undefined || placesOf(wanted.name, scene.dialog ?? '').length > 0;
    return isNamed && touched.some((item) => inDialog(item, scene));
  }
  const bars = barsOf(scene.snapshot.items);
  if (bars && wanted.cell && touched.includes(bars.content)) return isInRange(bars.address.value ?? '', wanted.cell);
  const all = (description: Description) => find({ pick: 'all', ...description }, 'read', { scene, time });
  // Whatever a step would take for the name is spared under it, a near name too.
  const named = all(wanted);
  const rows =
    wanted.name !== undefined && named.every(({ features }) => features.near) ? all({ in: [wanted.name] }) : [];
  const grouped =
    wanted.in && !wanted.name && !wanted.role ? touched.flatMap(({ role }) => all({ ...wanted, role })) : [];
  return [...named, ...rows, ...grouped].some(({ referent: { item, kind, row, twin, option } }) => {
    if (option !== null) return move.item?.id === item.id && move.value === option;
    const wholeRow =
      row !== null &&
      (wanted.name === undefined || kind === 'row' || kind === 'text' || (!twin && item.role === 'link'));
    const isAlias = (other: Item) => !twin && kind === 'button' && controlName(other.label) === controlName(item.label);
    return touched.some(
      (other) => other === item || isAlias(other) || (wholeRow && scene.rows.get(row)?.includes(other)),
    );
  });
}

/** The reference of `never` that a move would touch. */
export function forbidding(never: Reference[], move: Move, attempt: Attempt): Reference | undefined {
  if (never.length === 0 || move.verb === 'scroll' || move.verb === 'wait') return undefined;
  const touched = touchedBy(move, attempt);
  return never.find((reference) => covers(descriptionOf(reference, attempt), touched, move, attempt));
}

/** The reference of `never` that a move has reached by way of another control, as `Select all` does a row. */
export function drawnIn(never: Reference[], { move, before }: MadeMove, attempt: Attempt): Reference | undefined {
  if (never.length === 0) return undefined;
  const isChosen = (item: Item) => is(item, 'checked') || is(item, 'selected');
  const changed = attempt.scene.snapshot.items.filter((item) => {
    const was = item.chrome ? undefined : counterpart(item, before);
    return was && ((isChosen(item) && !isChosen(was)) || (isField(item) && item.value !== was.value));
  });
  return changed.length === 0
    ? undefined
    : never.find((reference) => covers(descriptionOf(reference, attempt), changed, move, attempt));
}
