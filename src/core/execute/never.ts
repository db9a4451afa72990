import { parseChord } from '../act/chord.ts';
import { focusedItem, is } from '../act/items.ts';
import type { Move } from '../act/move.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Reference } from '../plan/schema.ts';
import type { Attempt } from './attempt.ts';
import { find } from './match/find.ts';
import { controlName } from './match/names.ts';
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
  const isDefault = (other: Item) => chord?.key === 'Enter' && is(other, 'default') && other.form === aimed?.form;
  return snapshot.items.filter(
    (other) => other.id === aimed?.id || (verb === 'drag' && other.id === value) || isBound(other) || isDefault(other),
  );
}

/** The reference of `never` that a move would touch. One that names a row, or a thing in it, protects the whole row. */
export function forbidding(never: Reference[], move: Move, attempt: Attempt): Reference | undefined {
  if (never.length === 0 || move.verb === 'scroll' || move.verb === 'wait') return undefined;
  const touched = touchedBy(move, attempt);
  const setting = { ...attempt, current: undefined };
  return never.find((reference) => {
    const wanted = descriptionOf(reference, attempt);
    const named = find({ pick: 'all', ...wanted }, 'read', setting).filter(
      ({ features, lookalike }) => !lookalike && !features.near,
    );
    const rows =
      named.length === 0 && wanted.name !== undefined ? find({ in: [wanted.name], pick: 'all' }, 'read', setting) : [];
    return [...named, ...rows].some(({ referent: { item, kind, row, twin, option } }) => {
      if (option !== null) return move.item?.id === item.id && move.value === option;
      const wholeRow =
        row !== null &&
        (wanted.name === undefined || kind === 'row' || kind === 'text' || (!twin && item.role === 'link'));
      const isAlias = (other: Item) =>
        !twin && kind === 'button' && controlName(other.label) === controlName(item.label);
      return touched.some(
        (other) => other === item || isAlias(other) || (wholeRow && attempt.scene.rows.get(row)?.includes(other)),
      );
    });
  });
}
