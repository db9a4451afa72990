/** The signs that begin a value, such as the = of a formula or the ~/ of a path. */

/** The shown value began with a sign, which begins a word of the goal too, and these words do not begin with it. */
export function lacksSign(words: string, shown: string, goal: string): boolean {
  const [sign] = /^[=#@$/]/.exec(shown) ?? [];
  return sign !== undefined && goal.includes(` ${sign}`) && !words.startsWith(sign);
}

/** Signs that stood just before the slot in the routine's goal are in its plan already. */
export function withoutLead(words: string, before: string): string {
  const [lead = ''] = /[~/#@$]+$/.exec(before) ?? [];
  return words.startsWith(lead) ? words.slice(lead.length) : words;
}
