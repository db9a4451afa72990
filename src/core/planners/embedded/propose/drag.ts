import { inView } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import type { Referent } from '../../../execute/match/scene.ts';
import type { Item } from '../../../perceive/snapshot.ts';
import { ACCOUNTED, Matcher } from '../ground/overlap.ts';
import { THINGS } from '../read/lexicon.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

/** The target whose label and the words say each other best. */
function named(words: Word[], targets: Referent[], least: number): Referent | undefined {
  const matcher = new Matcher(words);
  const needed = words.flatMap((word, i) =>
    word.stop ||
    (i > 1 && THINGS.has(word.stem)) ||
    word.generic ||
    (i > 1 && i === words.length - 1 && !isExact(word) && isExact(words[i - 1] as Word))
      ? []
      : [i],
  );
  let best: { target: Referent; fit: number } | undefined;
  for (const target of targets) {
    for (const name of [target.label, ...target.hints]) {
      const { said, covered } = matcher.with(name);
      const share = needed.filter((i) => (said[i] ?? 0) >= ACCOUNTED).length / Math.max(needed.length, 1);
      const fit = share + covered + (target.kind === 'row' ? 0.01 : 0);
      if (share >= least && covered > 0 && fit > (best?.fit ?? 1)) best = { target, fit };
    }
  }
  return best?.target;
}

/** The items of the same list, in order. */
function siblingsOf({ item }: Referent, targets: Referent[]): Item[] {
  const lined = (other: Item) =>
    Math.abs(other.bounds.x - item.bounds.x) < 4 || Math.abs(other.bounds.y - item.bounds.y) < 4;
  const like = targets
    .map((target) => target.item)
    .filter(
      (other) =>
        other.role === item.role &&
        (item.row
          ? other.row?.list === item.row.list
          : lined(other) && Math.abs(other.bounds.height - item.bounds.height) < 4 && other.label.length < 60),
    );
  return like.filter(
    (other, i) =>
      !other.row ||
      other === item ||
      (other.row.index !== item.row?.index && like.findIndex((first) => first.row?.index === other.row?.index) === i),
  );
}

const STEPS: Record<string, number> = { up: -1, left: -1, down: 1, right: 1 };

/** Dragging one thing onto another, or to a place in its own list. */
export function proposeDrag(task: Task): Proposal[] {
  const { clause, scene } = task;
  const targets = scene.targets.filter(
    ({ item, option }) => option === null && inView(item) && !(scene.web && item.chrome),
  );
  const cut = clause.words.findIndex(
    (word, i) =>
      i > 0 &&
      !word.literal &&
      /^(?:to|into|onto|in|on|over|above|below|before|after|under|up|down|left|right)$/.test(word.lower),
  );
  if (cut < 0) return [];
  const [what, where] = [clause.words.slice(0, cut).filter(({ lower }) => lower !== 'back'), clause.words.slice(cut)];
  const short = targets.filter(({ label }) => label.length < 80 && !new Matcher(clause.verb).with(label).any);
  const source = named([...what, ...clause.borrowed], short, 1);
  if (!source) return [];
  const siblings = siblingsOf(source, short);
  const at = siblings.indexOf(source.item);
  const link = where[0]?.lower ?? '';
  const { ordinal } = clause.qualifiers;
  const far = where.some(({ lower, proper }) => /^(?:end|back)$/.test(lower) && !proper)
    ? -1
    : where.some(({ lower }) => /^(?:start|front|beginning)$/.test(lower))
      ? 1
      : undefined;
  const place = ordinal && where.includes(ordinal.words[0] as Word) ? ordinal.n : far;
  const number = Number(where.find(({ stem }) => /^\d+$/.test(stem))?.stem ?? Number.NaN);
  let onto =
    place === undefined
      ? named(
          where.slice(1),
          short.filter((target) => target !== source),
          0.5,
        )?.item
      : undefined;
  if (place !== undefined) onto = siblings.at(place > 0 ? place - 1 : place);
  else if (!onto && STEPS[link]) onto = siblings[at + (STEPS[link] ?? 0) * (number || 1)];
  else if (!onto && number) onto = siblings[number - 1];
  else if (onto && siblings.includes(onto)) {
    // A thing dropped on a neighbour takes its place, so which side it ends on depends on where it came from.
    const to = siblings.indexOf(onto);
    if (/^(?:above|before)$/.test(link) && at < to) onto = siblings[to - 1];
    if (/^(?:below|after|under)$/.test(link) && at > to) onto = siblings[to + 1];
  }
  if (!onto) return [];
  const features = clause.verb[0]?.lower === 'drag' ? { spelledOut: 1 } : { implied: 1.5 };
  return [propose(task, onto === source.item ? null : moveOf('drag', source.item, onto.id), features, whole(task))];
}
