/** What each clause's intent is trained toward, and against what: in a swept program, only what that program offers. */
import { controlName } from '../../../src/core/execute/match/names.ts';
import type { Marked } from '../../../src/core/knowledge/markup.ts';
import { labelsSwept, type Sweep } from '../../knowledge/sweeps.ts';
import { conceptsOf, sidesOf, withoutKept } from './centres.ts';
import type { Texts } from './lessons.ts';
import { type Group, hashOf, howToOf, labelledIn, signOf } from './sources.ts';

/** A stretch of a goal, with the centres that are right for it and those that are not wrong. */
export interface Meant {
  start: number;
  end: number;
  contest: number;
  right: number[];
  spared: number[];
}

interface Centre {
  row: number;
  /** 1 for a switch's on, and -1 for its off. */
  sign: number;
}

/** One lone order in so many is read with all of its goal, as one is that was taken for an aside. */
const WHOLE_ONE_IN = 4;
/** A label that fewer goals have is too likely to be another's synonym to count as its rival. */
const LEAST_PHRASES = 6;

export class Aims {
  /** Each is the mean of these texts' senses. */
  readonly centres: { texts: number[]; isLabel: boolean }[] = [];
  /** The first has the whole phrasebook, and each other a program's. */
  readonly contests: number[][];
  readonly #programs: string[];
  readonly #howTos: Group[];
  readonly #ofHowTo = new Map<Group, Centre[]>();
  readonly #byName = new Map<string, Centre[]>();

  constructor(groups: Group[], sweeps: Map<string, Sweep>, texts: Texts) {
    const add = (own: string[], isLabel: boolean, sign = 0) => ({
      row: this.centres.push({ texts: own.map(texts.add), isLabel }) - 1,
      sign,
    });
    const addSides = (group: Group) =>
      sidesOf(group).map((side, at, all) =>
        add(
          side.map(({ text }) => text),
          false,
          all.length === 2 ? 1 - 2 * at : 0,
        ),
      );
    // A name's first centre is its label's own.
    const addNamed = (label: string, centres: Centre[] = []) => {
      const name = controlName(label);
      const named = this.#byName.get(name) ?? [add([label], true)];
      this.#byName.set(name, [...named, ...centres]);
      return [...centres, ...named.slice(0, 1)].map(({ row }) => row);
    };
    const common = conceptsOf(withoutKept(groups)).flatMap((group) => {
      const sides = addSides(group);
      const rows = group.labels.flatMap((label) => addNamed(label, sides));
      return group.phrases.length < LEAST_PHRASES ? [] : rows;
    });
    this.#howTos = groups.filter(({ source }) => source === 'how-tos');
    for (const group of this.#howTos)
      this.#ofHowTo.set(group, [...addSides(withoutKept([group])[0] as Group), add(group.labels, true)]);
    this.#programs = [...new Set(this.#howTos.map(({ place }) => place))];
    const contestIn = (program: string) => {
      const sweep = sweeps.get(program);
      const swept = sweep ? labelsSwept(sweep) : [];
      for (const label of swept) addNamed(label);
      const own = this.#howTos.flatMap((group) => (group.place === program && this.#ofHowTo.get(group)) || []);
      return [...own, ...swept.flatMap((label) => this.#named(label))].map(({ row }) => row);
    };
    this.contests = [common, ...this.#programs.map(contestIn)].map((rows) => [...new Set(rows)]);
  }

  ofGoal(marked: Marked, program: string | undefined): Meant[] {
    const isAlone = marked.clauses.filter(({ is }) => is !== 'more').length === 1;
    const whole = isAlone &&
      hashOf(`whole ${marked.text}`) % WHOLE_ONE_IN === 0 && { start: 0, end: marked.text.length };
    return labelledIn(marked).map(({ label, ...clause }) => ({
      start: clause.start,
      end: clause.end,
      ...whole,
      ...this.#aimAt([label], signOf(clause), howToOf(label, program, this.#howTos), program),
    }));
  }

  ofPhrase({ text, clauses }: Marked, group: Group): Meant[] {
    const howTo = group.source === 'how-tos' ? group : undefined;
    return [{ start: 0, end: text.length, ...this.#aimAt(group.labels, signOf(clauses[0]), howTo, howTo?.place) }];
  }

  #named(label: string): Centre[] {
    return this.#byName.get(controlName(label)) ?? [];
  }

  #aimAt(labels: string[], sign: number, howTo: Group | undefined, program: string | undefined) {
    const named = [...labels, ...(howTo?.uses ?? [])].flatMap((label) => [label, label.split(' > ').at(-1) ?? '']);
    const own = (howTo && this.#ofHowTo.get(howTo)) ?? labels.flatMap((label) => this.#named(label));
    const rowsOf = (centres: Centre[]) => [...new Set(centres.flatMap((one) => (one.sign * sign < 0 ? [] : one.row)))];
    return {
      contest: this.#programs.indexOf(program ?? '') + 1,
      right: rowsOf(own),
      spared: rowsOf(named.flatMap((label) => this.#named(label))),
    };
  }
}
