/** Some of a page's code editors show their text as plain scraps, and take their keys in a field that cannot be seen. */
import { onOneLine } from '../layout.ts';
import type { Item } from '../snapshot.ts';
import { attribute, descendants, type Element, has } from '../tree/outline.ts';
import { itemOf } from './control.ts';
import { rawTextOf } from './naming.ts';

/** In points: its scroll bars hide in an overhang of less than this. */
const OVERHANG = 60;

/** One that scrolls holds only the lines near the view, which must not pass for its text. */
export function isEditor(box: Element): boolean {
  if (!box.web || box.kind !== 'generic' || !attribute(box, 'class').split(' ').includes('CodeMirror')) return false;
  return descendants(box).every(({ bounds }) => (bounds?.height ?? 0) < (box.bounds?.height ?? 0) + OVERHANG);
}

function scrapsIn(element: Element): Element[] {
  if (element.kind === 'textfield' || /gutter|linenumber|measure/i.test(attribute(element, 'class'))) return [];
  return element.kind === 'text' && element.children.length === 0 ? [element] : element.children.flatMap(scrapsIn);
}

export function editorItem(editor: Element): Item {
  const text = scrapsIn(editor).map((scrap, at, all) => {
    const above = all[at - 1]?.bounds;
    const lines =
      above && scrap.bounds && !onOneLine(above, scrap.bounds) ? (scrap.bounds.y - above.y) / above.height : 0;
    return '\n'.repeat(Math.max(0, Math.round(lines))) + rawTextOf(scrap).replaceAll('\u200b', '');
  });
  const isFocused =
    /-focused\b/.test(attribute(editor, 'class')) || descendants(editor).some((one) => has(one, 'focused'));
  const states: Item['states'] = isFocused ? ['focused', 'editable'] : ['editable'];
  return { ...itemOf(editor, 'textarea'), value: text.join(''), states, actions: ['type'] };
}
