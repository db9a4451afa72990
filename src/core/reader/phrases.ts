/** The phrasebook as training embedded it, so that no phrase is encoded at a start. */

import { controlName } from '../execute/match/names.ts';
import type { Vector } from './language.ts';

export const SENSE = 128;
/** No part of a unit vector of that length comes near a half. */
export const STEPS_IN_ONE = 254;
const RECALLED = 60;

/** The rows of the vectors are `texts`, and then each concept's and each how-to's: the centre of its phrases, or for a switch of those for on and for off. */
export interface Contents {
  /** Labels and how-tos' phrases. */
  texts: string[];
  concepts: { labels: string[]; phrases: number; isSetting?: boolean; isSwitch?: boolean }[];
  /** Each is known by its name and its first phrase. */
  howTos: { name: string; first: string; isSwitch?: boolean }[];
}

export interface Recalled {
  labels: string[];
  isSetting: boolean;
  near: number;
  /** Above 0 when the phrases that turn it on are nearer than those that turn it off. */
  leaning: number;
}

/** The centre of a few phrases is a poorer guide than that of many. */
const discounted = (near: number, phrases: number) => near - 0.12 / phrases;

/** The last part of a path stands for it too, if that is more than a word. */
export const namesIn = (labels: string[]) =>
  labels.flatMap((label) => [label, ...(/ > ([^>]+ [^>]+)$/.exec(label)?.slice(1) ?? [])]).map(controlName);

export class Phrases {
  readonly #concepts: Contents['concepts'];
  readonly #rows: Map<string, number>;
  readonly #howTos = new Map<string, number[]>();
  readonly #vectors: Int8Array;
  readonly #senses = new Map<number, Vector>();
  /** By label: whether each concept that has it is a switch. */
  readonly #labels = new Map<string, boolean>();

  constructor({ texts, concepts, howTos }: Contents, vectors: Int8Array) {
    this.#concepts = concepts;
    this.#rows = new Map(texts.map((text, row) => [text, row]));
    this.#vectors = vectors;
    for (const { labels, isSwitch = false } of concepts)
      for (const name of namesIn(labels)) this.#labels.set(name, isSwitch && this.#labels.get(name) !== false);
    let row = concepts.reduce((rows, { isSwitch }) => rows + (isSwitch ? 2 : 1), texts.length);
    for (const { name, first, isSwitch } of howTos)
      this.#howTos.set(`${name}\n${first}`, isSwitch ? [row++, row++] : [row++]);
  }

  has(label: string): boolean {
    return this.#labels.has(controlName(label));
  }

  /** Whether every concept with this label is one that is turned on and off. */
  isSwitch(label: string): boolean {
    return this.#labels.get(controlName(label)) === true;
  }

  senseOf(text: string): Vector | undefined {
    const row = this.#rows.get(text);
    return row === undefined ? undefined : this.#senseAt(row);
  }

  /** Of a how-to that is shipped. They are also of the goals that it was trained with. */
  centresOf(name: string, first: string): Vector[] | undefined {
    return this.#howTos.get(`${name}\n${first}`)?.map((row) => this.#senseAt(row));
  }

  #senseAt(row: number): Vector {
    const known = this.#senses.get(row);
    if (known) return known;
    const sense = Float32Array.from(
      this.#vectors.subarray(row * SENSE, (row + 1) * SENSE),
      (part) => part / STEPS_IN_ONE,
    );
    this.#senses.set(row, sense);
    return sense;
  }

  /** The concepts that are asked for most like this, best first. */
  recall(wish: Vector): Recalled[] {
    const vectors = this.#vectors;
    let at = this.#rows.size * SENSE;
    const next = () => {
      let sum = 0;
      for (let part = 0; part < SENSE; part++) sum += (wish[part] as number) * (vectors[at++] as number);
      return sum / STEPS_IN_ONE;
    };
    const all = this.#concepts.map(({ labels, phrases, isSetting = false, isSwitch }): Recalled => {
      const on = next();
      const off = isSwitch ? next() : on;
      return { labels, isSetting, near: discounted(Math.max(on, off), phrases), leaning: on - off };
    });
    return all
      .filter(({ near }) => near > 0.1)
      .sort((a, b) => b.near - a.near)
      .slice(0, RECALLED);
  }
}
