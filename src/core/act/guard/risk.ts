import type { Platform } from '../../../../native/protocol.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { type Chord, isPaste, parseChord } from '../chord.ts';
import { focusedItem, is, isField } from '../items.ts';
import type { Memory } from '../memory.ts';
import type { Move } from '../move.ts';
import { controlRisk, isPasteCommand } from './controls.ts';
import { type Risk, risk } from './harm.ts';
import { keyRisk } from './keys.ts';
import { commandRisk, isTerminal, typedAtPrompt } from './terminal.ts';

export interface Circumstances {
  snapshot: Snapshot;
  goal: string | null;
  platform: Platform;
  memory: Memory;
}

const PASTE = risk('command', 'paste', 'This pastes into a terminal, which runs whatever the clipboard holds.');

/** Where a move's keys would go. */
export function keyTarget(
  move: Move,
  { snapshot, memory }: Pick<Circumstances, 'snapshot' | 'memory'>,
): Item | undefined {
  return move.item ?? focusedItem(snapshot) ?? memory.clickedField ?? undefined;
}

/** Whether a shell takes this as Enter. */
export function runsTheLine({ key, modifiers }: Chord): boolean {
  return key === 'Enter' || (modifiers.includes('control') && ['m', 'j', 'o'].includes(key));
}

function typingRisk(text: string, focus: Item | undefined, { snapshot, platform }: Circumstances): Risk | null {
  const written = focus && isField(focus) ? { ...focus, value: text } : focus;
  const filled = {
    ...snapshot,
    items: snapshot.items.map((item) => (written && item.id === written.id ? written : item)),
  };
  // Outside a field every character is a key of its own. What follows a Tab is judged when the focus has moved.
  const [reached = ''] = text.split('\t');
  const keys = new Set(focus && isField(focus) ? reached.match(/\n/g) : reached);
  for (const key of keys) {
    const found = keyRisk(
      { key: key === '\n' ? 'Enter' : key.toLowerCase(), modifiers: [] },
      written,
      filled,
      platform,
    );
    if (found) return found;
  }
  return null;
}

function keyboardRisk(move: Move, now: Circumstances): Risk | null {
  const { snapshot, goal, platform, memory } = now;
  const value = move.value ?? '';
  const focus = keyTarget(move, now);
  const chord = move.verb === 'key' ? parseChord(value, platform) : null;
  if (!isTerminal(focus, snapshot))
    return chord ? keyRisk(chord, focus, snapshot, platform) : typingRisk(value, focus, now);
  // A lone act cannot know what the act before it left on the line.
  const typed = goal === null ? null : typedAtPrompt(memory, snapshot);
  if (!chord)
    return value.includes('\n') ? commandRisk(typed, value.slice(0, value.lastIndexOf('\n')), snapshot, goal) : null;
  if (isPaste(chord)) return PASTE;
  return runsTheLine(chord) ? commandRisk(typed, '', snapshot, goal) : null;
}

/** Why this move has to be confirmed, or null for an ordinary one. Recipes say that for themselves. */
export function riskOf(move: Move, now: Circumstances): Risk | null {
  const { item, value } = move;
  switch (move.verb) {
    case 'press':
    case 'double-press':
      if (item && isPasteCommand(item) && isTerminal(keyTarget({ ...move, item: null }, now), now.snapshot))
        return PASTE;
      return item && controlRisk(item, now.snapshot);
    case 'set':
      if (item?.role === 'combobox' || item?.role === 'listbox') return riskOf({ ...move, verb: 'select' }, now);
      // A toggle or a date is set by pressing it, whatever it turns out to be. A number is set as a slider is.
      return item && controlRisk(item.role === 'spinbutton' ? { ...item, role: 'slider' } : item, now.snapshot);
    case 'select': {
      if (!item || value === null) return item && controlRisk(item, now.snapshot);
      // A list of actions can run its choice at once. An autocomplete's pick is judged once it has appeared.
      if (isField(item) || is(item, 'editable') || item.role === 'treeitem') return null;
      const groups = [...(item.groups ?? []), item.label];
      return controlRisk({ ...item, role: 'option', label: value, groups }, now.snapshot);
    }
    case 'type':
    case 'key': {
      // What cannot be focused through the tree is clicked first.
      const clicked = item && !isField(item) && item.handle === undefined && !isTerminal(item, now.snapshot);
      return (clicked ? controlRisk(item, now.snapshot) : null) ?? keyboardRisk(move, now);
    }
    case 'drag': {
      if (item && item.id === value) return controlRisk(item, now.snapshot);
      const onto = now.snapshot.items.find(({ id }) => id === value);
      const found = onto && controlRisk({ ...onto, role: 'button' }, now.snapshot);
      return found ? { ...found, evidence: `${item?.label} ${found.evidence}` } : null;
    }
    default:
      return null;
  }
}
