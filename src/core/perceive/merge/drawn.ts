/** Items for what only the pixels show: text, buttons, fields and tick boxes. */
import type { Rect } from '../../../../native/protocol.ts';
import { isCardNumber } from '../../secrets/cards.ts';
import { type Draft, newItem, TOGGLES } from '../items/draft.ts';
import { bareLabel, labelDistance, pairByPlace, readsAsLabel } from '../items/labels.ts';
import { makeSecret, namesSecret } from '../items/secrets.ts';
import type { Reading, TextLine, Toggle } from '../pixels/pixel-reader.ts';
import type { Role } from '../snapshot.ts';
import { tidy } from '../words.ts';

/** A box is a tick box while it is about square and no larger than a line of text. */
const LARGEST_TICK_BOX = 32;
/** Farther than any label that lies right after its control. */
const FAR = 40;

/** What an icon beside a field is misread as. Real labels this short are capitals, or end in a colon. */
const isScrap = (text: string) => /^[A-Za-z]?[a-z]$/.test(text);

function draftOf(role: Role, label: string, bounds: Rect): Draft {
  const item = newItem(role, label, bounds, 'ocr');
  item.actions = role === 'textfield' ? ['type'] : ['press'];
  if (role === 'textfield') item.states = ['editable'];
  return { item, element: null, scope: [] };
}

/** A button centres its text. A field starts it at the left and leaves room for more. */
function isField({ bounds, box }: TextLine): boolean {
  if (!box) return false;
  const before = bounds.x - box.x;
  const after = box.x + box.width - bounds.x - bounds.width;
  if (box.width > 1.5 * box.height && before < box.height / 3 && after > 3 * before + 8) return true;
  // A long field, such as an address bar, may start with an icon.
  const indent = box.width > 6 * box.height ? 2 * box.height : box.height;
  return box.width > 3 * box.height && before < indent && after > 2 * before + 4;
}

function lineDraft(line: TextLine): Draft {
  const bounds = line.box ?? line.bounds;
  if (line.masked) return draftOf('password', '', bounds);
  if (!isField(line)) {
    const draft = draftOf(line.box ? 'button' : 'text', tidy(line.text), bounds);
    if (line.box && line.shade === 'faded') draft.item.states = ['disabled'];
    return draft;
  }
  // Grey text in a field is its placeholder, which names it unless a label does.
  const field = draftOf('textfield', line.shade ? tidy(line.text) : '', bounds);
  field.item.value = line.shade ? '' : tidy(line.text);
  if (line.shade) field.item.actions = ['press', 'type'];
  return field;
}

function boxDraft(box: Rect): Draft {
  const ticks = box.width <= LARGEST_TICK_BOX && box.width < 1.5 * box.height;
  const draft = draftOf(ticks ? 'checkbox' : 'textfield', '', box);
  if (ticks) draft.item.states = ['unchecked'];
  else draft.item.value = '';
  return draft;
}

function toggleDraft({ kind, on, bounds }: Toggle): Draft {
  const draft = draftOf(kind === 'switch' ? 'switch' : 'checkbox', '', bounds);
  draft.item.states = [on ? 'checked' : 'unchecked'];
  return draft;
}

/** A switch ends a row of any length, whose title may have a second line under it. */
function rowDistance(toggle: Rect, text: Rect): number | null {
  const before = toggle.x - text.x - text.width;
  const level = text.y < toggle.y + toggle.height && text.y + text.height > toggle.y;
  return level && before >= 0 ? FAR + (toggle.x - text.x) / 20 + text.y - toggle.y : null;
}

/** `beside` holds the tree's texts, which can label a drawn field too. */
export function drawnItems(
  { lines, emptyBoxes, toggles }: Pick<Reading, 'lines' | 'emptyBoxes' | 'toggles'>,
  beside: Draft[],
): Draft[] {
  const drafts = [...lines.map(lineDraft), ...emptyBoxes.map(boxDraft), ...toggles.map(toggleDraft)];
  const controls = drafts.filter(({ item }) => item.role !== 'text' && item.role !== 'button');
  const texts = [...drafts, ...beside].filter(({ item }) => item.role === 'text');
  const labels = pairByPlace(
    controls.flatMap((control) =>
      texts.flatMap((text) => {
        const { role, bounds } = control.item;
        const ticks = TOGGLES.has(role);
        const inRow = role === 'switch' ? rowDistance(bounds, text.item.bounds) : null;
        const distance = inRow ?? labelDistance(bounds, text.item.bounds, ticks);
        return distance !== null && (ticks || (readsAsLabel(text.item.label) && !isScrap(text.item.label)))
          ? [{ control, text, distance }]
          : [];
      }),
    ),
  );
  const dropped = new Set(labels.map(({ text }) => text));
  for (const control of controls) {
    const { item } = control;
    item.label = bareLabel(labels.find((pair) => pair.control === control)?.text.item.label ?? item.label);
    if (item.label === '' && item.role === 'checkbox') dropped.add(control);
    // With no label beside it, the text in a box is a placeholder or a list's row, and is all there is to call it by.
    const secret = item.role === 'password' || isCardNumber(item.value ?? '');
    if (item.label === '' && item.value && !secret) {
      item.label = item.value;
      item.actions = ['press', 'type'];
    }
    if (secret || (item.role === 'textfield' && namesSecret(item.label))) makeSecret(item);
  }
  return drafts.filter((draft) => !dropped.has(draft));
}
