export type { Candidate } from './candidates.ts';
export { createEmbeddedDecider, type EmbeddedDecider, type EmbeddedOptions } from './embedded.ts';
export type { Offer, OfferSource } from './offers.ts';
export type { Clause, Reading, Segment, ValueSpan } from './read/clause.ts';
export { openingOf } from './read/opening.ts';
export { readGoal } from './read/read-goal.ts';
export { contentOf, textOf, type Word } from './read/words.ts';
