/** How a text is formatted, from its attributes as ATK and the browsers name them. */
import { otherwise } from './app.ts';
import type { Element } from './bus.ts';
import * as calls from './calls.ts';

/** Part of an element's own text, in the toolkit's offsets. */
export interface Stretch extends Element {
  start: number;
  end: number;
}

/** A selection with more changes of style than this is not said to have any one. */
const MOST_RUNS = 16;
const BOLD_FROM = 600;
const ALIGNMENTS = new Map([
  ['center', 'centred'],
  ['right', 'right-aligned'],
  ['fill', 'justified'],
  ['justify', 'justified'],
]);

export function formatIn(attributes: calls.Pairs<string>): string[] {
  const all = new Map(attributes);
  const of = (...names: string[]) => names.map((name) => all.get(name)).find(Boolean) ?? '';
  const isOn = (value: string) => !/^(?:|none|false)$/.test(value);
  const [weight, size] = [of('weight', 'font-weight'), Number.parseFloat(of('size', 'font-size'))];
  return [
    (weight === 'bold' || Number(weight) >= BOLD_FROM) && 'bold',
    /italic|oblique/.test(of('style', 'font-style')) && 'italic',
    isOn(of('underline', 'text-underline-style')) && 'underlined',
    isOn(of('strikethrough', 'text-line-through-style')) && 'struck through',
    ALIGNMENTS.get(of('justification', 'text-align')),
    size > 0 && `${size} pt`,
    of('family-name', 'font-family'),
  ].flatMap((word) => word || []);
}

/** What is true of all of the stretches, and with `partly` before it, of only some. */
export async function formatOf(stretches: Stretch[]): Promise<string[]> {
  const runs: string[][] = [];
  for (const { app, path, start, end } of stretches) {
    for (let at = start; at < end; ) {
      const run = await app.call(path, calls.GetAttributeRun, at, true).catch(otherwise(null));
      if (!run || runs.length === MOST_RUNS) return [];
      runs.push(formatIn(run[0]));
      at = run[2] > at ? run[2] : end;
    }
  }
  return [...new Set(runs.flat())].map((word) => (runs.every((run) => run.includes(word)) ? word : `partly ${word}`));
}
