import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { outgoing } from '../model/briefing.ts';

const MEASURES: [least: string, most: string, of: (item: Item) => number | undefined][] = [
  ['lowest amount', 'highest amount', ({ facts }) => facts?.amount?.value],
  ['earliest date', 'latest date', ({ facts }) => facts?.date && Date.parse(facts.date.iso)],
];

/** The model cannot compare numbers or dates, so the ends of the longest column of each are worked out for it. */
export function factsOf({ items }: Snapshot): string[] {
  return MEASURES.flatMap(([least, most, measure]) => {
    const columns = new Map<string, Item[]>();
    for (const item of items) {
      if (!item.row || measure(item) === undefined) continue;
      const key = `${item.row.list} ${item.column}`;
      columns.set(key, [...(columns.get(key) ?? []), item]);
    }
    const [column = []] = [...columns.values()].sort((a, b) => b.length - a.length);
    const sorted = column.toSorted((a, b) => (measure(a) ?? 0) - (measure(b) ?? 0));
    const told = (name: string, item: Item | undefined) => `${name}: ${outgoing(item?.row?.text ?? '', 60)}`;
    return sorted.length > 1 ? [told(least, sorted[0]), told(most, sorted.at(-1))] : [];
  });
}
