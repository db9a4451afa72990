import { Fault } from '../../errors.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { type Difference, difference } from '../effect/diff.ts';
import { permit } from '../guard/guard.ts';
import { click } from '../input/pointer.ts';
import { counterpart, inView, is, isField } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { setMoment } from './date.ts';
import { fill } from './fill.ts';
import { setMenuToggle } from './menu-toggle.ts';
import { isoMoment } from './moment.ts';
import { press, refuseBehindDialog } from './press.ts';
import { readsAs } from './read-back.ts';
import { select } from './select.ts';
import { numberFor, setSlider } from './slider.ts';
import { setExpanded } from './tree.ts';

const ON = /^(on|true|yes|1|checked|check|enabled?)$/i;
const OFF = /^(off|false|no|0|unchecked|uncheck|disabled?)$/i;

/** Undefined for a toggle that does not show its state, or shows it as mixed. */
function stateOf(item: Item | null | undefined): boolean | undefined {
  if (!item || is(item, 'mixed')) return undefined;
  if (is(item, 'checked') || is(item, 'expanded')) return true;
  return is(item, 'unchecked') || is(item, 'collapsed') ? false : undefined;
}

const isQuiet = ({ changes, focusOnly }: Difference) => changes.length === 0 || focusOnly;

async function flip(turn: Turn, item: Item, on: boolean): Promise<Outcome> {
  const read = async () => stateOf((await turn.recheck(item)) ?? counterpart(item, await turn.look()));
  const before = turn.snapshot;
  await press(turn, item);
  if (is(item, 'mixed')) {
    // Which way a mixed box goes first is up to the app.
    const went = await turn.until(async () => (await read()) !== undefined);
    if (went && (await read()) !== on) await press(turn, item);
  } else if (stateOf(item) === undefined) {
    await turn.look();
    return (await read()) === on ? { verified: true } : {};
  }
  await turn.look();
  // A menu closes on its item, and takes the state out of sight.
  if ((await read()) === undefined) return {};
  const turned = async () => (await turn.until(async () => (await read()) === on)) ?? false;
  let verified = await turned();
  // Some take an element's action and do nothing. A radio button can be clicked twice, and a table's tick box is local.
  const mayClick = async () => item.role === 'radio' || (await turn.node(item.handle))?.role === 'table cell';
  const isSafe = !verified && turn.confirmed === null && inView(item) && (await mayClick());
  if (isSafe && isQuiet(difference(before, await turn.look()))) {
    await click(turn, item);
    verified = await turned();
  }
  return { verified, changes: verified ? [`turned ${on ? 'on' : 'off'} ${nameOf(item)}`] : [] };
}

async function setToggle(turn: Turn, item: Item, value: string): Promise<Outcome> {
  const on = ON.test(value.trim());
  if (!on && !OFF.test(value.trim()))
    throw new Fault('usage', `The ${nameOf(item)} is set to on or off, not ${quoted(value)}.`);
  // On macOS a menu item with no mark is off.
  const unmarked = item.role === 'menuitem' && turn.parts.desktop.platform === 'darwin' ? false : undefined;
  if ((stateOf(item) ?? unmarked) === on) return { verified: true };
  if (item.role === 'treeitem' && !is(item, 'checked') && !is(item, 'unchecked'))
    return { verified: await setExpanded(turn, item, on) };
  if (item.role === 'radio' && !on)
    throw new Refused('unsupported', 'A radio button is turned off by choosing another.');
  await permit(turn, { verb: 'press', item, value: null });
  if (item.role === 'menuitem' && stateOf(item) === undefined && turn.parts.desktop.platform === 'linux') {
    return setMenuToggle(turn, item, on);
  }
  return flip(turn, item, on);
}

/** A radio button that is off has one right result, which can be read back. */
export const pressRadio = (turn: Turn, item: Item): Promise<Outcome> =>
  item.handle !== undefined && stateOf(item) === false ? flip(turn, item, true) : press(turn, item);

export async function set(turn: Turn, item: Item, value: string): Promise<Outcome> {
  refuseBehindDialog(turn, item);
  if (item.role === 'slider') return setSlider(turn, item, value);
  if (item.role === 'date' || item.role === 'time' || (isoMoment(value) && !item.options))
    return setMoment(turn, item, value);
  if (item.role === 'spinbutton') {
    const number = numberFor(item, value);
    // It may write its unit out: `2 characters`.
    const accepts = (shown: string) => readsAs(shown.replace(/(?<=\d) [\p{L}() ]+$/u, ''), String(number));
    return is(item, 'editable') || item.actions.includes('type')
      ? fill(turn, item, String(number), { mode: 'replace', commit: true, accepts })
      : setSlider(turn, item, value);
  }
  if (item.role === 'combobox' || item.role === 'listbox') return select(turn, item, { value });
  const toggles = ['checkbox', 'radio', 'switch', 'menuitem'].includes(item.role) || stateOf(item) !== undefined;
  if (toggles || (item.actions.includes('set') && !isField(item)) || item.source === 'ocr')
    return setToggle(turn, item, value);
  throw new Refused(
    'unsupported',
    `The ${nameOf(item)} is not a toggle, slider or date: use ${isField(item) ? 'type' : 'press'}.`,
  );
}
