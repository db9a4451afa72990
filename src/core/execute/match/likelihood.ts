import fitted from '../../../../resources/matcher/weights.generated.json' with { type: 'json' };

/** What speaks for or against a thing being the one that a reference means, with the log odds that training starts from. */
export const MATCH_PRIORS = {
  /** Its label is the name, or the reference gives none. */
  named: 5.5,
  /** To the letter, which tells `ok` from `OK`. */
  verbatim: 3.2,
  /** Its tooltip, placeholder or icon's name is. */
  hinted: 3.5,
  /** Its label is only near the name, by the shares that `Nearness` gives. */
  near: 3,
  synonym: -1.2,
  misspelt: -1.2,
  unsaid: -3,
  /** How badly its kind suits the step, from 0 to 1. */
  unsuited: -7,
  /** Its role is only akin to the one given. */
  otherRole: -3.2,
  /** Its row or group has the words of `in` among others. */
  partlyIn: -0.5,
  /** Part of the browser, while a page is showing. */
  frame: -3.2,
} as const;

export type MatchFeatures = Partial<Record<keyof typeof MATCH_PRIORS, number>>;
export type MatchWeights = Record<keyof typeof MATCH_PRIORS, number>;

/** What `npm run train:matcher` makes. A feature newer than the weights keeps its prior. */
export const MATCH_WEIGHTS: MatchWeights = { ...MATCH_PRIORS, ...fitted.weights };

/**
 * Log odds against nothing on the screen being meant. What is found goes by the priors, so that training cannot change
 * what a check counts or a `never` forbids. Only the chances of what was found go by the fitted weights.
 */
export function oddsOf(features: MatchFeatures, weights: MatchWeights = MATCH_PRIORS): number {
  return Object.entries(features).reduce((sum, [name, value]) => sum + value * weights[name as keyof MatchWeights], 0);
}
