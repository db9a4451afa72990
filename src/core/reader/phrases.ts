/** The phrasebook as training embedded it, so that no phrase is encoded at a start. */

import { controlName } from '../execute/match/names.ts';
import type { Vector } from './language.ts';

export const SENSE = 128;
/** No part of a unit vector of that length comes near a half. */
export const STEPS_IN_ONE = 254;
const RECALLED = 60;

/** The rows of the vectors are `texts`, and then each concept's: the centre of its phrases, or for a switch of those for on and for off. */
export interface Contents {
  /** Labels and how-tos' phrases. */
  texts: string[];
  concepts: { labels: string[]; phrases: number; isSetting?: boolean; isSwitch?: boolean }[];
}

export interface Recalled {
  labels: string[];
  isSetting: boolean;
  near: number;
  /** Above 0 when the phrases that turn it on are nearer than those that turn it off. */
  leaning: number;
}

/** The centre of a few phrases is a poorer guide than that of many. */
export const discounted = (near: number, phrases: number) => near - 0.12 / phrases;

export class Phrases {
  readonly #concepts: Contents['concepts'];
  readonly #rows: Map<string, number>;
  readonly #vectors: Int8Array;
  readonly #senses = new Map<number, Vector>();
  /** By label: whether each concept that has it is a switch. */
  readonly #labels = new Map<string, boolean>();

  constructor({ texts, concepts }: Contents, vectors: Int8Array) {
    this.#concepts = concepts;
    this.#rows = new Map(texts.map((text, row) => [text, row]));
    this.#vectors = vectors;
    for (const { labels, isSwitch = false } of concepts)
      for (const name of labels.map(controlName)) this.#labels.set(name, isSwitch && this.#labels.get(name) !== false);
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
    if (row === undefined || this.#senses.has(row)) return this.#senses.get(row ?? -1);
    const sense = new Float32Array(this.#vectors.subarray(row * SENSE, (row + 1) * SENSE));
    for (let part = 0; part < SENSE; part++) sense[part] = (sense[part] as number) / STEPS_IN_ONE;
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
