/**
 * Every feature of the scorer, with the weight that training starts from and is pulled back to. A score is log odds
 * against `none`. No feature names a word, page or program.
 */
export const PRIORS = {
  // What kind of proposal it is.
  /** An item that carries out the whole clause. */
  target: -4,
  /** A toggle or option that accounts for part of a clause. */
  detail: -3.5,
  /** The row or thing that a command is to act on. */
  pick: -2.3,
  /** A value for a field. */
  fill: -4,
  /** Text on the screen, as an answer or a value. */
  recall: -3,
  /** A key, address, window or scroll that the clause spells out. */
  spelledOut: 6,
  /** The same, where the words could as well be a label. */
  implied: 1.5,
  /** The button that ends a form or answers a dialog. */
  commit: 3,
  /** A reversible move toward something that the clause's words point at. */
  guidedSearch: 2,
  blindSearch: 0.4,
  /** How much better than the others of its kind a commit or search move looks, from 0 to 1. */
  preference: 1,

  // Words.
  /** The share of the label that the clause says. */
  labelCovered: 2.5,
  /** The clause says the whole label, in its order. */
  labelExact: 2,
  /** A quotation or name equals the label to the letter. */
  verbatim: 1.5,
  /** The share of the clause that the label accounts for. */
  said: 3.5,
  /** The share that only its row, group, column or dialog accounts for. */
  contextSaid: 3.5,
  unexplained: -4,
  /** Names, numbers and quotations that nothing about the item accounts for. */
  nameMissed: -4.5,
  /** The label and the clause each say something that the other does not: a near match. */
  conflict: -2,
  /** The row, or the label, has another word just where the clause has one that is unexplained. */
  nearThing: -5,
  nearLabel: -2,
  /** An unexplained word narrows one that is explained: `extra large`. */
  narrower: -1.5,
  /** Words are left for a later screen, by a label that is not all said. */
  deferring: -2,
  /** The label starts with a verb that the clause does not say; in full when that verb destroys. */
  otherVerb: -4,
  /** An unexplained word is in another row. */
  rivalRow: -3.5,
  /** The same label is in other rows, and the clause's words do not single this one out. */
  twinUnsettled: -4,
  /** Another item's label is said exactly, and accounts for as much. */
  outdone: -2.5,
  verbMatched: 1,
  verbMissed: -2.5,
  /** The verb destroys something, and nothing says that this is the thing. */
  blindDestruction: -3,
  /** The label says the opposite. */
  opposite: -7,
  /** The label is one that the platform's conventions give for this job. */
  conventional: 2.5,
  /** Likeness of meaning, on the part that words left unexplained. */
  meaning: 7,
  /** No other item is as close in meaning. */
  meaningLead: 2,

  // Roles, order and state.
  roleFits: 1,
  roleNamed: 1.5,
  roleClash: -2,
  /** The clause names only a kind of control, and this is one. */
  roleOnly: 4.5,
  /** Text that nothing is known to listen to. */
  inert: -1.5,
  orderHit: 3,
  orderMiss: -7,
  /** It is the cheapest or the newest only because no other row was compared with it. */
  uncontested: 0,
  disabled: -7,
  outOfView: -0.5,
  /** Part of the browser, when a page is showing. */
  chrome: -2,
  behindDialog: -2,
  inDialog: 0.7,
  /** It appeared with the last move, or is in the form just filled in. */
  fresh: 1,
  /** The last clause used this item. */
  used: -0.7,
  /** Opens a menu or more of a row. */
  revealer: 1.5,

  // Values and fields.
  /** The share of the field's label said beside the value. */
  cueCovered: 3.2,
  cueSaid: 1.8,
  /** The share of the words that name the field which this one does not account for. */
  fieldMissed: -5,
  /** The value's preposition suits the field: `from`, `saying`. */
  linkCue: 3.5,
  kindFits: 2.5,
  kindClash: -5,
  onlyField: 3,
  focused: 0.8,
  empty: 0.5,
  /** The verb is one of entering or setting. */
  entering: 1.8,
  /** The field's label or its button says the clause's verb. */
  verbsField: 3.5,
  valueQuoted: 2,
  valueEntity: 1.5,
  valueName: 0.8,
  valuePlaced: 1,
  valueLoose: -0.8,
  valueRecalled: 2.5,
  /** The value takes in words that name a field, another value, or something seen. */
  swallows: -4,
  /** The value stops short of words that nothing else accounts for. */
  cutShort: -2.5,
  /** A search box, when the clause is not a search. */
  searchBox: -3,
  /** Another clause names this field. */
  claimed: -2.5,
  /** The answer only repeats the question. */
  echo: -4,
} as const;

export type FeatureName = keyof typeof PRIORS;
export type Features = Partial<Record<FeatureName, number>>;
export type Weights = Record<FeatureName, number>;

export function scoreOf(features: Features, weights: Weights): number {
  let score = 0;
  for (const name in features) score += (features[name as FeatureName] ?? 0) * weights[name as FeatureName];
  return score;
}
