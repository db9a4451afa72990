import { spansOf, type Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { isByLandmark } from './described.ts';
import { type Desk, note, type Outcome } from './desk.ts';
import { phraseOf } from './how-tos.ts';
import { contentOf, shareIn } from './overlap.ts';
import { wordingOf } from './ranker.ts';
import type { Subject } from './subject.ts';
import { isWhole, linesOf } from './things.ts';
import type { Ranked, Way } from './ways.ts';
import { isVague } from './winding-up.ts';
import { isErasing } from './writing.ts';

/** The chance that a command serves where nothing shows that it does what is asked, or to the right thing. */
const BLIND = 0.3;
/** In log odds. */
const PLAIN = 3;
/** Given for each of several things in turn, these would not do what they do for all at once. */
const ON_THE_WHOLE_SET = /^(?:copy|cut|compress|create archive|group|merge|align|combine|compare)\b(?! to| into)/i;
/** With no object in its name, there is no telling what such a command would take. */
const REMOVES_ANYTHING = /^(?:delete|remove|(?:move to )?trash)(?: (?:files?|items?|selected))?$/i;

/** It tells of what someone once did. */
const NARRATES =
  /(?<!\b(?:be|is|are|get|the|my|all|it|them|want \S+|need \S+|that \S+)) (?:deleted|removed|wiped|erased|trashed|overwrote)\b(?! (?:now|please|pls)|\W*$)/i;

export const opensForm = ({ targets }: Pick<Way, 'targets'>) => /(?:…|\.{3})$/.test(targets[0]?.label ?? '');

const deletes = (label: string) => termsOf(label).some(({ senses }) => senses.includes('delete'));

const isOneOfSeveral = (wish: Wish, { reading }: Desk) =>
  reading.wishes.filter(({ start }) => start === wish.start).length > 1;

/** With nothing named, it would take whatever happens to be selected. After an aside, "it" is what that spoke of. */
function removesBlindly({ label, binding }: Way, { span, found }: Subject, { text, around }: Wish): boolean {
  const meansSelection =
    (around === text && /\b(?:this|these|it|them|selected|current)\b/i.test(text)) || shareIn(label, text) === 1;
  return deletes(label) && !span && !found && !binding?.spans.size && !meansSelection;
}

/** Why the way is not to be taken at all. */
export function objectionTo(way: Way, subject: Subject, wish: Wish, desk: Desk): Outcome | undefined {
  const { span, found } = subject;
  if (isOneOfSeveral(wish, desk) && ON_THE_WHOLE_SET.test(way.label)) return { declined: true };
  // Its thing goes in a field, and is not to be selected. With one text alone, it would delete that.
  if ((span || spansOf(wish, 'value').length === 1) && !way.howTo && /\breplace\b/i.test(way.label))
    return { declined: true };
  const givesName = [...(way.binding?.spans ?? [])].some(
    ([slot, { is }]) => is === 'value' && /name|title/i.test(slot),
  );
  if (givesName && /rename/i.test(way.label) && found?.is === 'entry' && found.many)
    return { cannot: `Several things cannot all be given one name by “${wish.text}”.` };
  const removes = deletes(way.label) || /\btrash\b/i.test(way.label);
  if (removes && NARRATES.test(wish.text)) return { unread: wish.text };
  // In an editor, the File menu's Delete is of the whole file.
  const isOfFile =
    way.targets[0]?.item.groups?.[0] === 'File' && linesOf(desk.scene).length > 0 && !/\bfile\b/i.test(wish.text);
  const isUnclear = removesBlindly(way, subject, wish) || isOfFile || (found?.is === 'words' && isErasing(wish));
  if (removes && (isByLandmark(wish) || (isUnclear && REMOVES_ANYTHING.test(way.label))))
    return { cannot: `Nothing here shows what “${wish.text}” is to remove.` };
  return undefined;
}

/** Counts what speaks against a way having been meant. `told` is all that the way is known by. */
export function weigh(way: Ranked, subject: Subject, told: string, wish: Wish, desk: Desk): void {
  const { agenda } = desk;
  const words = contentOf(wordingOf(wish)).filter(({ lower }) => !isVague({ text: lower }));
  const known = [told, ...(way.howTo?.say ?? []).map((line) => phraseOf(line).text)];
  const isExplained = ({ lower }: { lower: string }) =>
    known.some((text) => shareIn(lower, text, true) > 0) || isWhole(lower, desk.scene);
  note(desk, 'unexplained', words.filter((word) => !isExplained(word)).length / 2);
  note(desk, 'rivalled', way.rivalled);
  note(desk, 'strained', Math.max(0, 1 - way.odds / PLAIN));
  note(desk, 'reworded', 1 - shareIn(way.label, wish.around));
  if (agenda.tried.some((one) => /^(?:menu|led|settings|search )/.test(one))) note(desk, 'searched');
  if (opensForm(way) && spansOf(wish, 'value', 'place', 'write', 'from').length === 0) note(desk, 'emptyForm');
  // Asked to turn a thing off, a plain command of that name only goes to it.
  const isOnlyNamesake = /^(?:on|off)$/.test(wish.kind) && !way.isToggle && !way.howTo;
  agenda.chance *= way.p * (removesBlindly(way, subject, wish) ? BLIND : 1) * (isOnlyNamesake ? BLIND : 1);
  if (way.p < (agenda.weakest?.p ?? 1)) agenda.weakest = { label: way.label, p: way.p };
  const isOneOfMore = subject.found?.is === 'entry' && !subject.found.many && /\bboth\b/i.test(wish.text);
  if (isOneOfMore && !isOneOfSeveral(wish, desk) && !desk.foreseeing)
    agenda.doubts.push(`“${wish.text}” is of two things, and one was found`);
  agenda.told.push(way.label);
}
