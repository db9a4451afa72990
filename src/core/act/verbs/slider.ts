/** A slider as one move: by its value where it takes one, else by keys, else by dragging, always watching its reading. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Point } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import { centre } from '../../geometry.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { isNear } from '../guard/scene.ts';
import { isWeb } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { aim, withPointer } from '../input/pointer.ts';
import { counterpart } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';

/** A slider that is more presses than this from its value is dragged instead. */
const MAX_PRESSES = 300;
const MAX_DRAGS = 8;
/** How long a slider has to answer one key or drag before that way is given up. */
const MOVES_WITHIN_MS = 1000;
/** The first drag, in points, which only measures how far a point moves the value. */
const TRIAL_DRAG = 24;

function numberIn(text: string | null | undefined): number | undefined {
  const found = text?.replace('−', '-').match(/-?\d+(?:\.\d+)?/g);
  return found?.length === 1 ? Number(found[0]) : undefined;
}

/** Reads `40`, `40%`, `min` or `max`, and refuses what lies outside the item's range. */
export function numberFor(item: Item, value: string): number {
  const { range } = item;
  const text = value.trim().toLowerCase();
  if (range && /^(min|max)(imum)?$/.test(text)) return text.startsWith('min') ? range.min : range.max;
  const number = /^[-+]?(\d+\.?\d*|\.\d+)\s*%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (Number.isNaN(number)) throw new Fault('usage', `The ${nameOf(item)} is set to a number, not ${quoted(value)}.`);
  if (!range || range.max <= range.min) return number;
  // A volume that runs to 125 is in per cent already.
  const share = text.endsWith('%') && !(range.min === 0 && range.max >= 100 && range.max <= 200);
  const wanted = share ? range.min + ((range.max - range.min) * number) / 100 : number;
  if (wanted >= range.min && wanted <= range.max) return wanted;
  throw new Refused(
    'unsupported',
    `The ${nameOf(item)} goes from ${range.min} to ${range.max}, which leaves out ${wanted}.`,
  );
}

/** A script-made slider shows its value in a text beside it. */
function readingBeside(item: Item, { items }: Snapshot): number | undefined {
  const from = centre(item.bounds);
  const distance = (other: Item) =>
    Math.abs(centre(other.bounds).x - from.x) + 4 * Math.abs(centre(other.bounds).y - from.y);
  const readings = items.filter(
    (other) =>
      ['text', 'textfield'].includes(other.role) &&
      isNear(item, other) &&
      /^\D{0,20}-?[\d.]+\D{0,4}$/.test(other.value ?? other.label),
  );
  const [nearest] = readings.sort((a, b) => distance(a) - distance(b));
  return numberIn(nearest?.value ?? nearest?.label);
}

class Slider {
  readonly #turn: Turn;
  readonly #item: Item;
  readonly #wanted: number;
  now: number | undefined;
  /** The smallest change that it makes, once known. */
  #step = 0;

  constructor(turn: Turn, item: Item, wanted: number) {
    this.#turn = turn;
    this.#item = item;
    this.#wanted = wanted;
  }

  get arrived(): boolean {
    return (
      this.now !== undefined &&
      Math.abs(this.#left) <= Math.max(this.#step / 2, 1e-6 * Math.max(1, Math.abs(this.#wanted)))
    );
  }

  get #left(): number {
    return this.#wanted - (this.now ?? 0);
  }

  async read(): Promise<number | undefined> {
    const range = (await this.#turn.node(this.#item.handle))?.range;
    if (range && range.max > range.min) this.now = range.now;
    else {
      const item = counterpart(this.#item, await this.#turn.look()) ?? this.#item;
      this.now = numberIn(item.value) ?? readingBeside(item, this.#turn.snapshot);
    }
    return this.now;
  }

  /** How far the value went in answer to some input. */
  async #moved(input: () => Promise<unknown>, expected?: number): Promise<number> {
    const from = this.now ?? 0;
    await input();
    const there = (now: number) => (expected === undefined ? now !== from : Math.abs(now - from - expected) < 1e-6);
    await this.#turn.until(async () => there((await this.read()) ?? from), MOVES_WITHIN_MS);
    return (this.now ?? from) - from;
  }

  async byValue(node: string): Promise<void> {
    const from = this.now;
    if (!(await this.#turn.send('setValue', { node, value: this.#wanted })).accepted) return;
    await this.#turn.until(async () => (await this.read()) !== from, MOVES_WITHIN_MS);
    if (this.now !== from) this.#step = this.#item.range?.step ?? 0;
  }

  async byKeys(keyboard: Keyboard): Promise<void> {
    for (const [up, down] of [
      ['ArrowRight', 'ArrowLeft'],
      ['ArrowUp', 'ArrowDown'],
    ] as const) {
      const toward = () => (this.#left > 0 ? up : down);
      const sign = Math.sign(this.#left);
      const first = await this.#moved(() => keyboard.press(toward()));
      if (Math.sign(first) !== sign) continue;
      this.#step = Math.abs(first);
      // A second round makes up for keys that the page dropped.
      for (let round = 0; round < 2 && !this.arrived; round++) {
        const presses = Math.round(Math.abs(this.#left) / this.#step);
        if (presses > MAX_PRESSES) return;
        const key = toward();
        const pressAll = async () => {
          for (let count = 0; count < presses; count++) await keyboard.press(key);
        };
        await this.#moved(pressAll, Math.sign(this.#left) * presses * this.#step);
      }
      return;
    }
  }

  async byDrag(): Promise<void> {
    const turn = this.#turn;
    const { bounds, range } = this.#item;
    const vertical = bounds.height > bounds.width * 2;
    const length = vertical ? bounds.height : bounds.width;
    const isTrack = length > 3 * (vertical ? bounds.width : bounds.height);
    const along = (from: Point, by: number) =>
      vertical ? { x: from.x, y: Math.round(from.y - by) } : { x: Math.round(from.x + by), y: from.y };
    let at = await aim(turn, this.#item);
    let perPoint = isTrack && range ? (range.max - range.min) / length : undefined;
    if (perPoint && range) at = along(at, ((this.now ?? 0) - (range.min + range.max) / 2) / perPoint);
    for (let count = 0; count < MAX_DRAGS && !this.arrived; count++) {
      const by =
        Math.round(perPoint ? this.#left / perPoint : Math.sign(this.#left) * TRIAL_DRAG) || Math.sign(this.#left);
      const [from, to] = [at, along(at, by)];
      const went = await this.#moved(() => withPointer(turn, () => turn.send('drag', { from, to })));
      if (went === 0 && !perPoint) return;
      if (!perPoint || Math.abs(by) >= TRIAL_DRAG) perPoint = went / by || perPoint;
      at = isTrack ? to : await aim(turn, this.#item);
    }
  }
}

export async function setSlider(turn: Turn, item: Item, value: string): Promise<Outcome> {
  const slider = new Slider(turn, item, numberFor(item, value));
  if ((await slider.read()) === undefined)
    throw new Refused('unsupported', `The ${nameOf(item)} shows no value to set it by.`);
  if (slider.arrived) return { verified: true };
  const node = await turn.node(item.handle);
  // Writing the value of a script-made slider changes what it reports, and not what the page holds.
  if (node?.range && (!isWeb(node) || onlyOnLinux(node, 'tag') === 'input')) await slider.byValue(node.handle);
  const keyboard = node && !slider.arrived ? await Keyboard.onElement(turn, node.handle) : null;
  if (keyboard) await slider.byKeys(keyboard);
  if (!slider.arrived) await slider.byDrag();
  return slider.arrived
    ? { verified: true, changes: [`${nameOf(item)} now reads '${slider.now}'`] }
    : { verified: false };
}
