/** The values of controls that keep them in their parts: dropdowns, lists, dates and times. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import { attribute, descendants, type Element, has } from '../tree/outline.ts';
import { tidy } from '../words.ts';
import { contentOf, nameOf } from './naming.ts';

const CHOICE_KINDS = new Set(['option', 'menuitem', 'listitem']);

export function choicesIn(element: Element): Element[] {
  return descendants(element).filter(({ kind }) => CHOICE_KINDS.has(kind));
}

export function choiceLabel(choice: Element): string {
  return nameOf(choice) || contentOf(choice);
}

export function chosenIn(element: Element): string {
  const chosen = choicesIn(element).filter((choice) => has(choice, 'selected') || has(choice, 'checked'));
  return chosen.map(choiceLabel).join(', ');
}

type Segment = 'year' | 'month' | 'day' | 'week' | 'hour' | 'minute' | 'second' | 'half';

/** A segment's name is in the user's language, but its greatest value is not. */
function segmentOf(part: Element, found: Map<Segment, number | null>, isTime: boolean): Segment {
  const most = part.node.range?.max ?? 0;
  if (most === 2) return 'half';
  if (most === 59) return found.has('minute') ? 'second' : 'minute';
  if (most === 53) return 'week';
  if (most > 999) return 'year';
  if (isTime || (found.has('year') && found.has('month') && found.has('day'))) return 'hour';
  return most <= 12 && !found.has('month') ? 'month' : 'day';
}

/** A date or time input's value in ISO form; empty until every segment is filled. */
export function isoValue(element: Element): string {
  const parts = descendants(element).filter(({ kind }) => kind === 'spinbutton');
  if (parts.length === 0) return tidy(element.node.value);
  const found = new Map<Segment, number | null>();
  for (const part of parts) {
    const segment = segmentOf(part, found, onlyOnLinux(element.node, 'input-type') === 'time');
    const now = part.node.range?.now ?? 0;
    // An empty segment stands at 0, and a filled one that does is written with two digits.
    found.set(segment, now > 0 || /^\d\d$/.test(attribute(part, 'value-text')) ? now : null);
  }
  if ([...found.values()].includes(null)) return '';
  const half = found.get('half');
  if (half) found.set('hour', ((found.get('hour') ?? 0) % 12) + (half === 2 ? 12 : 0));
  const written = (segments: Segment[], between: string) =>
    segments
      .filter((segment) => found.has(segment))
      .map(
        (segment) =>
          (segment === 'week' ? 'W' : '') + String(found.get(segment)).padStart(segment === 'year' ? 4 : 2, '0'),
      )
      .join(between);
  return [written(['year', 'month', 'week', 'day'], '-'), written(['hour', 'minute', 'second'], ':')]
    .filter(Boolean)
    .join('T');
}
