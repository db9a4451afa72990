/** A page's text markers. Here one is an offset into all of the page's text, and a range is a pair of those. */
import type { Element, Process } from './process.ts';

type Marker = { marker: number };
export type MarkerRange = { marker: [number, number] };

function pageOf(element: Element | null): Element | null {
  return !element || element.spec.role === 'AXWebArea' ? element : pageOf(element.parent);
}

function runsIn(element: Element): Element[] {
  return element.spec.role === 'AXStaticText' || element.spec.edit ? [element] : element.children.flatMap(runsIn);
}

/** A field's text is a part of its page's. */
function textOf(page: Element) {
  let text = '';
  const runs = runsIn(page).map((element) => {
    const start = text.length;
    text += `${element.spec.attributes.AXValue ?? ''}\n`;
    return { element, start, end: text.length - 1 };
  });
  return { text, runs };
}

function rangeOf(element: Element): [number, number] {
  const { start, end } = textOf(pageOf(element)).runs.find((run) => run.element === element);
  return [start, end];
}

export function selectedMarkers({ focused, selection, marked }: Process): MarkerRange | null {
  if (!focused?.spec.edit || !pageOf(focused)) return marked && { marker: marked };
  const start = rangeOf(focused)[0] + selection.location;
  return { marker: [start, start + selection.length] };
}

export function markerAttributes(process: Process, page: Element): Record<string, (parameter: never) => unknown> {
  const { text, runs } = textOf(page);
  return {
    AXTextMarkerRangeForUIElement: ({ element }) => ({ marker: rangeOf(process.elements.get(element)) }),
    AXTextMarkerRangeForUnorderedTextMarkers: (ends: Marker[]) => ({
      marker: ends.map(({ marker }) => marker).sort((a, b) => a - b),
    }),
    AXStringForTextMarkerRange: ({ marker }: MarkerRange) => text.substring(...marker),
    AXUIElementForTextMarker: ({ marker }: Marker) => ({ element: runs.find(({ end }) => marker <= end).element.id }),
    AXNextTextMarkerForTextMarker({ marker }: Marker) {
      const [next] = new Intl.Segmenter().segment(text.slice(marker));
      return next ? { marker: marker + next.segment.length } : null;
    },
  };
}
