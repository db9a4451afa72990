import trained from '../../../../resources/matcher/weights.generated.json' with { type: 'json' };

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

const WEIGHTS: MatchWeights = { ...MATCH_PRIORS, ...trained.weights };

/** Log odds against nothing on the screen being meant. */
export function oddsOf(features: MatchFeatures, weights = WEIGHTS): number {
  return Object.entries(features).reduce((sum, [name, value]) => sum + value * weights[name as keyof MatchWeights], 0);
}
