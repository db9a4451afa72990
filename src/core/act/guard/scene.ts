/** A control with the words around it that may be about it. */
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { is, isField } from '../items.ts';
import { says } from './harm.ts';

export interface Passage {
  text: string;
  /** What kind of text it is, and then how it stands to the control. */
  tags: string[];
}

export interface Scene {
  label: Passage;
  around: Passage[];
}

const TOGGLE_ROLES: Role[] = ['checkbox', 'switch', 'radio'];
const CONTROL_ROLES: Role[] = ['button', 'link', 'menuitem', ...TOGGLE_ROLES];
/** Outside a dialog, text farther off than this, in points, is about something else, unless it is on the same line. */
const NEAR = { x: 450, y: 200 };
/** How many texts and filled fields are read on each side of a control. */
const MOST = { before: 5, after: 2, inDialog: 8 };

function gap({ bounds: a }: Item, { bounds: b }: Item): { x: number; y: number } {
  return {
    x: Math.max(a.x - b.x - b.width, b.x - a.x - a.width),
    y: Math.max(a.y - b.y - b.height, b.y - a.y - a.height),
  };
}

export function isNear(a: Item, b: Item): boolean {
  const { x, y } = gap(a, b);
  return x <= NEAR.x && y <= NEAR.y;
}

export function inDialog(item: Item | undefined, snapshot: Snapshot): boolean {
  return item?.dialog !== undefined || snapshot.target?.kind === 'dialog';
}

export function isProse(item: Item | undefined): boolean {
  if (item?.source === 'ocr') return wordsOf(item.label).length > 2 || /[?？\d]/.test(item.label);
  return item?.role === 'text' || item?.role === 'alert' || (item?.role === 'textarea' && is(item, 'readonly'));
}

const isControl = (item: Item) => (item.source === 'ocr' ? !isProse(item) : CONTROL_ROLES.includes(item.role));

/** A choice submits no form, so what its neighbours are set to says nothing of it. */
const isChoice = ({ role }: Item) => role === 'option' || TOGGLE_ROLES.includes(role);
const isInput = (item: Item) => Boolean(item.value) && !isProse(item);

/** What an item tells of the outcome of a control beside it. An empty field or an unticked box tells nothing. */
function told(item: Item): Passage | undefined {
  const text = `${item.label} ${item.value ?? ''}`.trim();
  if (isProse(item) || ['listitem', 'cell'].includes(item.role)) return { text, tags: ['prose'] };
  if (item.role === 'heading') return { text, tags: ['group'] };
  if (TOGGLE_ROLES.includes(item.role)) return is(item, 'checked') ? { text, tags: ['ticked'] } : undefined;
  return item.value && !says.search(item.label) ? { text, tags: ['field', item.role] } : undefined;
}

/** The control and its neighbours in reading order. A list is as near to a text as its nearest row, whose other rows are left out. */
function neighbourhood(item: Item, snapshot: Snapshot): Item[] {
  if (is(item, 'in-closed-menu')) return [item];
  const boxed = inDialog(item, snapshot);
  const list = item.row ? snapshot.items.filter(({ row }) => row?.list === item.row?.list) : [];
  const anchors = [item, ...list.slice(0, 1), ...list.slice(-1)];
  return snapshot.items.filter((other) => {
    if (other.id === item.id) return true;
    if (other.dialog !== item.dialog || other.chrome !== item.chrome || is(other, 'in-closed-menu')) return false;
    if (item.row && other.row) return other.row.text === item.row.text;
    return boxed || anchors.some((anchor) => isNear(anchor, other) || gap(anchor, other).y < 0);
  });
}

/** What is said on one side of the control, nearest first and as far as the next heading. */
function side(item: Item, outward: Item[], where: 'before' | 'after', most: number, theirs: boolean): Passage[] {
  const passages: Passage[] = [];
  let passed = 0;
  for (const [at, other] of outward.entries()) {
    if (passages.length === most || (other.role === 'heading' && where === 'after')) break;
    const passage = isChoice(item) && (isControl(other) || isInput(other)) ? undefined : told(other);
    if (passage && !item.row?.text.includes(passage.text)) {
      const group = other.groups?.at(-1);
      const next = outward[at + 1];
      const tags = {
        [where]: true,
        beyond: passed > 0,
        distant: passed > 2,
        second: passages.some(({ tags }) => tags[0] === 'prose'),
        theirs: theirs && next?.role === item.role && isControl(next) && !says.backsOut(next.label),
        shared: next !== undefined && isControl(next) && !says.backsOut(next.label),
        elsewhere: (group !== undefined && !item.groups?.includes(group)) || (!item.row && other.row !== undefined),
      };
      passages.push({ text: passage.text, tags: [...passage.tags, ...Object.keys(tags).filter((tag) => tags[tag])] });
    }
    if (other.role === 'heading') break;
    if (isControl(other) && !says.backsOut(other.label) && (other.role === item.role || other.role === 'button'))
      passed++;
  }
  return passages;
}

export function sceneOf(item: Item, snapshot: Snapshot): Scene {
  const near = neighbourhood(item, snapshot);
  const at = near.findIndex(({ id }) => id === item.id);
  const [before, after] = at < 0 ? [[], []] : [near.slice(0, at).reverse(), near.slice(at + 1)];
  const boxed = inDialog(item, snapshot);
  // A text between two like controls explains the one before it if the last of them has a text after it too.
  const trailing = isProse(near.at(-1)) && (TOGGLE_ROLES.includes(item.role) || !isProse(near[0]));
  const rivals = [...before.slice(0, 3), ...after.slice(0, 3)].filter(
    (other) => isControl(other) && !says.backsOut(other.label),
  );
  const own = (kind: string, texts: (string | undefined)[]) => texts.map((text = '') => ({ text, tags: [kind] }));
  const around = [
    ...own('hint', item.hints ?? []),
    ...own('row', [item.row?.text]),
    ...own('group', [item.column, ...(item.groups?.slice(-2) ?? [])]),
    ...own('title', boxed ? [item.dialog ?? snapshot.window] : []),
    ...side(item, before, 'before', boxed ? MOST.inDialog : MOST.before, trailing),
    ...side(item, after, 'after', MOST.after, !trailing),
    ...own(
      'rival',
      rivals.map(({ label }) => label),
    ),
  ];
  const tags = {
    [item.source === 'ocr' ? 'button' : item.role]: true,
    // A notice tells of what has happened, and offers no way out.
    [near.some((other) => other.id !== item.id && says.backsOut(other.label)) ? 'question' : 'notice']: boxed,
    sole: rivals.length === 0,
    checked: is(item, 'checked'),
    written: isField(item) && Boolean(item.value),
  };
  return {
    label: { text: item.label, tags: ['label', ...Object.keys(tags).filter((tag) => tags[tag])] },
    around: around.filter(({ text }) => text !== ''),
  };
}

/** The scene of a button that does nothing but go ahead with these texts. */
export function agreementTo(texts: string[]): Scene {
  return {
    label: { text: 'OK', tags: ['label', 'button', 'question', 'sole'] },
    around: texts.map((text) => ({ text, tags: ['prose', 'before'] })),
  };
}
