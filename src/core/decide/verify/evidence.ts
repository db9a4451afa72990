import { has, inDialog, inView } from '../ground/scene.ts';
import { grammar } from '../read/lexicon.ts';
import { stemsOf, termsOf } from '../read/terms.ts';
import type { Outlook } from '../task.ts';

const FAILURE = stemsOf(grammar.failure);
/** A longer text that happens to hold such a word is prose. */
const LONGEST_COMPLAINT = 160;

/** Why the goal cannot be called done although every clause has had its moves; null when it can. */
export function objection({ scene, ledger, situation }: Outlook): string | null {
  if (ledger.unseen) return `Nothing was seen to come of: ${ledger.unseen.move}.`;
  const last = situation.history.findLast(({ choice }) => choice.move.verb !== 'wait');
  if (!last || !/^(?:press|key)$/.test(last.choice.move.verb)) return null;
  const fresh = scene.snapshot.items.filter((item) => ledger.appeared.has(item.id) && inView(item));
  // A whole new page may say anything; a complaint is a small change, or is marked as one.
  const marked = (item: (typeof fresh)[number]) => item.role === 'alert' || inDialog(item, scene) || fresh.length <= 3;
  const submitted =
    last.before.items.some((item) => item.form !== undefined && item.form === last.choice.move.item?.form) ||
    last.choice.move.item?.dialog !== undefined;
  const complaint = fresh.find(
    (item) =>
      marked(item) &&
      (submitted || item.role === 'alert') &&
      /^(?:alert|text)$/.test(item.role) &&
      item.label.length < LONGEST_COMPLAINT &&
      termsOf(item.label).some(({ stem }) => FAILURE.has(stem)),
  );
  if (complaint) return `The program objected: “${complaint.label}”`;
  const rejected =
    submitted &&
    scene.fields.find(
      ({ item }) =>
        has(item, 'invalid') &&
        has(item, 'focused') &&
        item.form === last.choice.move.item?.form &&
        last.choice.move.item?.role === 'button',
    );
  return rejected ? `The form was not accepted: '${rejected.label}' is missing or wrong.` : null;
}
