import vocabulary from '../../../resources/words/vocabulary.json' with { type: 'json' };
import { appeared, is } from '../act/items.ts';
import type { MadeMove } from '../execute/attempt.ts';
import { isButton } from '../execute/match/buttons.ts';
import { placesOf } from '../execute/match/names.ts';
import { inDialog, type Referent, type Scene } from '../execute/match/scene.ts';
import type { Item } from '../perceive/snapshot.ts';
import { type Check, keysOf } from '../plan/schema.ts';
import { listOf } from '../words/vocabulary.ts';

const FAILURE = new RegExp(`(?<!\\b(?:no|0|without) )\\b(?:${listOf(vocabulary.failure).join('|')})\\b`, 'i');
const MISSING = /\b(?:empty|blank|required|missing)\b/i;
/** A longer text that happens to hold such a word is prose. */
const LONGEST_COMPLAINT = 240;
/** With more new items than this a new page has come, which may say anything. */
const SMALL_CHANGE = 3;

const isComplaint = (text: string) => FAILURE.test(text.replaceAll('’', "'"));

/** A dialog with a way on beside its way out, or with two, warns of what is to come: `You cannot edit it afterwards`. */
function offersToGoOn(scene: Scene): boolean {
  const buttons = scene.targets.filter(({ item }) => item.role === 'button' && inDialog(item, scene));
  const isWayOn = (button: Referent) =>
    !isButton(button, 'retreat') && !isButton(button, 'dismiss') && !/retry|again|help|details/i.test(button.label);
  return buttons.filter(isWayOn).length > (buttons.some((button) => isButton(button, 'refuse')) ? 0 : 1);
}

/** Whether checks look for this very complaint, so that it is no surprise. */
function isForeseen(complaint: string, checks: Check[]): boolean {
  return checks.some(({ on, is: state, contains, equals }) => {
    const { name, text } = keysOf(on);
    const sought = [name, text, contains, equals].filter((words) => typeof words === 'string');
    return state !== 'absent' && sought.some((words) => placesOf(words, complaint).length > 0 && isComplaint(words));
  });
}

/** What the program has said against a move since it was made, or null. */
export function objectionTo({ move, before }: MadeMove, scene: Scene, foreseen: Check[]): string | null {
  if (/^(?:scroll|hover|wait|open)$/.test(move.verb)) return null;
  const said = new Set(before.items.map(({ label }) => label));
  const fresh = appeared(before, scene.snapshot).filter(({ label }) => !said.has(label));
  // A dialog with something to fill in explains its fields, and one with only a message has something to say.
  const isMessage = !scene.fields.some(({ item }) => inDialog(item, scene));
  const stands = (item: Item) =>
    inDialog(item, scene) && offersToGoOn(scene)
      ? false
      : item.role === 'alert' || (inDialog(item, scene) && isMessage) || fresh.length <= SMALL_CHANGE;
  const echoes = ({ label }: Item) =>
    [move.value, move.item?.row?.text, ...before.items.map(({ value }) => value)].some(
      (text) => text && FAILURE.test(text) && (label.includes(text) || text.includes(label)),
    );
  // A form that is half filled in asks for its next field.
  const own = /^(?:type|set|select)$/.test(move.verb) ? move.item?.label : undefined;
  const asksFor = (name: string | undefined, { label }: Item) =>
    MISSING.test(label) && placesOf(name ?? '', label).length > 0;
  const asksForMore = (message: Item) =>
    own &&
    MISSING.test(message.label) &&
    !asksFor(own, message) &&
    (before.items.some((old) => asksFor(own, old)) ||
      scene.fields.some(({ item }) => item.value === '' && asksFor(item.label, message)));
  const complaint = fresh.find(
    (item) =>
      /^(?:alert|text|heading)$/.test(item.role) &&
      !item.row &&
      stands(item) &&
      item.label.length < LONGEST_COMPLAINT &&
      isComplaint(item.label) &&
      !item.label.includes('?') &&
      !echoes(item) &&
      !asksForMore(item) &&
      !isForeseen(item.label, foreseen),
  );
  if (complaint) return `The program objected: “${complaint.label}”`;
  const submits = (move.verb === 'press' && move.item?.role === 'button') || move.value === 'Enter';
  const form = submits ? move.item?.form : undefined;
  const rejected = scene.fields.find(
    ({ item }) => form !== undefined && item.form === form && is(item, 'invalid') && is(item, 'focused'),
  );
  const asksForIt = foreseen.length > 0 && fresh.some(({ label }) => isForeseen(label, foreseen));
  return rejected && !asksForIt ? `The form was not accepted: '${rejected.label}' is missing or wrong.` : null;
}
