import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';

export function item(id: string, role: Item['role'], label: string, more: Partial<Item> = {}): Item {
  const bounds = { x: 0, y: 0, width: 10, height: 10 };
  return {
    id,
    role,
    label,
    value: null,
    states: [],
    where: 'centre',
    source: 'ax',
    actions: ['press'],
    bounds,
    ...more,
  };
}

const row = (index: number, text: string) => ({ row: { list: 'l', index, count: 2, text } });

export const BASKET: Snapshot = {
  app: 'Browser',
  window: 'Basket',
  url: null,
  target: null,
  others: [],
  reach: 'all',
  omitted: 0,
  loading: false,
  ocr: { seconds: 0, fraction: 0, rects: 0 },
  ocrRegions: [],
  items: [
    item('pen', 'button', 'Remove', row(0, 'Pen $4')),
    item('lamp', 'button', 'Remove', row(1, 'Lamp $19')),
    item('caption', 'text', 'Code:'),
    item('code', 'textfield', 'Code', { actions: ['type'] }),
    item('wrap', 'checkbox', 'Gift wrap', { states: ['unchecked'], actions: ['press', 'set'] }),
    item('apply', 'button', 'Apply…'),
  ],
};

export const byId = (id: string) => BASKET.items.find((one) => one.id === id) ?? null;
