import type { Role } from '../../../perceive/snapshot.ts';
import type { Job } from './jobs.ts';
import type { VerbClass } from './lexicon.ts';
import type { LiteralKind } from './literals.ts';
import type { Word } from './words.ts';

/** `locate` only says what later clauses are about; `transfer` enters something seen rather than said. */
export type Intent = 'activate' | 'set' | 'enter' | 'choose' | 'transfer' | 'open' | 'ask' | 'locate';

/** A stretch of a clause that starts at a preposition or another link; the first has none. */
export interface Segment {
  /** The link in lower case, or empty. */
  link: string;
  linkWords: Word[];
  kind: 'object' | 'place' | 'assign' | 'dictate' | 'other';
  words: Word[];
}

/** A stretch of the goal that may be a value. A clause's spans overlap: the screen picks among them. */
export interface ValueSpan {
  text: string;
  /** Offsets in the goal. */
  start: number;
  end: number;
  words: Word[];
  /**
   * How it was found: a quotation, an address, date or number, a run of capitals, what an entering verb takes, what
   * follows `to` or `saying`, what follows words that may name a field, or a phrase that points at something seen.
   */
  form: 'quoted' | 'entity' | 'name' | 'object' | 'assigned' | 'tail' | 'loose' | 'reference';
  kind: Exclude<LiteralKind, 'quoted'> | 'name' | 'text';
  /** The link that leads to it; `object` straight after the verb. */
  link: string;
  /** Words beside it that may name its field. */
  cue: Word[];
  /** Those of `cue` that the grammar says do name its field. */
  field: Word[];
  /** Set for a part of a person's name, which goes only in a field for that part. */
  part?: 'forename' | 'surname';
}

export type Measure = 'amount' | 'date' | 'duration' | 'number';

/** Each holds the words that said it, since a label may claim them instead: `First name`. */
export interface Qualifiers {
  /** From 1; negative counts from the end. */
  ordinal?: { n: number; words: Word[] };
  extreme?: { measure: Measure; end: 'min' | 'max' | 'next'; words: Word[] };
  comparison?: { test: 'more' | 'less' | 'atLeast' | 'atMost'; than: string; words: Word[] };
  /** `the first three`. */
  count?: { n: number; words: Word[] };
  all?: { words: Word[] };
  except?: { words: Word[] };
  times?: { n: number; words: Word[] };
  roles?: { roles: Role[]; words: Word[] };
  letterCase?: { to: 'upper' | 'lower'; words: Word[] };
}

/** What needs no item to be found, or finds its items in a way of its own. */
export type Command =
  | { kind: 'key'; chord: string; sure: boolean }
  | { kind: 'scroll'; direction: string | null }
  | { kind: 'window'; action: 'close' | 'minimise' }
  | { kind: 'wait' }
  | { kind: 'drag' }
  /** Calculator keys in order; `it` stands for the value last seen, or the one that `operand` describes. */
  | { kind: 'sum'; keys: string[]; operand?: Word[] }
  /** Go on through a wizard to its end. */
  | { kind: 'proceed' };

export interface Clause {
  /** As the user wrote it, without the politeness. */
  text: string;
  intent: Intent;
  verbClass: VerbClass | 'state';
  /** In `tick A and B`, both clauses have the same verb. */
  verb: Word[];
  /** Everything after the verb. */
  words: Word[];
  /** Words of another clause that say what this one is about: a pronoun's antecedent, a shared place. */
  borrowed: Word[];
  /** Words that may help to find the target, and need not be accounted for: a purpose, a reason. */
  aside: Word[];
  /** Those of `borrowed` that come from a remark, most of whose words no screen will show. */
  overheard: Word[];
  /** It asks for nothing, though a form may have a place for what it tells: `I live in Lyon`. */
  remark: boolean;
  segments: Segment[];
  values: ValueSpan[];
  qualifiers: Qualifiers;
  negated: boolean;
  command: Command | null;
  job: Job | null;
  /** Clauses of one group share a verb or describe one action, so their order is free. */
  group: number;
  /** The user said that it comes after the clause before. */
  sequenced: boolean;
}

/** A place where the goal may or may not break in two, which the screen can settle. */
export interface Joint {
  /** The index of its word. */
  at: number;
  /** How it is read unless the screen says otherwise. */
  splits: boolean;
  before: Word[];
  after: Word[];
}

export interface Reading {
  goal: string;
  words: Word[];
  clauses: Clause[];
  joints: Joint[];
}
