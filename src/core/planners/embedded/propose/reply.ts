import { inView, is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { purposeOf } from '../../../execute/match/buttons.ts';
import { inDialog, type Referent, type Scene } from '../../../execute/match/scene.ts';
import { demandOf } from '../ground/demand.ts';
import { isOrdered } from '../ground/order.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import { grammar, phrases } from '../read/lexicon.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

const ASSENT = phrases(grammar.assent);
const DISSENT = phrases(grammar.dissent);
/** Words that say only that an answer is being given. */
const ANSWERING = /^(?:say|tell|answer|reply|respond|question|prompt|request|banner|mind)$/;

/** The question that the screen is putting: a dialog, or a line that ends in `?` with Yes after it. */
function questionOn(scene: Scene): { texts: string[]; buttons: Referent[] } | null {
  const shown = scene.targets.filter(({ item }) => !is(item, 'in-closed-menu') && !is(item, 'disabled'));
  const isButton = ({ kind, item }: Referent) => kind === 'button' || (item.source === 'ocr' && item.label.length < 20);
  if (scene.dialog !== null) {
    const inside = shown.filter(({ item }) => inDialog(item, scene) && inView(item));
    const texts = inside.filter(({ kind }) => kind === 'text').map(({ label }) => label);
    return {
      texts: [scene.dialog, scene.snapshot.target?.kind === 'dialog' ? scene.snapshot.window : '', ...texts],
      buttons: inside.filter(isButton),
    };
  }
  const at = shown.findIndex(
    ({ label }, i) => label.endsWith('?') && shown.slice(i + 1, i + 3).some((next) => /^yes\b/i.test(next.label)),
  );
  return at < 0 ? null : { texts: [shown[at]?.label ?? ''], buttons: shown.slice(at + 1, at + 3).filter(isButton) };
}

/** Yes or no to the screen's question, when the clause says which, in so many words or by repeating the question. */
export function proposeReply(task: Task): Proposal[] {
  const { clause, scene, ledger } = task;
  const question = /^(?:act|state|set)$/.test(clause.verbClass) ? questionOn(scene) : null;
  // `fill it in but don't save` leaves the dialog as it is.
  if (!question || isOrdered(clause.qualifiers) || (clause.negated && ledger.uncommitted.length > 0)) return [];
  const { words, weights, matcher } = demandOf(clause);
  const answer = new Map<number, boolean>();
  for (const [i] of words.entries()) {
    const [yes, no] = [ASSENT.at(words, i), DISSENT.at(words, i)];
    for (let k = 0; k < ((no ?? yes)?.length ?? 0) && !answer.has(i + k); k++) answer.set(i + k, !no);
  }
  const asked = matcher.saidBy([
    ...question.texts,
    ...(clause.negated ? question.buttons.map(({ label }) => label) : []),
  ]);
  const rest = words.flatMap((word, i) =>
    (weights[i] ?? 0) > 0.25 &&
    !answer.has(i) &&
    !word.negative &&
    !ANSWERING.test(word.lower) &&
    words[i + 1]?.lower !== 't'
      ? [i]
      : [],
  );
  if (rest.some((i) => (asked[i] ?? 0) < ACCOUNTED) || (rest.length === 0 && answer.size === 0)) return [];
  const refuses =
    clause.negated ||
    [...answer.values()].includes(false) ||
    words.some((word, i) => word.negative && (asked[i] ?? 0) < ACCOUNTED);
  // A dialog that has fields is not answered by repeating its title.
  if (!refuses && answer.size === 0 && scene.fields.some(({ item }) => inDialog(item, scene))) return [];
  const others = question.buttons.filter(
    (button) => purposeOf(button, 'refuse') === 0 && purposeOf(button, 'dismiss') < 0.8,
  );
  return question.buttons.flatMap((button) => {
    const lone = others.length === 1 && others[0] === button ? 0.6 : 0;
    const fit = refuses ? purposeOf(button, 'refuse') : Math.max(purposeOf(button, 'affirm'), lone);
    if (fit === 0) return [];
    const achieves = { ...whole(task), commits: true, closes: true };
    const features = { implied: fit * fit * 3 - (refuses && /^cancel/i.test(button.label) ? 0.5 : 0) };
    return [propose(task, moveOf('press', button.item), features, achieves)];
  });
}
