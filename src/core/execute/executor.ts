/** A step and a snapshot give a move. Nothing is remembered here: the moves already made say how far the step has got. */

import { focusedItem, is, isField, isSecret } from '../act/items.ts';
import { type Move, moveOf } from '../act/move.ts';
import { nameOf, quoted } from '../act/refused.ts';
import { barsOf } from '../perceive/items/sheets.ts';
import { mayHide } from '../perceive/long-text.ts';
import type { Item } from '../perceive/snapshot.ts';
import { referenceInWords } from '../plan/in-words.ts';
import type { Step } from '../plan/schema.ts';
import { numberIn } from '../words/numbers.ts';
import { type Attempt, missed, type Next, ownMoves, type WeighedMove } from './attempt.ts';
import { asksConsent, describeDialog, isWaiting, wasIgnored } from './dialogs.ts';
import { unreadPart } from './lists.ts';
import { type Located, locate, obstacleTo, weighed } from './locate.ts';
import { captioned, isPaired, isSheetCell, stateOf, textOf } from './match/content.ts';
import type { Description } from './match/description.ts';
import { find, type Match, type Use } from './match/find.ts';
import { hasKeypad, keyFor } from './match/keypad.ts';
import { placesOf } from './match/names.ts';
import { locateCommand } from './operate/command.ts';
import { readDrawnCell, writeDrawnCell } from './operate/drawn-sheet.ts';
import { cellsToEdit, holds, isChoiceOf, settingMove, steppersOf, suggestionFor, withLatches } from './operate/set.ts';
import { writeAtWords } from './operate/words.ts';
import { isMenuOpen } from './reach.ts';
import { descriptionOf, openPartsOf, textOfValue } from './values.ts';

/** A move with no target has nothing to be in doubt about, but for the window that it lands in. */
const UNAIMED = 0.99;

const unaimed = (move: Move): Next => ({ kind: 'move', options: [{ move, p: UNAIMED }] });

/** The move for each thing that was found, or whatever has to come first. */
function aimed(found: Located | Next, moveFor: (match: Match) => Move | null, attempt: Attempt): Next {
  if (found.kind !== 'located') return found;
  const { matches, kind: _kind, ...doubts } = found;
  const [best] = matches;
  const [first, ...rest] = matches.flatMap((match): WeighedMove[] => {
    const move = moveFor(match);
    return move ? [{ move, p: match.p }] : [];
  });
  if (!first) return missed('not-found', `The ${nameOf(best.referent.item)} does not take that value.`);
  const obstacle = doubts.doubt || /^(?:hover|scroll)$/.test(first.move.verb) ? null : obstacleTo(best, attempt);
  const leavesMenu =
    obstacle?.kind === 'miss' && isMenuOpen(attempt.scene) && attempt.made.at(-1)?.move.item?.role === 'menu';
  if (leavesMenu) return { kind: 'reach', move: moveOf('key', null, 'Escape'), why: obstacle.miss.text };
  return obstacle ?? { kind: 'move', options: [first, ...rest], ...doubts };
}

/** A sheet lists only the cells in use, so any other is gone to first. */
function locateOrGo(wanted: Description, use: Use, attempt: Attempt): Located | Next {
  const anyCell = attempt.scene.snapshot.items.find(isSheetCell);
  const unlisted = wanted.cell && anyCell && find(wanted, use, attempt).length === 0;
  if (!unlisted || attempt.made.some(({ move }) => move.range)) return locate(wanted, use, attempt);
  return {
    kind: 'reach',
    move: { ...moveOf('select', anyCell), range: { cells: wanted.cell ?? '' } },
    why: `Going to ${wanted.cell}.`,
  };
}

function set(wanted: Description, value: string, attempt: Attempt): Next {
  const { scene } = attempt;
  const last = ownMoves(attempt).at(-1);
  const within = (targets: typeof scene.targets) => ({ ...attempt, scene: { ...scene, targets } });
  const steppers = steppersOf(scene);
  const [counter] = find(wanted, 'set', within(steppers.map(({ shown }) => shown)));
  const stepper = steppers.find(({ shown }) => shown === counter?.referent);
  const gap = stepper && (numberIn(value) ?? Number.NaN) - stepper.now;
  if (stepper && gap === 0) return { kind: 'met', evidence: `${referenceInWords(wanted)} reads ${value}` };
  if (stepper && gap && (!last || last.effect.effect === 'changed'))
    return unaimed(moveOf('press', gap > 0 ? stepper.up : stepper.down));
  if (stepper) return missed('check-failed', `${referenceInWords(wanted)} reads ${stepper.now}, and goes no further.`);
  if (last && isMade(attempt)) {
    const suggestion = suggestionFor(last, scene);
    return suggestion ? unaimed(moveOf('press', suggestion)) : { kind: 'made' };
  }
  const choices = scene.targets.filter((one) => wanted.name !== undefined && isChoiceOf(wanted.name, value, one));
  const chosen = weighed(find({ ...wanted, name: value }, 'set', within(choices)), wanted, attempt);
  const moveFor = ({ referent }: Match) => settingMove(referent, chosen ? 'on' : value, attempt);
  const any =
    chosen ??
    weighed(cellsToEdit(wanted, value, attempt), wanted, attempt) ??
    locateOrGo(wanted, 'set', within(withLatches(wanted, value, attempt)));
  // A namesake that cannot take the value is no rival.
  const able = any.kind === 'located' && any.doubt ? weighed(any.matches.filter(moveFor), wanted, attempt) : null;
  const found = able ?? any;
  if (found.kind === 'located' && !found.doubt) {
    const [{ referent }] = found.matches;
    const move = moveFor(found.matches[0]);
    const isOff = referent.kind === 'option' && /^off$/i.test(value);
    if (isSecret(referent.item)) return { kind: 'hand-over', target: referent };
    if (isOff ? !stateOf(referent.item) : move && holds(referent.item, move))
      return { kind: 'met', evidence: `the ${nameOf(referent.item)} was already ${quoted(value)}` };
  }
  return aimed(found, moveFor, attempt);
}

/** A file or the like, which words of its name select whole. */
const isEntry = (item: Item) => /^(?:listitem|treeitem|option)$/.test(item.role);

function select(wanted: Description, attempt: Attempt, adds = false): Next {
  const { items } = attempt.scene.snapshot;
  const made = ownMoves(attempt);
  const anyCell = items.find(isSheetCell) ?? barsOf(items)?.address;
  const entries = () => find(wanted, 'select', attempt).filter(({ referent }) => isEntry(referent.item));
  if (wanted.pick === 'all' && (wanted.text === undefined || entries().length > 0)) {
    const found = locate(wanted, 'select', attempt);
    if (found.kind !== 'located' || found.askOnly)
      return aimed(found, ({ referent }) => moveOf('select', referent.item), attempt);
    const next = found.matches.find(
      ({ referent: { item }, words }) =>
        (!words || isEntry(item)) && !made.some(({ move }) => move.item?.id === item.id),
    );
    return next
      ? unaimed({ ...moveOf('select', next.referent.item), mode: adds || made.length > 0 ? 'add' : undefined })
      : { kind: 'made' };
  }
  if (isMade(attempt)) return { kind: 'made' };
  if (wanted.cell && anyCell) return unaimed({ ...moveOf('select', anyCell), range: { cells: wanted.cell } });
  const text = wanted.text;
  const long = text === undefined ? undefined : items.find((item) => isField(item) && mayHide(item, text));
  if (long && attempt.scene.snapshot.reach !== 'all') return { kind: 'look' };
  if (long && (wanted.pick === 'last' || Number(wanted.pick) < 0))
    return missed('not-found', `Only the start of the ${nameOf(long)} was read, so its last words are not known.`);
  // The actor reads the rest.
  if (text !== undefined && long && !wanted.whole && find(wanted, 'select', attempt).length === 0)
    return unaimed({
      ...moveOf('select', long),
      range: { text, occurrence: typeof wanted.pick === 'number' ? wanted.pick : 1 },
    });
  const moveFor = ({ referent: { item, option }, words }: Match): Move =>
    words && !isEntry(item)
      ? { ...moveOf('select', item), range: { text: words.text, occurrence: words.occurrence } }
      : { ...moveOf('select', item, option), ...(adds && { mode: 'add' }) };
  return aimed(locate(wanted, 'select', attempt), moveFor, attempt);
}

/** What a thing reads as: the line that holds the words, a field's value, a toggle's state, the text that a caption names. */
export function contentOf({ referent, words, rest }: Match, wanted: Description, { scene }: Attempt): string {
  const { item, kind } = referent;
  if (words || rest) return (words?.line ?? rest ?? '').trim();
  const namesValue = item.role === 'cell' && isPaired(referent, scene);
  if (kind === 'toggle' && stateOf(item) !== undefined && !namesValue) return stateOf(item) ? 'on' : 'off';
  return textOf(wanted.name !== undefined && wanted.column === undefined ? captioned(referent, scene) : item);
}

function read(wanted: Description, attempt: Attempt): Next {
  const { snapshot, dialog } = attempt.scene;
  const title = wanted.role === 'window' ? snapshot.target && snapshot.window : wanted.role === 'dialog' && dialog;
  if (
    title &&
    wanted.text === undefined &&
    !wanted.in &&
    (wanted.name === undefined || placesOf(wanted.name, title).length > 0)
  )
    return { kind: 'met', evidence: `the ${wanted.role} is titled ${quoted(title)}`, value: title };
  const found = readDrawnCell(wanted, attempt) ?? locateOrGo(wanted, 'read', attempt);
  if (found.kind !== 'located') return found;
  const [{ referent }] = found.matches;
  if (isSecret(referent.item))
    return missed('forbidden', `The ${nameOf(referent.item)} holds a secret, which is never read.`);
  // The start of a text, written back as if it were all of it, would lose the rest.
  if (referent.item.cut && wanted.text === undefined)
    return missed(
      'check-failed',
      `It is too long to be kept: only the start of the ${nameOf(referent.item)} was read.`,
    );
  const partial = wanted.text !== undefined && wanted.pick && mayHide(referent.item, wanted.text);
  if (partial && attempt.scene.snapshot.reach !== 'all') return { kind: 'look' };
  const unread = wanted.pick === 'all' && referent.row !== null ? unreadPart(attempt.scene) : null;
  const caveat = partial ? `only the start of the ${nameOf(referent.item)} was read` : (unread ?? found.caveat);
  const texts = found.matches.map((match) => contentOf(match, wanted, attempt));
  const many = wanted.pick === 'all' || wanted.cell?.includes(':');
  if (found.doubt && (found.askOnly || (!many && new Set(texts).size > 1))) return { kind: 'miss', miss: found.doubt };
  const value = many ? texts.join(', ') : (texts[0] ?? '');
  return { kind: 'met', evidence: `the ${nameOf(referent.item)} reads ${quoted(value)}`, value, caveat };
}

/** Whether the step's move has been made. One that never reached its target, as the screen had moved on, gets one more try. */
function isMade(attempt: Attempt): boolean {
  const [first, second] = ownMoves(attempt);
  const slipped = /^(?:stale|covered|focus)$/.test(first?.effect.refusal ?? '') && first?.effect.changes.length === 0;
  return first !== undefined && (second !== undefined || !(slipped || wasIgnored(first, attempt.scene)));
}

/** A calculator with no field drops keystrokes that follow one another closely, so its own keys are pressed. */
function keyedIn({ value = '' }: Step, attempt: Attempt): Next | undefined {
  const { scene } = attempt;
  const made = ownMoves(attempt);
  const hasField = scene.fields.some(({ item }) => is(item, 'editable') && !is(item, 'readonly'));
  if (hasField || !hasKeypad(scene) || (typeof value === 'object' && openPartsOf(value).length > 0)) return undefined;
  const keys = [...textOfValue(value, attempt).replaceAll(' ', '')].map((key) => keyFor(key, scene));
  if (keys.length === 0 || keys.includes(undefined)) return undefined;
  const next = made.at(-1)?.effect.effect === 'refused' ? undefined : keys[made.length];
  return next ? unaimed(moveOf('press', next.item)) : { kind: 'made' };
}

/** For every step that works on the screen. `each`, `wait` and `ask` are for whoever walks the plan. */
export function execute(step: Step, attempt: Attempt): Next {
  const { scene } = attempt;
  const wanted = step.on === undefined ? undefined : descriptionOf(step.on, attempt);
  if (wanted && step.do === 'select') return select(wanted, attempt, step.value === 'add');
  if (wanted && step.do === 'read') return read(wanted, attempt);
  const keying = step.do === 'type' && !wanted && keyedIn(step, attempt);
  if (keying) return keying;
  if (step.do !== 'set' && isMade(attempt)) return { kind: 'made' };
  const value = step.value === undefined ? null : textOfValue(step.value, attempt);
  const written = wanted && writeDrawnCell(step, wanted, value ?? '', attempt);
  if (written) return isMade(attempt) ? { kind: 'made' } : 'verb' in written ? unaimed(written) : written;
  if (wanted?.text !== undefined && (step.do === 'set' || step.do === 'type')) {
    const next = isMade(attempt)
      ? { kind: 'made' as const }
      : writeAtWords(step, value ?? '', attempt, () => select(wanted, attempt));
    return 'verb' in next ? unaimed(next) : next;
  }
  const on = (use: Use, moveFor: (match: Match) => Move) =>
    aimed(locateOrGo(wanted ?? {}, use, attempt), moveFor, attempt);
  switch (step.do) {
    case 'set':
      return set(wanted ?? {}, value ?? '', attempt);
    case 'command':
      return aimed(
        locateCommand(value ?? '', wanted, attempt),
        ({ referent }) => moveOf('press', referent.item),
        attempt,
      );
    case 'press':
      return on('press', ({ referent: { item, option } }) =>
        moveOf(option === null ? 'press' : 'select', item, option),
      );
    case 'double-press':
    case 'context-menu':
    case 'hover': {
      const verb = step.do;
      return on(verb === 'hover' ? 'press' : 'select', ({ referent }) => moveOf(verb, referent.item));
    }
    case 'drag': {
      const onto = locate(descriptionOf(step.to ?? '', attempt), 'select', attempt);
      if (onto.kind !== 'located') return onto;
      if (onto.doubt) return { kind: 'miss', miss: onto.doubt };
      return on('select', ({ referent }) => moveOf('drag', referent.item, onto.matches[0].referent.item.id));
    }
    case 'type':
    case 'key': {
      const mode =
        step.do === 'key' ? undefined : step.at === 'start' ? 'prepend' : step.at === 'end' ? 'append' : 'caret';
      const moveTo = (item: Move['item']): Move => ({
        ...moveOf(step.do === 'key' ? 'key' : 'type', item, value),
        mode,
      });
      const found = wanted && locateOrGo(wanted, step.do === 'key' ? 'read' : 'type', attempt);
      const target =
        found?.kind === 'located'
          ? found.matches[0].referent
          : found
            ? undefined
            : scene.targets.find(({ item }) => item === focusedItem(scene.snapshot));
      if (step.do === 'type' && target && isSecret(target.item)) return { kind: 'hand-over', target };
      if (found) return aimed(found, ({ referent }) => moveTo(referent.item), attempt);
      // Text that was meant for the document would be taken for answers to a question.
      const astray =
        step.do === 'type' &&
        attempt.ownDialog &&
        isWaiting(scene) &&
        !asksConsent(scene) &&
        !(target && (isField(target.item) || is(target.item, 'editable')));
      return astray
        ? missed('unexpected-dialog', `The dialog ${describeDialog(scene)} is waiting for an answer.`)
        : unaimed(moveTo(null));
    }
    case 'scroll':
      return wanted
        ? on('read', ({ referent }) => moveOf('scroll', referent.item, value))
        : unaimed(moveOf('scroll', null, value));
    case 'script': {
      const args = Object.entries(step.args ?? {}).map(([name, given]) => [name, textOfValue(given, attempt)]);
      return unaimed({ ...moveOf('script', null, value), ...(args.length > 0 && { args: Object.fromEntries(args) }) });
    }
    default:
      return unaimed(moveOf(step.do === 'open' ? 'open' : 'window', null, value));
  }
}
