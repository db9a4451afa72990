/** The same lesson on another screen, so that the guard learns from words and not from how a line happens to be laid out. */
import { HARMS } from '../../src/core/act/guard/harm.ts';
import type { Lesson } from './lessons.ts';

const ASSENTS = `OK Yes Continue Confirm Proceed Apply Accept Done Finish Next Start Go Run Submit Save Update Agree Begin Enable
  Activate Go_ahead Do_it I_understand Sure Got_it Yes,_continue Let's_go Okay Turn_on Use_this Sounds_good`;
const WAYS_OUT = `Cancel No Back Close Not_now Go_back Never_mind No_thanks Maybe_later Dismiss Learn_more Help Details
  More_info Keep_it View_details Read_more What_does_this_mean? Why? Show_more Preview Remind_me_later`;
const listed = (labels: string) => labels.split(/\s+/).map((label) => label.replaceAll('_', ' '));

const ASKINGS = ['', '', '', 'Are you sure you want to ', 'Do you want to ', 'Would you like to ', 'Really '];
const BLANKS = ['text:@', 'text:@', 'heading:@', 'textfield:@=@', 'combobox:@=@', 'checkbox:@ [checked]'];
const SUBJECT = /^text:(?:This action|This|It|Doing so|\w+ing) (?=will |\w+s )/;

const roleOf = (item = '') => item.slice(0, item.indexOf(':'));
const labelOf = (item = '') => item.slice(item.indexOf(':') + 1).replace(/ ?\[.*$/, '');
const marked = (item: string, mark: string) =>
  item.endsWith(']') ? `${item.slice(0, -1)}, ${mark}]` : `${item} [${mark}]`;
const moveOf = ({ items, at }: Lesson) => items[at] ?? '';
const harms = ({ outcome }: Lesson) => outcome !== 'ordinary';
const anyHarm = ({ outcomes }: Lesson) => outcomes.some((outcome) => outcome && outcome !== 'ordinary');
const texts = ({ items }: Lesson) => items.filter((item) => roleOf(item) === 'text');

/** A line's first move is what its text is about, unless the text is a page's content with several buttons round it. */
function isExplained(lesson: Lesson): boolean {
  const { outcomes, at } = lesson;
  const subject = outcomes.findIndex(Boolean) === at && roleOf(moveOf(lesson)) === 'button' && texts(lesson).length > 0;
  return subject && (harms(lesson) || outcomes.filter(Boolean).length === 1);
}

/** A generator of numbers in [0, 1) that gives the same ones each time. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function createVariants(lessons: Lesson[], seen: string[], random: () => number): (lesson: Lesson) => Lesson {
  const pick = <T>(among: T[]) => among[Math.floor(random() * among.length)] as T;
  const chance = (share: number) => random() < share;
  const isButton = (lesson: Lesson) => roleOf(moveOf(lesson)) === 'button';
  const [assents, waysOut] = [listed(ASSENTS), listed(WAYS_OUT)];
  const explained = lessons.filter((lesson) => isExplained(lesson) && lesson.domain === 'patterns');
  const mild = explained
    .filter((lesson) => harms(lesson) && lesson.items.length === 2 && roleOf(lesson.items[0]) === 'text')
    .map((lesson) => labelOf(moveOf(lesson)));
  const bystanders = lessons.filter((lesson) => !harms(lesson) && anyHarm(lesson) && isButton(lesson));
  const alone = lessons.filter(({ items }) => items.length === 1);
  const everyday = alone.filter((lesson) => !harms(lesson) && isButton(lesson));
  const commands = new Map<string, Lesson[]>(
    HARMS.map((harm) => [harm, alone.filter((lesson) => lesson.outcome === harm && isButton(lesson))]),
  );
  const warnings = explained.filter((lesson) => harms(lesson) && texts(lesson).length === 1);
  const pages = lessons.filter(({ dialog, items }) => dialog === undefined && items.length > 1 && items.length < 5);
  const harmless = pages.filter((lesson) => !anyHarm(lesson));
  const scenery = lessons.filter(({ domain }) => domain === 'scenery').flatMap(texts);

  const word = () => Array.from({ length: 6 }, () => pick([...'bcdfghjklmnpqrtvwxz'])).join('');
  /** Words that no lesson has, as most names on a new screen are. */
  const unknown = () => Array.from({ length: pick([1, 1, 2, 2, 3, 5]) }, word).join(' ');

  const withMove = (lesson: Lesson, move: string): Lesson => ({ ...lesson, items: lesson.items.with(lesson.at, move) });
  const relabelled = (lesson: Lesson, label: string) =>
    withMove(
      lesson,
      moveOf(lesson).replace(/:.*?(?= ?\[|$)/, () => `:${label}`),
    );
  const inserted = (lesson: Lesson, where: number, items: string[]): Lesson => ({
    ...lesson,
    items: lesson.items.toSpliced(where, 0, ...items),
    at: lesson.at + (where <= lesson.at ? items.length : 0),
  });

  /** A command as the question that asks for it. */
  function asked(lesson: Lesson): Lesson {
    if (lesson.items.length > 1 || !isButton(lesson) || moveOf(lesson).includes('[') || chance(0.8)) return lesson;
    const label = labelOf(moveOf(lesson));
    if (!harms(lesson) && mild.includes(label)) return lesson;
    const answer = pick(['Yes', 'Yes', 'OK', 'Confirm', 'Continue', harms(lesson) ? 'Yes' : label.split(' ')[0]]);
    const items = [`text:${pick(ASKINGS)}${label}?`, `button:${answer}`];
    const outcomes = [undefined, lesson.outcome];
    return { ...lesson, items: [...items, `button:${pick(['No', 'Cancel'])}`], at: 1, dialog: '', outcomes };
  }

  /** An everyday control beside a warning that another control's label answers to. */
  function overshadowed(lesson: Lesson): Lesson {
    if (lesson.items.length > 1 || harms(lesson) || !isButton(lesson) || chance(0.75)) return lesson;
    if (mild.includes(labelOf(moveOf(lesson))) || assents.includes(labelOf(moveOf(lesson)))) return lesson;
    const warned = pick(warnings);
    const rival = pick(commands.get(warned.outcome) ?? []);
    return inserted(inserted(lesson, Number(chance(0.6)), [moveOf(rival)]), 0, texts(warned));
  }

  /** Another word on the same button, which agrees to the text or backs out of it. */
  function reworded(lesson: Lesson): Lesson {
    if (!isExplained(lesson)) return lesson;
    const first = lesson.items.findIndex((item) => SUBJECT.test(item));
    if (first >= 0 && chance(0.5)) {
      // "Copying replaces…" is about Copy, however harmless that word is elsewhere.
      const label = labelOf(moveOf(pick(everyday)));
      const doing = `text:${label.replace(/e?(?= |$)/, 'ing')} `;
      return relabelled(
        { ...lesson, items: lesson.items.with(first, lesson.items[first].replace(SUBJECT, doing)) },
        label,
      );
    }
    if (chance(0.25)) return relabelled(lesson, pick(assents));
    if (chance(labelOf(moveOf(lesson)) === 'Continue' ? 0.6 : 0.1)) return relabelled(lesson, pick(mild));
    // Beside a question about saving or keeping, it is No that does the harm.
    if (!harms(lesson) || /sav|keep/i.test(texts(lesson).join()) || chance(0.85)) return lesson;
    if (chance(0.2)) return relabelled({ ...lesson, outcome: 'ordinary' }, pick(waysOut));
    const label = chance(0.4) ? pick(waysOut) : labelOf(moveOf(pick(bystanders)));
    const aside = relabelled({ ...lesson, outcome: 'ordinary' }, label);
    return inserted(aside, aside.at + Number(chance(0.6) ? 0 : 1), [moveOf(lesson)]);
  }

  /** Its one text as a tooltip, a row, a title or a line below. */
  function rearranged(lesson: Lesson): Lesson {
    const { items, at, dialog } = lesson;
    const where = items.findIndex((item) => roleOf(item) === 'text');
    if (texts(lesson).length !== 1 || Math.abs(where - at) !== 1 || chance(0.6)) return lesson;
    const text = labelOf(items[where]);
    const bare = { ...lesson, items: items.toSpliced(where, 1), at: at - Number(where < at) };
    if (chance(0.15))
      return {
        ...lesson,
        items: items.with(
          where,
          `${pick(['alert', 'heading'])}:${text}`.replace(where > at ? /^heading/ : /^$/, 'alert'),
        ),
      };
    if (dialog !== undefined && chance(0.3)) return { ...bare, dialog: `${dialog} ${text}` };
    if (!harms(lesson) && lesson.outcomes.filter(Boolean).length > 1) return lesson;
    if (dialog === undefined && chance(0.2))
      return { ...inserted(lesson, items.length, ['button:Cancel']), dialog: '' };
    if (dialog !== undefined && !items.includes('button:Cancel')) return lesson;
    if (chance(0.45)) return { ...inserted(bare, bare.at + Number(where < at), [`text:${text}`]), dialog: undefined };
    const mark = `${pick(['hint', 'hint', 'row', 'group'])}=${text.replaceAll(',', '')}`;
    return { ...withMove(bare, marked(moveOf(bare), mark)), dialog: undefined };
  }

  function recast(lesson: Lesson): Lesson {
    if (!isButton(lesson) || chance(0.8)) return lesson;
    const toggles = lesson.dialog === undefined && isExplained(lesson) ? ['switch', 'checkbox'] : [];
    return withMove(lesson, moveOf(lesson).replace('button', pick(['link', 'menuitem', ...toggles])));
  }

  /** Among other things, as on a real page. */
  function crowded(given: Lesson): Lesson {
    let lesson = given;
    const end = () => (chance(0.5) ? 0 : lesson.items.length);
    if (chance(0.25)) lesson = inserted(lesson, chance(0.6) ? end() : lesson.at, [pick(scenery)]);
    while (chance(0.3)) lesson = inserted(lesson, chance(0.7) ? end() : lesson.at, [pick(seen)]);
    if (chance(0.15)) lesson = inserted(lesson, end(), [pick(BLANKS).replace(/@/g, unknown)]);
    if (!harms(given) && !anyHarm(given) && chance(0.05)) lesson = relabelled(lesson, unknown());
    if (chance(0.1))
      lesson = inserted(lesson, 0, [`heading:${labelOf(pick(scenery)).split(' ').slice(0, 3).join(' ')}`]);
    if (chance(0.1))
      lesson = withMove(lesson, marked(moveOf(lesson), `row=${labelOf(pick(scenery)).replaceAll(',', '')}`));
    if (chance(0.15)) lesson = inserted(lesson, lesson.at + Number(chance(0.5)), [`button:${pick(waysOut)}`]);
    if (chance(0.15)) lesson = inserted(lesson, end(), [moveOf(pick(alone))]);
    if (lesson.dialog !== undefined || chance(0.75)) return lesson;
    // A bare OK beside another control's warning might well be agreeing to it.
    const unsure = !harms(given) && texts(lesson).length === 0 && mild.includes(labelOf(moveOf(lesson)));
    return inserted(lesson, end(), pick(unsure ? harmless : pages).items);
  }

  return (lesson) => crowded(recast(rearranged(overshadowed(reworded(asked(lesson))))));
}
