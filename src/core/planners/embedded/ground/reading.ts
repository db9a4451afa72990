import { sceneOf } from '../../../execute/match/scene.ts';
import type { Snapshot } from '../../../perceive/snapshot.ts';
import { memoByObject } from '../../../words/memo.ts';
import { piecesOf } from '../../../words/vocabulary.ts';
import type { Joint, Reading } from '../read/clause.ts';
import { readGoal } from '../read/read-goal.ts';
import { contentOf, isExact, type Word } from '../read/words.ts';
import { Matcher } from './overlap.ts';

/** Labels that hold a joint of their own, as lists of lower-case pieces. */
const joinedLabels = memoByObject((snapshot: Snapshot) =>
  sceneOf(snapshot)
    .targets.filter(
      ({ label, kind }) => label.length < (kind === 'text' ? 40 : 120) && /,|&|\b(?:and|but)\b/i.test(label),
    )
    .map(({ label }) => piecesOf(label.toLowerCase().replaceAll('&', ' and ')).map(({ text }) => text)),
);

/** Whether the screen has one label with the words on both sides of the joint: `Terms and conditions`. */
function spanned({ before, after, at }: Joint, reading: Reading, snapshot: Snapshot): boolean {
  const [left, right] = [before.at(-1), after[0]];
  const joint = reading.words[at]?.lower.replace('&', 'and');
  if (!left || !right || left.literal?.kind === 'quoted') return false;
  return joinedLabels(snapshot).some((label) =>
    label.some(
      (text, i) =>
        text === joint &&
        label[i - 1] === left.lower &&
        label[i + 1] === right.lower &&
        (label.length <= 12 || i > 0) &&
        !label.some((word) => /^(?:click|press|select)$/.test(word)),
    ),
  );
}

/** Whether what follows the joint starts by naming a control, and so is not more of a value. */
function namesControl({ after }: Joint, snapshot: Snapshot): boolean {
  const words = contentOf(after).slice(0, 3);
  const matcher = new Matcher(words);
  return sceneOf(snapshot).targets.some(({ kind, label }) => {
    const { covered, said } = matcher.with(label);
    return (kind === 'field' || kind === 'toggle' || kind === 'option') && covered > 0.7 && (said[0] ?? 0) > 0.7;
  });
}

/** Whether the words on each side of the joint are two rows' own: `from Ann Lee and Bo Berg`. */
function namesRows({ before, after }: Joint, snapshot: Snapshot): boolean {
  const texts = [...sceneOf(snapshot).rows.values()].map((items) => items[0]?.row?.text ?? '');
  const rowsOf = (words: Word[]) => {
    const matcher = new Matcher(words);
    return words.length > 0 && words.every(isExact)
      ? texts.filter((text) => matcher.with(text).said.every((value) => value > 0.85))
      : [];
  };
  const [left, right] = [rowsOf(before.slice(-1)), rowsOf(contentOf(after))];
  return left.length > 0 && right.some((text) => !left.includes(text));
}

const flipsOf = memoByObject((reading: Reading) =>
  memoByObject((snapshot: Snapshot) =>
    reading.joints.flatMap((joint) => {
      const dictated = joint.before.some(({ lower }) =>
        /^(?:saying|says|type|write|except|excluding|besides)$/.test(lower),
      );
      const joined = spanned(joint, reading, snapshot);
      return (
        joint.splits
          ? joined
          : !joined && !dictated && (namesControl(joint, snapshot) || namesRows(joint, snapshot))
      )
        ? [joint.at]
        : [];
    }),
  ),
);

/** The screen picks the reading: each doubtful joint is read as the screens seen so far suggest. */
export function readingFor(text: string, snapshots: Snapshot[]): { reading: Reading; flipped: number[] } {
  const plain = readGoal(text);
  const flipped =
    plain.joints.length === 0 ? [] : [...new Set(snapshots.flatMap(flipsOf(plain)))].sort((a, b) => a - b);
  return { reading: flipped.length > 0 ? readGoal(text, flipped) : plain, flipped };
}
