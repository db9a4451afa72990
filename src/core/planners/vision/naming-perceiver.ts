import { ninth } from '../../perceive/layout.ts';
import type { ObserveOptions, Perceiver } from '../../perceive/perceiver.ts';
import type { PixelReader, Shape } from '../../perceive/pixels/pixel-reader.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import type { Progress } from '../../ports.ts';
import { type IconNames, isBareIcon, type Mark, marksOf } from './marks.ts';

export interface NamingParts {
  pixels: PixelReader;
  /** Builds the perceiver on the reader that it is handed, so that the shapes in each reading can be seen here. */
  perceiverOn(pixels: PixelReader): Perceiver;
  /** Null while vision is off, and then nothing is added and nothing is spent. */
  names(): Promise<IconNames | null>;
}

export interface NamingPerceiver extends Perceiver {
  /** Those of the last snapshot, named or not. */
  marks(): Mark[];
}

function named(snapshot: Snapshot, marks: Mark[], names: IconNames): { snapshot: Snapshot; marks: Mark[] } {
  const window = snapshot.target?.bounds;
  const items = [...snapshot.items];
  const placed = marks.map((mark): Mark => {
    const { hash, bounds, item: bare } = mark;
    const label = names.get(hash);
    if (!label || !window) return mark;
    const twins = marks.filter((other) => other.hash === hash);
    const id = `v${hash.slice(0, 6)}${twins.length > 1 ? `-${twins.indexOf(mark) + 1}` : ''}`;
    const drawn = { id, value: null, states: [], where: ninth(bounds, window), bounds };
    const item: Item = { ...(bare ?? { ...drawn, role: 'button', actions: ['press'] }), label, source: 'vision' };
    items[bare ? items.indexOf(bare) : items.length] = item;
    return { ...mark, item };
  });
  return { snapshot: { ...snapshot, items }, marks: placed };
}

/** Adds to each snapshot the icons that a vision model has named before. It asks no model itself. */
export function withIconNames({ pixels, perceiverOn, names }: NamingParts): NamingPerceiver {
  let shapes: Shape[] = [];
  let marks: Mark[] = [];
  const inner = perceiverOn({
    refresh: (...given) => pixels.refresh(...given),
    stillThere: (...given) => pixels.stillThere(...given),
    picture: (within) => pixels.picture(within),
    forget: () => pixels.forget(),
    async read(request, progress) {
      const reading = await pixels.read(request, progress);
      shapes = reading.shapes;
      return reading;
    },
  });

  async function observe(options: ObserveOptions, progress: Progress): Promise<Snapshot> {
    shapes = [];
    marks = [];
    const [seen, known] = await Promise.all([inner.observe(options, progress), names()]);
    if (!known) return seen;
    const picture = seen.items.some(isBareIcon) ? await inner.picture(progress) : null;
    const result = named(seen, marksOf(seen, shapes, picture), known);
    marks = result.marks;
    return result.snapshot;
  }

  return {
    observe,
    marks: () => marks,
    attach: (query, progress) => inner.attach(query, progress),
    stayOnTarget: () => inner.stayOnTarget(),
    expectChange: () => inner.expectChange(),
    picture: (progress) => inner.picture(progress),
    async recheck(item, progress) {
      if (item.source !== 'vision') return inner.recheck(item, progress);
      const { items } = await observe({}, progress);
      return items.find(({ id, label }) => id === item.id && label === item.label) ?? null;
    },
    standBy: () => inner.standBy(),
    detach() {
      marks = [];
      return inner.detach();
    },
  };
}
