/** In a file chooser, the folder that the goal names is gone to and its file is picked, unless a path can be typed. */

import { inView } from '../../act/items.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { plainly } from './described.ts';
import { attempts, type Desk, spend, unspent } from './desk.ts';
import { isFileDialog, scopeOf } from './form.ts';
import { entryFor } from './things.ts';
import { endingOf, folderOf } from './values.ts';

export async function choosing(wish: Wish, desk: Desk): Promise<Step[]> {
  const { scene, language, agenda } = desk;
  const scope = scopeOf(desk);
  if (scene.dialog === null || !agenda.form || !isFileDialog(scope)) return [];
  const takesPath = scope.some(
    ({ item, label }) => item.actions.includes('type') && inView(item) && /^(?:file ?)?name|^save as/i.test(label),
  );
  const files = unspent(desk, spansOf(wish, 'value', 'thing')).filter(
    ({ is, text }) => is === 'value' || endingOf(text),
  );
  const [place] = unspent(desk, spansOf(wish, 'place'));
  const isKnown = place !== undefined && folderOf(place.text) !== undefined;
  if (place && !(isKnown && takesPath && files.length > 0) && attempts(desk, `to ${place.text}`)) {
    const entry = await entryFor(plainly(place.text), scene, language, false);
    if (entry?.is === 'entry' && entry.p > 0.85) {
      spend(desk, place);
      // The folders that every home has are in the side bar.
      return [{ do: isKnown ? 'press' : 'double-press', on: { name: entry.name, pick: 'first' } }];
    }
  }
  const [file] = takesPath ? [] : files.filter(({ text }) => endingOf(text));
  if (!file) return [];
  spend(desk, file);
  agenda.form.filled = true;
  return [{ do: 'select', on: file.text }];
}
