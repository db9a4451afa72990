import type { Point, Rect } from '../../native/protocol.ts';
import { area, centre, intersection } from '../core/geometry.ts';

export const PANEL_WIDTH = 380;
/** Clear of the menu bar and the screen's edge, as the system's own menus are. */
const MARGIN = 8;

const clamp = (value: number, least: number, most: number) => Math.round(Math.max(least, Math.min(value, most)));

function within(workArea: Rect, at: Point, wanted: number): Rect {
  const height = clamp(wanted, 1, workArea.height - 2 * MARGIN);
  return {
    x: clamp(at.x, workArea.x + MARGIN, workArea.x + workArea.width - PANEL_WIDTH - MARGIN),
    y: clamp(at.y, workArea.y + MARGIN, workArea.y + workArea.height - height - MARGIN),
    width: PANEL_WIDTH,
    height,
  };
}

/** Under the tray icon, or over it when the tray is at the bottom. With no icon to go by, the top right corner. */
export function placePanel(workArea: Rect, tray: Rect | null, height: number): Rect {
  if (!tray) return within(workArea, { x: Infinity, y: -Infinity }, height);
  const below = centre(tray).y < centre(workArea).y;
  const y = below ? tray.y + tray.height + MARGIN : tray.y - height - MARGIN;
  return within(workArea, { x: centre(tray).x - PANEL_WIDTH / 2, y }, height);
}

/** The same place at another height. A panel that sits on the bottom edge grows upward. */
export function resizePanel(workArea: Rect, panel: Rect, height: number): Rect {
  const onBottom = panel.y + panel.height >= workArea.y + workArea.height - MARGIN;
  return within(workArea, { x: panel.x, y: onBottom ? Infinity : panel.y }, height);
}

/** Where the panel hides least of `subject`. It stays put unless a corner is clearly better. */
export function standAside(workArea: Rect, panel: Rect, subject: Rect): Rect {
  const hidden = (place: Rect) => {
    const common = intersection(place, subject);
    return common ? area(common) : 0;
  };
  const corners = [-Infinity, Infinity].flatMap((y) =>
    [Infinity, -Infinity].map((x) => within(workArea, { x, y }, panel.height)),
  );
  return corners.reduce((best, corner) => (hidden(corner) < hidden(best) / 2 ? corner : best), panel);
}

/** The four bars of a frame that fills a window of this size. */
export function frameBars({ width, height }: Pick<Rect, 'width' | 'height'>, thickness: number): Rect[] {
  return [
    { x: 0, y: 0, width, height: thickness },
    { x: 0, y: height - thickness, width, height: thickness },
    { x: 0, y: 0, width: thickness, height },
    { x: width - thickness, y: 0, width: thickness, height },
  ];
}
