/** Orders what a screen and the how-tos offer for a wish, against "none of these". See docs/architecture.md. */

import generated from '../../../../resources/reader/ranker.generated.json' with { type: 'json' };
import { controlName } from '../../execute/match/names.ts';
import { cosine, type Language, meanOf, type Vector } from '../../reader/language.ts';
import { namesIn, type Recalled } from '../../reader/phrases.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { memoByObject } from '../../words/memo.ts';
import { aliasesOf } from './aliases.ts';
import { areOpposed, shareIn } from './overlap.ts';
import { bySides } from './sides.ts';

/** Where fitting starts from. */
export const PRIORS = {
  any: -9,
  /** The cosine with the label of the wish's intent, and of its words with their asides. */
  label: 5,
  labelAround: 2,
  /** The same with the centre of the phrases of a concept that has this label. */
  phrases: 8,
  phrasesAround: 2,
  /** How much better some other concept fits. */
  behind: -4,
  /** A concept that fits has a label like this one. */
  carried: 2,
  /** The phrasebook has no such label, and then the label's own cosine counts for more. */
  unknown: 0,
  unknownLabel: 2,
  /** It is ranked under another name. */
  aliased: -0.5,
  /** The shares of the label that the wish says, and of the wish that the label and its menus say. */
  said: 1.5,
  allSaid: 1,
  explains: 1.5,
  /** It says all of a label that the phrasebook lacks, and the name of its menu too. */
  pathSaid: 2,
  named: 2,
  opposed: -3,
  /** Of a pair such as "above" and "below", the label has the wish's word or the other. */
  side: 1,
  otherSide: -2.5,
  /** The label is for every one, and the wish does not say so. */
  widens: -3,
  /** A switch for a wish to turn something on or off, and one for any other wish. */
  switches: 1,
  toggles: -0.5,
  howTo: 0.5,
  /** A how-to is the program's own, has slots that the wish fills or lacks, or leaves its values over. */
  own: 1,
  filled: 0.4,
  missing: -2.5,
  left: -1.2,
  ending: 1.5,
  /** It needs an entry that is not listed, or is the browser's while the wish is for the page. */
  unseen: -1.5,
  browsers: -7,
  /** The wish says a how-to's whole name, the label's verb or its menu's, or else a verb at odds with those. */
  howToSaid: 1.5,
  verb: 1.2,
  menu: 1,
  clash: -2,
  /** A control leads off the page, is a tool bar's menu entry, only shows what a namesake does, or is disabled. */
  frame: -2.5,
  inToolBar: -2,
  view: -1,
  disabled: -0.7,
  /** It is in the context menu of the wish's thing. */
  ofThing: 1.5,
};
export type Features = Partial<Record<keyof typeof PRIORS, number>>;
export type Weights = typeof PRIORS;

export interface Offered {
  label: string;
  /** The menu or group that holds it. */
  parent?: string;
  /** What other programs call it. */
  alias?: string;
  isToggle?: boolean;
  /** A how-to's. */
  centres?: Vector[];
  /** What the screen and the wish's spans tell of it. */
  facts?: Features;
}

export interface Understood {
  wish: Wish;
  sense: Vector;
  around: Vector;
  recalled: Recalled[];
  recalledAround: Recalled[];
}

/** A concept that was not recalled is taken to be this far behind the last that was. */
const UNRECALLED = 0.1;
const CARRIERS = 4;
const EVERY = /\b(?:every\w*|all|each|whole|entire|throughout|wherever|whenever|any)\b/i;
/** Labels with a lower cosine than this are not one thing by two names. */
const ALIKE = 0.5;

export async function understand(wish: Wish, { senses, phrases }: Language): Promise<Understood> {
  const [alone, around] = (await senses([wish.text, wish.around])) as [Vector, Vector];
  // The two err apart: the intent is swayed by what is said around a wish, and its own words know nothing of that.
  const sense = wish.intent ? meanOf([wish.intent, wish.intent, alone]) : alone;
  return { wish, sense, around, recalled: phrases.recall(sense), recalledAround: phrases.recall(around) };
}

const namesOf = ({ label, parent }: Offered) => [label, ...(parent ? [`${parent} > ${label}`] : [])];

/** Each label's best concept. */
const byLabel = memoByObject(
  (recalled: Recalled[]) =>
    new Map(recalled.toReversed().flatMap((one) => namesIn(one.labels).map((name) => [name, one]))),
);

export function conceptOf(offered: Offered, recalled: Recalled[]): Recalled | undefined {
  const [alone, inParent] = namesOf(offered).map((name) => byLabel(recalled).get(controlName(name)));
  // A submenu may hold the first half of a command's name: Create New > Folder.
  const { label, parent } = offered;
  const isJoined = (name: string) =>
    shareIn(name, `${parent} ${label}`) === 1 && shareIn(label, name) === 1 && shareIn(name, label) < 1;
  const joined =
    parent && !label.includes(' ')
      ? recalled.slice(0, CARRIERS).find(({ labels }) => labels.some(isJoined))
      : undefined;
  return [alone, inParent, joined].filter((one) => one !== undefined).sort((a, b) => b.near - a.near)[0];
}

/** The wish's own words: not its values, nor the names of the user's things. */
export function wordingOf(wish: Wish): string {
  return spansOf(wish, 'value', 'thing', 'trait', 'app').reduce(
    (text, span) => text.replace(span.text, ' '),
    wish.text,
  );
}

/** Each under whichever of its names the wish is nearer to. */
function byBestName(all: Offered[], { recalled }: Understood, { phrases }: Language): Offered[] {
  const aliases = aliasesOf(
    all.flatMap(({ label, centres }) => (centres ? [] : label)),
    phrases,
  );
  const nearTo = (offered: Offered) => conceptOf(offered, recalled)?.near ?? 0;
  return all.map((own) => {
    const label = own.centres ? undefined : (own.alias ?? aliases.get(own.label));
    if (label === undefined) return own;
    const other = { ...own, label, facts: { ...own.facts, aliased: 1 } };
    return nearTo(other) > nearTo(own) ? other : own;
  });
}

export async function featuresOf(understood: Understood, given: Offered[], language: Language): Promise<Features[]> {
  const all = byBestName(given, understood, language);
  const { wish, sense, around, recalled, recalledAround } = understood;
  const carriers = recalled.slice(0, CARRIERS);
  const texts = [...new Set([...all.map(({ label }) => label), ...carriers.flatMap(({ labels }) => labels)])];
  const vectors = await language.senses(texts);
  const senses = new Map(texts.map((text, at) => [text, vectors[at] as Vector]));
  const senseOf = (text: string) => senses.get(text) as Vector;
  const floor = (recalled.at(-1)?.near ?? 0) - UNRECALLED;
  const [wording, switching] = [wordingOf(wish), wish.chances.on + wish.chances.off];
  return all.map((offered) => {
    const { label, parent = '', isToggle, centres, facts } = offered;
    const own = senseOf(label);
    const ownNear = (to: Vector) => centres && Math.max(...centres.map((centre) => cosine(to, centre)));
    const concept = ownNear(sense) ?? conceptOf(offered, recalled)?.near ?? floor;
    const wider = ownNear(around) ?? conceptOf(offered, recalledAround)?.near ?? floor;
    const near = cosine(sense, own);
    const unknown = Number(!centres && !namesOf(offered).some((name) => language.phrases.has(name)));
    const likeness = (one: Recalled) => Math.max(...one.labels.map((other) => cosine(own, senseOf(other))));
    const carried = carriers.map((one) => (one.near * Math.max(0, likeness(one) - ALIKE)) / (1 - ALIKE));
    const said = centres ? 0 : shareIn(label, wish.text);
    return {
      any: 1,
      label: near,
      labelAround: cosine(around, own),
      phrases: concept,
      phrasesAround: wider,
      behind: unknown ? 0 : Math.max(0, (recalled[0]?.near ?? 0) - concept),
      carried: Math.max(0, ...carried),
      unknown,
      unknownLabel: unknown * near,
      said,
      allSaid: Number(said === 1),
      pathSaid: unknown * Number(said === 1 && shareIn(parent, wish.text) >= 0.5),
      explains: shareIn(wording, `${parent} ${label}`),
      named: Number(spansOf(wish, 'name').some(({ text }) => controlName(text) === controlName(label))),
      opposed: Number(areOpposed(wording, label)),
      ...bySides(wording, label),
      widens: Number(/\b(?:every|whole)\b/i.test(label) && !EVERY.test(wish.around)),
      switches: isToggle ? switching : 0,
      toggles: isToggle ? 1 - switching : 0,
      howTo: Number(centres !== undefined),
      ...facts,
    };
  });
}

export const oddsOf = (features: Features, weights: Weights = generated.weights) =>
  Object.entries(features).reduce((sum, [name, value]) => sum + weights[name as keyof Weights] * value, 0);

export interface Weighed<T> {
  p: number;
  odds: number;
  /** The chance of the next best, as a share of its own. */
  rivalled: number;
  /** Those further down that do the same. */
  akin: (T & { odds: number })[];
}

/** Best first. `p` is the chance that it is right, or one that `isAkin` to it. */
export async function rank<T extends Offered>(
  understood: Understood,
  all: T[],
  language: Language,
  isAkin: (a: T, b: T) => boolean,
): Promise<(T & Weighed<T>)[]> {
  const features = await featuresOf(understood, all, language);
  const scored = all.map((one, at) => ({ ...one, odds: oddsOf(features[at] ?? {}) }));
  const kinds: ((typeof scored)[number] & { akin: typeof scored })[] = [];
  for (const one of scored.sort((a, b) => b.odds - a.odds).slice(0, 30)) {
    const kind = kinds.find((other) => isAkin(other, one));
    if (kind) kind.akin.push(one);
    else kinds.push({ ...one, akin: [] });
  }
  const total = kinds.reduce((sum, { odds }) => sum + Math.exp(odds), 1);
  return kinds.map((one, at) => ({
    ...one,
    p: Math.exp(one.odds) / total,
    rivalled: Math.exp((kinds[at + 1]?.odds ?? -Infinity) - one.odds),
  }));
}
