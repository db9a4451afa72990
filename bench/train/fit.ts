/** Fits the weights of a linear scorer whose rivals compete by softmax, with one another and with `none`. */

/** One choice to learn from. When no rival is right, `none` is. */
export interface Lesson<Name extends string> {
  rivals: { features: Partial<Record<Name, number>>; key: string; right: boolean }[];
}

export interface Fitting<Name extends string> {
  priors: Record<Name, number>;
  /** The pull back to the priors, in lessons. */
  pull: number;
  /** How many times a lesson counts whose answer is `none`. */
  refusal: number;
  /** Weights that keep their priors. */
  held?: NoInfer<Name>[];
}

const ROUNDS = 80;
const RATE = 0.08;

/** Rivals that do the same, each as pairs of a weight's index and its feature's value. */
interface Group {
  right: boolean;
  members: [number, number][][];
}

function groupsOf<Name extends string>({ rivals }: Lesson<Name>, names: Name[]): Group[] {
  const groups = new Map<string, Group>();
  for (const { key, right, features } of rivals) {
    const group = groups.get(key) ?? { right, members: [] };
    group.right ||= right;
    group.members.push(names.flatMap((name, i): [number, number][] => (features[name] ? [[i, features[name]]] : [])));
    groups.set(key, group);
  }
  return [...groups.values(), { right: !rivals.some(({ right }) => right), members: [[]] }];
}

/** Adds the slope of a lesson's loss: minus the log of the chance that softmax gives to all its right rivals. */
function addSlope(groups: Group[], weights: number[], slope: number[], refusal: number): void {
  let [all, allRight] = [0, 0];
  const stakes = groups.at(-1)?.right ? refusal : 1;
  // Of the rivals that do the same only the best counts, as when deciding.
  const best = groups.map(({ right, members }) => {
    let top = { right, odds: -1, pairs: members[0] ?? [] };
    for (const pairs of members) {
      const odds = Math.exp(pairs.reduce((sum, pair) => sum + (weights[pair[0]] as number) * pair[1], 0));
      if (odds > top.odds) top = { right, odds, pairs };
    }
    all += top.odds;
    if (right) allRight += top.odds;
    return top;
  });
  for (const { right, odds, pairs } of best) {
    const share = stakes * (odds / all - (right ? odds / allRight : 0));
    for (const pair of pairs) slope[pair[0]] = (slope[pair[0]] as number) + share * pair[1];
  }
}

/** Full-batch gradient descent with a step for each weight (RMSProp). Nothing is random, so it gives the same each time. */
export function fitWeights<Name extends string>(lessons: Lesson<Name>[], fitting: Fitting<Name>): Record<Name, number> {
  const names = Object.keys(fitting.priors) as Name[];
  const priors = names.map((name) => fitting.priors[name]);
  const grouped = lessons.map((lesson) => groupsOf(lesson, names));
  const free = names.map((name) => !fitting.held?.includes(name));
  let weights = priors;
  let spread = priors.map(() => 1);
  for (let round = 0; round < ROUNDS; round++) {
    const slope = weights.map((weight, i) => fitting.pull * (weight - (priors[i] as number)));
    for (const groups of grouped) addSlope(groups, weights, slope, fitting.refusal);
    spread = spread.map((old, i) => 0.9 * old + 0.1 * (slope[i] as number) ** 2);
    const rate = RATE * (1 - round / ROUNDS);
    weights = weights.map((old, i) =>
      free[i] ? old - (rate * (slope[i] as number)) / Math.sqrt((spread[i] as number) + 1e-6) : old,
    );
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights[i]?.toFixed(2))])) as Record<Name, number>;
}
