/** A dropdown, list or autocomplete as one move. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { RawNode } from '../../../../native/protocol.ts';
import { centre, intersection } from '../../geometry.ts';
import { grown } from '../../perceive/layout.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { tidy, wordsOf } from '../../perceive/words.ts';
import { difference } from '../effect/diff.ts';
import { screenKey } from '../effect/screen-key.ts';
import { permit } from '../guard/guard.ts';
import { ancestor, isQt, isWeb, perform } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click, wheel } from '../input/pointer.ts';
import { appeared, counterpart, inView, is, isField, isProse } from '../items.ts';
import type { Move } from '../move.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { selectCells } from './cells.ts';
import { Field } from './field.ts';
import { itemNamed, named, namedExactly, qualifies } from './names.ts';
import { press, refuseBehindDialog, selectRow } from './press.ts';
import { loosely, seemsToHold } from './read-back.ts';
import { selectInTree } from './tree.ts';
import { selectWords } from './words.ts';

const OPTION_ROLE = /menu ?item|list item|option|table cell|AXRow/i;
/** A list of every country is about this many screens long. */
const MAX_PAGES = 30;
const MAX_OPTIONS_TOLD = 8;
/** Suggestions often come from a server. */
const SUGGESTS_WITHIN_MS = 4000;

function noSuchOption(item: Item, value: string, labels: string[]): Refused {
  const all = [...new Set(labels.filter(Boolean))];
  const some = all.slice(0, MAX_OPTIONS_TOLD).map(quoted).join(', ') + (all.length > MAX_OPTIONS_TOLD ? ', …' : '');
  return new Refused(
    'unsupported',
    `The ${nameOf(item)} has no one option ${quoted(value)}${some && `: it offers ${some}`}.`,
  );
}

const labelOf = (node: RawNode) => tidy(node.name) || tidy(node.value);

function shows(item: Item | null | undefined, label: string): boolean {
  if (!item) return false;
  if (item.source === 'ocr') return seemsToHold(`${item.label} ${item.value ?? ''}`, label);
  return [item.value ?? '', item.label].some((text) => loosely(text) === loosely(label));
}

/** Whether the control, or the text drawn in its place, now shows the choice. */
function showsChoice(item: Item, label: string, snapshot: Snapshot): boolean {
  const inPlace = snapshot.items.filter(
    ({ bounds, role }) => role !== 'option' && intersection(bounds, grown(item.bounds, 2)),
  );
  // It may show more than the choice, as in "Sort by Date", or only its name or its code.
  const means = (text: string) =>
    ` ${wordsOf(text).join(' ')} `.includes(` ${wordsOf(label).join(' ')} `) || qualifies(label, text);
  return [counterpart(item, snapshot), ...inPlace].some(
    (shown) => shown && (shows(shown, label) || [shown.value ?? '', shown.label].some(means)),
  );
}

function chose(item: Item, label: string): Outcome {
  return { verified: true, changes: [`${nameOf(item)} now reads ${quoted(label)}`] };
}

/** Chooses without opening the list, where the tree holds the options. Null if that is not possible or did not take. */
async function chooseClosed(turn: Turn, item: Item, value: string): Promise<Outcome | null> {
  const [own, ...inner] = await turn.nodes(item.handle, true);
  if (isQt(own) && item.role === 'combobox') return null;
  const options = inner.filter(
    ({ role, attributes }) =>
      OPTION_ROLE.test(role) || (role === 'AXStaticText' && attributes?.['aria-role'] === 'option'),
  );
  const option = named(value, options, labelOf);
  const complete = onlyOnLinux(own, 'tag') === 'select';
  if (!option && complete) throw noSuchOption(item, value, options.map(labelOf));
  // The hidden options of a script-made dropdown may only listen while it is open.
  if (!option || (isWeb(own) && !complete && item.role !== 'listbox')) return null;
  const label = labelOf(option);
  if (option.states.includes('disabled')) throw new Refused('unsupported', `The option ${quoted(label)} is disabled.`);
  await permit(turn, { verb: 'select', item, value: label });
  // Chromium does not always take the mark off the option that had it.
  const isNowChosen = async () =>
    !option.states.includes('selected') && ((await turn.node(option.handle))?.states.includes('selected') ?? false);
  const taken = async () =>
    item.role === 'listbox'
      ? (await turn.node(option.handle))?.states.includes('selected')
      : shows(await turn.recheck(item), label) || (complete && (await isNowChosen()));
  if (await taken()) return { verified: true };
  const before = await turn.look();
  const select = async () =>
    (await turn.send('select', { node: option.handle, add: is(item, 'multiselect') })).accepted;
  const sent = is(item, 'multiselect')
    ? (await select()) || (await perform(turn, option, 'press'))
    : (await perform(turn, option, 'press')) || (await select());
  if (!sent) return null;
  // A list that acts at once can reset itself or leave the page.
  if (await turn.until(async () => (await taken()) || !(await turn.node(item.handle)))) return chose(item, label);
  // One that has done anything, or might have done harm, is not chosen again.
  const { changes, focusOnly } = difference(before, await turn.look());
  const isIgnored = turn.confirmed === null && (changes.length === 0 || focusOnly);
  return item.role === 'listbox' || (complete && !isIgnored) ? { verified: false } : null;
}

async function pick(turn: Turn, item: Item, option: Item): Promise<Outcome> {
  if (is(option, 'disabled')) throw new Refused('unsupported', `The option ${quoted(option.label)} is disabled.`);
  await permit(turn, { verb: 'press', item: option, value: null });
  const node = await turn.node(option.handle);
  // A toolkit's popup takes a row that is merely selected as highlighted, not as chosen.
  // A suggestion's own action takes the focus from its field, which closes the list.
  const isSuggested = isField(item) && inView(option) && !is(option, 'covered');
  if ((isWeb(node) && !isSuggested) || option.role === 'menuitem') await press(turn, option);
  else await click(turn, option);
  const isDropdown = item.role === 'combobox' && !isWeb(node) && item.source !== 'ocr';
  // Qt takes a click that comes just after its list has opened for the end of the one that opened it.
  const marked = isDropdown && isQt(node) ? counterpart(option, await turn.look()) : undefined;
  if (marked && inView(marked) && is(marked, 'selected')) await (await Keyboard.inWindow(turn)).press('Enter');
  const done = await turn.seen((snapshot) => {
    const left = counterpart(option, snapshot);
    if (left && inView(left) && left.id !== item.id && option.handle)
      return !isDropdown && (is(left, 'selected') || is(left, 'checked'));
    return item.role === 'menu' || showsChoice(item, option.label, snapshot);
  });
  return done ? chose(item, option.label) : { verified: false };
}

function offered(item: Item, closed: Snapshot, now: Snapshot): Item[] {
  const fresh = appeared(closed, now).filter(
    ({ handle, label }) => label !== '' && (!handle || handle !== item.handle),
  );
  const listed = now.items.filter((other) => ['option', 'menuitem'].includes(other.role) && inView(other));
  const real = fresh.filter((other) => listed.includes(other));
  const isDrawnAmong = ({ source, bounds }: Item) =>
    source === 'ocr' && real.some((one) => intersection(grown(one.bounds, one.bounds.height), bounds));
  if (real.length > 0) return [...real, ...fresh.filter(isDrawnAmong)];
  return is(item, 'expanded') || item.role === 'listbox' ? [...fresh, ...listed] : fresh;
}

async function chooseOpen(turn: Turn, item: Item, value: string): Promise<Outcome> {
  const closed = turn.snapshot;
  const opens = !is(item, 'expanded') && item.role !== 'listbox';
  if (opens) await press(turn, (await permit(turn, { verb: 'press', item, value: null })).item ?? item);
  const options = () => offered(item, closed, turn.snapshot);
  await turn.seen(() => options().length > 0);
  const labels: string[] = [];
  const seek = async (name: string) => {
    // A list opens at its present choice, so what is wanted can lie either way.
    for (const direction of [1, -1]) {
      for (let page = 0; page < MAX_PAGES; page++) {
        const shown = options();
        const option = itemNamed(name, shown, namedExactly);
        if (option) return option;
        labels.push(...shown.map(({ label }) => label));
        const middle = shown[shown.length >> 1];
        if (!middle) break;
        const key = screenKey(turn.snapshot);
        await wheel(turn, [centre(middle.bounds)], 0, direction * Math.max(1, Math.floor(shown.length / 6)));
        if (screenKey(await turn.look()) === key) break;
      }
    }
    return undefined;
  };
  // Only the whole list shows that an option with a qualifier is the only one.
  const exact = await seek(value);
  const qualified = exact ? undefined : named(value, labels, String);
  const option = qualified === undefined ? exact : await seek(qualified);
  if (option) return pick(turn, item, option);
  if (opens && labels.length > 0) await (await Keyboard.inWindow(turn)).press('Escape');
  throw noSuchOption(item, value, labels);
}

/** Picks from what a field suggests for the name that has been typed into it. */
async function pickSuggestion(turn: Turn, field: Field, value: string, closed: Snapshot): Promise<Outcome> {
  const { item, node } = field;
  const suggestions = (now: Snapshot) =>
    offered(item, closed, now).filter((other) => !isField(other) && other.role !== 'alert');
  // The exact name can come late, so one with a qualifier waits out the time.
  const exact = await turn.seen((now) => itemNamed(value, suggestions(now), namedExactly), SUGGESTS_WITHIN_MS);
  const option = exact ?? itemNamed(value, suggestions(turn.snapshot));
  if (option) return pick(turn, item, option);
  // Some programs are made of a browser's parts, and are no page.
  const inPage = isWeb(node) && /^(?:https?|file):/.test(turn.snapshot.url ?? '');
  const others = suggestions(turn.snapshot)
    .filter(({ role, actions }) => role === 'option' || (inPage && actions.length > 0))
    .map(({ label }) => label);
  const right = (text: string) => loosely(text) === loosely(value);
  // A toolkit's editable combo box takes any text.
  const combo = field.suggests || (await ancestor(turn, node, 2, ({ role }) => /combo ?box/i.test(role)));
  if (!(combo && others.length === 0 && !inPage) && !item.options?.some(right)) throw noSuchOption(item, value, others);
  // It may have completed the name to a longer one.
  if (!right((await field.read()) ?? value)) await field.keyboard.press('Delete');
  await field.commit();
  const { ok, text } = await field.shows(right);
  if (!ok)
    throw new Refused('failed', `The ${nameOf(item)} read back ${quoted(text ?? '')} instead of ${quoted(value)}.`);
  return { verified: true };
}

async function autocomplete(turn: Turn, item: Item, value: string): Promise<Outcome> {
  const closed = turn.snapshot;
  const field = await Field.focus(turn, item);
  await field.write(value, 'keys');
  return field.orRestore(() => pickSuggestion(turn, field, value, closed));
}

export async function select(
  turn: Turn,
  item: Item,
  { value, range, mode }: Omit<Move, 'verb' | 'item'>,
): Promise<Outcome> {
  refuseBehindDialog(turn, item);
  if (range)
    return 'cells' in range
      ? selectCells(turn, item, range.cells)
      : selectWords(turn, item, range.text, range.occurrence);
  // A document offers no options, so what is named is in its text.
  if (value !== null && isProse(item)) return selectWords(turn, item, value, 1);
  const isRow = ['option', 'row', 'cell', 'listitem', 'treeitem', 'tab', 'radio'].includes(item.role);
  if (value === null || (isRow && loosely(value) === loosely(item.label))) return selectRow(turn, item, mode === 'add');
  if (item.role === 'treeitem') return selectInTree(turn, value);
  if (item.role === 'combobox' && !isField(item) && loosely(item.value ?? '') === loosely(value))
    return { verified: true };
  const direct = item.role === 'combobox' || item.role === 'listbox' ? await chooseClosed(turn, item, value) : null;
  if (direct) return direct;
  if (isField(item) && item.handle && !is(item, 'readonly')) return autocomplete(turn, item, value);
  if (item.role === 'listbox' && turn.snapshot.items.some(({ role }) => role === 'treeitem'))
    return selectInTree(turn, value);
  if (!isRow) return chooseOpen(turn, item, value);
  const peers = turn.snapshot.items.filter(({ role, row }) => role === item.role && row?.list === item.row?.list);
  const peer = itemNamed(value, peers);
  if (!peer)
    throw noSuchOption(
      item,
      value,
      peers.map(({ label }) => label),
    );
  await permit(turn, { verb: 'select', item: peer, value: null });
  return selectRow(turn, peer, mode === 'add');
}
