/** In a file chooser, the folder that the goal names is gone to and its file is picked, unless a path can be typed. */

import { inView, is } from '../../act/items.ts';
import { folded, isStemOf } from '../../execute/match/names.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { attempts, type Desk, spend, unspent } from './desk.ts';
import { isFileDialog, scopeOf } from './form.ts';
import { endingOf, folderOf } from './values.ts';

export function choosing(wish: Wish, desk: Desk): Step[] {
  const { scene, agenda } = desk;
  const scope = scopeOf(desk);
  if (scene.dialog === null || !agenda.form || !isFileDialog(scope)) return [];
  const listed = ({ text }: Span) => {
    const name = text.replace(/ folder$/i, '');
    return scope.find(
      ({ kind, label }) => kind !== 'field' && (folded(label) === folded(name) || isStemOf(name, label)),
    );
  };
  const takesPath = scope.some(
    ({ item, label }) => item.actions.includes('type') && inView(item) && /^(?:file ?)?name|^save as/i.test(label),
  );
  const named = unspent(desk, spansOf(wish, 'value', 'thing'));
  const [place] = unspent(desk, spansOf(wish, 'place'));
  const [isKnown, folder] = [place && folderOf(place.text), place && listed(place)];
  if (place && folder && !(isKnown && takesPath && named.some((span) => span.is === 'value' || endingOf(span.text)))) {
    spend(desk, place);
    // The folders that every home has are in the side bar.
    return [{ do: isKnown ? 'press' : 'double-press', on: { name: folder.label, pick: 'first' } }];
  }
  const file = named.find((span) =>
    takesPath ? span.is === 'thing' && listed(span) : endingOf(span.text) || listed(span),
  );
  if (!file) return [];
  const entry = listed(file);
  const isTyping = scope.some(({ item }) => item.role === 'textfield' && is(item, 'focused'));
  if (!entry && !isTyping && attempts(desk, 'location')) return [{ do: 'key', value: 'Mod+l' }];
  spend(desk, file);
  agenda.form.filled = true;
  return [entry ? { do: 'select', on: entry.label } : { do: 'type', value: file.text }];
}
