/** A snapshot of a page against the page's own DOM. */
import type { Rect } from '../../native/protocol.ts';
import { intersection } from '../../src/core/geometry.ts';
import { TEXTS } from '../../src/core/perceive/items/draft.ts';
import type { Item } from '../../src/core/perceive/snapshot.ts';
import { wordsOf } from '../../src/core/perceive/words.ts';

export interface Control {
  /** Empty when the DOM gives none, and then any will do. */
  label: string;
  bounds: Rect;
  /** Its middle is in view and nothing lies over it. Others may be listed, but need not be. */
  visible: boolean;
}

/** Listed by design, and neither control nor text in the DOM's terms. */
const SURFACES = new Set(['scrollarea', 'canvas', 'image', 'progress']);

const letters = (text: string) => wordsOf(text).join('') || text.trim();

/** `missed`: visible controls with no item of their label in their place. `junk`: items that stand for nothing. */
export function score(all: Item[], truth: { controls: Control[]; text: string }) {
  const items = all.filter(({ chrome }) => !chrome);
  const unmatched = new Set(items);
  const take = ({ bounds }: Control, fits: (item: Item) => boolean) => {
    const item = [...unmatched].find((one) => intersection(one.bounds, bounds) && fits(one));
    if (item) unmatched.delete(item);
    return item;
  };
  const isControl = ({ role }: Item) => !TEXTS.has(role) && !SURFACES.has(role);
  const works = (item: Item) => isControl(item) || (item.actions.length > 0 && !SURFACES.has(item.role));
  const found = new Map<Control, Item | undefined>();
  for (const control of truth.controls) {
    found.set(
      control,
      take(control, (item) => works(item) && (!control.label || letters(item.label) === letters(control.label))),
    );
  }
  // A control under a wrong label is a miss, and is not counted again as junk.
  const misnamed = truth.controls
    .filter((control) => !found.get(control))
    .map((control) => ({ control, as: take(control, isControl) }));
  const written = letters(truth.text);
  return {
    items,
    controls: truth.controls.filter(({ visible }) => visible).length,
    found: [...found.values()].filter(Boolean),
    missed: misnamed.filter(({ control }) => control.visible),
    junk: [...unmatched].filter(
      (item) => isControl(item) || (TEXTS.has(item.role) && !written.includes(letters(item.label))),
    ),
  };
}
