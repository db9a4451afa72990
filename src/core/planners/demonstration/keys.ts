/** A key that types nothing, as what it did. */

import { difference } from '../../act/effect/diff.ts';
import { focusedItem, inView, is, isField, isProse } from '../../act/items.ts';
import { isSheetCell } from '../../execute/match/content.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import type { Deed, Demonstration, KeyInput } from './demonstration.ts';
import type { GestureOf } from './gestures.ts';
import { pressOn, rowsSelected, valueGiven } from './pointing.ts';

const MOVES = /^(?:Arrow\w+|Home|End|Page\w+|Tab)$/;
const NAMES = { control: 'Control', alt: 'Alt', shift: 'Shift', meta: 'Meta' };

export const showsMenu = ({ items }: Snapshot) => items.some((item) => item.role === 'menuitem' && inView(item));

function chordOf({ key, modifiers }: KeyInput, platform: Demonstration['platform']): string {
  const shortcut = platform === 'darwin' ? 'meta' : 'control';
  return [...modifiers.map((one) => (one === shortcut ? 'Mod' : NAMES[one])), key === ' ' ? 'Space' : key].join('+');
}

export function keyOf({ key: input, isFresh, ...looks }: GestureOf<'key'>, shown: Demonstration): Deed {
  const [before, after] = [looks.before.snapshot, looks.after.snapshot];
  const value = chordOf(input, shown.platform);
  const plain: Deed = { steps: [{ do: 'key', value }], before, after };
  const focus = isFresh ? focusedItem(before) : undefined;
  if (
    /^(?:Alt|Meta)\+Tab$/.test(
      value.replace('Shift+', '').replace('Mod+Tab', shown.platform === 'darwin' ? 'Meta+Tab' : ''),
    )
  )
    return { ...plain, steps: [] };
  if (/^(?:Enter|Space)$/.test(value) && isFresh) {
    const entries = before.items.filter((item) => item.role === 'menuitem' && inView(item));
    const lit = entries.findLast((item) => (is(item, 'selected') || is(item, 'focused')) && !is(item, 'expanded'));
    const worked =
      /^(?:button|link|tab)$/.test(focus?.role ?? '') || (value === 'Space' && focus?.actions.includes('press'));
    const item = lit ?? (worked && entries.length === 0 ? focus : undefined);
    if (item && !isField(item)) return pressOn(item, before, after, shown);
  }
  if (showsMenu(after) && (!showsMenu(before) || MOVES.test(input.key))) return { ...plain, opensMenu: true };
  if (value === 'Mod+a') return { ...plain, isPlacing: !rowsSelected(before, after, false, shown) };
  if (!MOVES.test(input.key) || input.modifiers.includes('alt')) return plain;
  const holder = focusedItem(before);
  if (holder && isProse(holder) && /^(?:Mod\+)?(?:Shift\+)?(?:Home|End|ArrowLeft|ArrowRight)$/.test(value))
    return { ...plain, isPlacing: true };
  const given =
    focus && input.key !== 'Tab' && !input.modifiers.length ? valueGiven(focus, before, after, shown) : undefined;
  const now = focusedItem(after);
  if (now?.role === 'radio' && is(now, 'checked') && input.key !== 'Tab') return pressOn(now, after, after, shown);
  const rows = input.key === 'Tab' ? undefined : rowsSelected(before, after, input.modifiers.includes('shift'), shown);
  const { changes, focusOnly } = difference(before, after);
  const staysPut = changes.every((text) => /^(?:scrolled|selected the words)/.test(text));
  return (
    given ??
    rows ?? {
      ...plain,
      isPlacing:
        (input.key === 'Tab' && !(focus && isProse(focus))) ||
        focusOnly ||
        staysPut ||
        (now !== undefined && isSheetCell(now)),
    }
  );
}
