/** What a key would set off, given where the focus is. */
import type { Platform } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { type Chord, isShortcut, parseChord } from '../chord.ts';
import { inView, is, isField } from '../items.ts';
import { companions, controlRisk, isCommand, learnedRisk, questionFor, wordsAbout } from './controls.ts';
import { type Risk, risk, says } from './harm.ts';
import { inDialog } from './scene.ts';

function firstRisk(items: Item[], snapshot: Snapshot): Risk | null {
  for (const item of items) {
    const found =
      is(item, 'disabled') && !says.submits(item.label) && item.form === undefined ? null : controlRisk(item, snapshot);
    if (found) return found;
  }
  return null;
}

/** The buttons of whatever question is on the screen. */
function answers(snapshot: Snapshot): Item[] {
  const buttons = snapshot.items.filter((item) => inView(item) && (item.role === 'button' || item.source === 'ocr'));
  const asked = buttons.filter((item) => inDialog(item, snapshot));
  return asked.length > 0 ? asked : buttons.filter((item) => !item.chrome && questionFor(item, snapshot) !== '');
}

function enterInField(field: Item, chord: Chord, snapshot: Snapshot): Risk | null {
  const about = wordsAbout(field);
  if (says.search(about)) return null;
  const others = companions(field, snapshot);
  const buttons = others.filter(
    (item) => item.role !== 'link' && !item.row && isCommand(item) && item.actions.includes('press'),
  );
  const sends = others.some((item) => isCommand(item) && !item.row && controlRisk(item, snapshot)?.harm === 'send');
  const chat = says.message(about) || learnedRisk(field, snapshot)?.harm === 'send';
  const sent = risk('send', `${field.label} ${field.value ?? ''}`);
  if (field.role === 'textarea') {
    if (isShortcut(chord)) return chat || sends ? sent : firstRisk(buttons, snapshot);
    // Enter sends in a chat, and starts a new line in a letter, which is told by its subject or body.
    const letter = snapshot.items.some((item) => isField(item) && says.letter(item.label));
    return !letter && !chord.modifiers.includes('shift') && (chat || sends) ? sent : null;
  }
  if (chat || (sends && field.form === undefined)) return sent;
  // Enter presses the default button, which in a web form is the first.
  const usual = others.find((item) => is(item, 'default'));
  if (usual) return controlRisk(usual, snapshot);
  const real = others.filter((item) => item.role === 'button' && !item.row && !says.backsOut(item.label));
  const risks = (real.length > 0 ? real : buttons).map((item) => controlRisk(item, snapshot));
  // Delete beside Save is never the default. Pay or Send beside another button can be.
  return risks.find((found) => found && found.harm !== 'destroy') ?? (risks.every(Boolean) ? (risks[0] ?? null) : null);
}

function shortcutOf(item: Item, platform: Platform): Chord[] {
  return (item.shortcut?.split(';') ?? []).flatMap((written) => {
    try {
      return [parseChord(written, platform)];
    } catch (error) {
      if (error instanceof Fault) return [];
      throw error;
    }
  });
}

function deletionRisk(chord: Chord, focus: Item | undefined, snapshot: Snapshot, platform: Platform): Risk | null {
  if (focus && (isField(focus) || (focus.role === 'cell' && is(focus, 'editable')))) return null;
  const selected = snapshot.items.filter((item) => is(item, 'selected')).map(({ label }) => label);
  const deletes = risk('destroy', selected.join(' '), 'This key deletes what is selected.');
  if (chord.key === 'Delete') return deletes;
  // The key that a Mac calls Delete. With Command alone it moves to the trash; elsewhere it goes back.
  return platform === 'darwin' && chord.modifiers.join() !== 'meta' ? deletes : null;
}

export function keyRisk(chord: Chord, focus: Item | undefined, snapshot: Snapshot, platform: Platform): Risk | null {
  const same = (other: Chord) => other.key === chord.key && other.modifiers.join() === chord.modifiers.join();
  const editing = focus !== undefined && isField(focus);
  if (chord.key === 'Delete' || chord.key === 'Backspace') return deletionRisk(chord, focus, snapshot, platform);
  if (!editing || chord.modifiers.length > 0) {
    const bound = snapshot.items.filter((item) => shortcutOf(item, platform).some(same));
    const found = firstRisk(bound, snapshot);
    if (found) return found;
  }
  if (chord.key === 'Enter' || chord.key === ' ') {
    if (editing) return chord.key === 'Enter' ? enterInField(focus, chord, snapshot) : null;
    if (focus && isCommand(focus) && focus.role !== 'text') {
      // On a Mac, Return presses the default button wherever the focus is.
      const usual =
        platform === 'darwin' && chord.key === 'Enter' ? answers(snapshot).filter((item) => is(item, 'default')) : [];
      return firstRisk([focus, ...usual], snapshot);
    }
    if (focus && chord.key === ' ') return null;
    if (focus?.form !== undefined) return enterInField(focus, chord, snapshot);
    const asked = answers(snapshot);
    const usual = asked.filter((item) => is(item, 'default'));
    // With no tree the focus could be anywhere, so any button counts.
    const blind = focus ? [] : snapshot.items.filter(({ source, row }) => source === 'ocr' && !row);
    return firstRisk(usual.length > 0 ? usual : [...asked, ...blind], snapshot);
  }
  if (!/^\p{L}$/u.test(chord.key)) return null;
  const mailKey = platform === 'darwin' ? 'shift,meta d' : 'alt s';
  if (`${chord.modifiers.join()} ${chord.key}` === mailKey && says.mailApp(snapshot.app))
    return risk('send', snapshot.window);
  // A letter presses the button, or picks the open menu's command, that it underlines.
  if (editing && !chord.modifiers.includes('alt')) return null;
  if (chord.modifiers.includes('control') || (chord.modifiers.includes('meta') && chord.key !== 'd')) return null;
  const commands = snapshot.items.filter((item) => item.role === 'menuitem' && inView(item));
  const initialled = [...answers(snapshot), ...commands].filter(({ label }) =>
    label.toLowerCase().startsWith(chord.key),
  );
  return firstRisk(initialled, snapshot);
}
