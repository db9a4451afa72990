/** Items for what only the pixels show: text, buttons, fields and tick boxes. */
import type { Rect } from '../../../../native/protocol.ts';
import { type Draft, newItem } from '../items/draft.ts';
import { bareLabel, labelDistance, pairByPlace, readsAsLabel } from '../items/labels.ts';
import { isCardNumber, makeSecret, namesSecret } from '../items/secrets.ts';
import type { TextLine } from '../pixels/pixel-reader.ts';
import type { Role } from '../snapshot.ts';
import { tidy } from '../words.ts';

/** A box is a tick box while it is about square and no larger than a line of text. */
const LARGEST_TICK_BOX = 32;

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
  return box.width > 3 * box.height && before < box.height && after > 2 * before + 4;
}

function lineDraft(line: TextLine): Draft {
  const bounds = line.box ?? line.bounds;
  if (line.masked) return draftOf('password', '', bounds);
  if (!isField(line)) return draftOf(line.box ? 'button' : 'text', tidy(line.text), bounds);
  const field = draftOf('textfield', '', bounds);
  field.item.value = tidy(line.text);
  return field;
}

function boxDraft(box: Rect): Draft {
  const ticks = box.width <= LARGEST_TICK_BOX && box.width < 1.5 * box.height;
  const draft = draftOf(ticks ? 'checkbox' : 'textfield', '', box);
  if (ticks) draft.item.states = ['unchecked'];
  else draft.item.value = '';
  return draft;
}

/** `beside` holds the tree's texts, which can label a drawn field too. */
export function drawnItems(lines: TextLine[], emptyBoxes: Rect[], beside: Draft[]): Draft[] {
  const drafts = [...lines.map(lineDraft), ...emptyBoxes.map(boxDraft)];
  const controls = drafts.filter(({ item }) => item.role !== 'text' && item.role !== 'button');
  const texts = [...drafts, ...beside].filter(({ item }) => item.role === 'text');
  const labels = pairByPlace(
    controls.flatMap((control) =>
      texts.flatMap((text) => {
        const ticks = control.item.role === 'checkbox';
        const distance = labelDistance(control.item.bounds, text.item.bounds, ticks);
        return distance !== null && (ticks || (readsAsLabel(text.item.label) && !isScrap(text.item.label)))
          ? [{ control, text, distance }]
          : [];
      }),
    ),
  );
  const dropped = new Set(labels.map(({ text }) => text));
  for (const control of controls) {
    const { item } = control;
    item.label = bareLabel(labels.find((pair) => pair.control === control)?.text.item.label ?? '');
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
