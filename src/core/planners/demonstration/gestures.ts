/** Single presses as clicks, drags and runs of typing, each with the looks around it. */

import type { Modifier, Point } from '../../../../native/protocol.ts';
import type { Demonstration, Frame, Input, KeyInput } from './demonstration.ts';

interface Span {
  from: number;
  to: number;
  window?: number;
}
type Bare = Span &
  (
    | { kind: 'click'; button: 'left' | 'right'; count: number; at: Point; modifiers: Modifier[] }
    | { kind: 'drag'; at: Point; onto: Point }
    | { kind: 'key'; key: KeyInput }
    | { kind: 'typing'; keys: KeyInput[] }
  );

export type Gesture = Bare & {
  /** The last look that ended before it. `isFresh`: that one began after the gesture before. */
  before: Frame;
  /** The same for the gesture before. */
  earlier: Frame;
  isFresh: boolean;
  /** Those that ended from its start until the next gesture, and the first one after that. */
  since: Frame[];
  /** The screen that it left. */
  after: Frame;
};
export type GestureOf<Kind> = Extract<Gesture, { kind: Kind }>;

const DOUBLE_CLICK_MS = 400;
/** In points: a hand moves the pointer this far in a click. */
const SLIP = 6;
const EDITS = /^(?:Backspace|Delete|ArrowLeft|ArrowRight|Home|End)$/;

const isNear = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y) <= SLIP;

const isCharacter = ({ key, modifiers }: KeyInput, platform: Demonstration['platform']) =>
  [...key].length === 1 && modifiers.every((one) => one === 'shift' || (one === 'alt' && platform === 'darwin'));

/** `isProseAt` says whether a document had the focus, in which Enter is typing too. */
function bareOf({ inputs, platform }: Demonstration, isTextAt: (time: number) => 'prose' | 'line' | null): Bare[] {
  const all: Bare[] = [];
  const add = (input: Input, last: Bare | undefined) => {
    const span = { from: input.time, to: input.time, window: input.window };
    if (input.event === 'key') {
      const text = isTextAt(last?.kind === 'typing' ? last.from : input.time);
      const isPlain = input.modifiers.every((one) => one === 'shift');
      const erases = /^(?:Backspace|Delete)$/.test(input.key) && text !== null;
      const edits = last?.kind === 'typing' && isPlain && (text === 'line' ? EDITS : /^Backspace$/).test(input.key);
      const types = isCharacter(input, platform) && (input.key !== ' ' || text !== null || last?.kind === 'typing');
      if (!(types || erases || edits || (text === 'prose' && isPlain && input.key === 'Enter')))
        all.push({ kind: 'key', key: input, ...span });
      else if (last?.kind === 'typing' && last.window === input.window)
        Object.assign(last, { to: input.time }).keys.push(input);
      else all.push({ kind: 'typing', keys: [input], ...span });
    } else if (input.down) {
      const { button, at, modifiers } = input;
      const isAgain = last?.kind === 'click' && last.button === button && isNear(last.at, at);
      if (isAgain && input.time - last.to < DOUBLE_CLICK_MS) Object.assign(last, { count: last.count + 1 });
      else all.push({ kind: 'click', button, count: 1, at, modifiers, ...span });
    } else if (last?.kind === 'click') {
      last.to = input.time;
      if (!isNear(last.at, input.at)) all[all.length - 1] = { ...last, kind: 'drag', onto: input.at };
    }
  };
  for (const input of inputs) add(input, all.at(-1));
  return all;
}

const frameBefore = (frames: Frame[], time: number) =>
  frames.findLast(({ ended }) => ended <= time) ?? (frames[0] as Frame);

export function gesturesOf(shown: Demonstration, textIn: (frame: Frame) => 'prose' | 'line' | null): Gesture[] {
  const { frames } = shown;
  const all = bareOf(shown, (time) => textIn(frameBefore(frames, time)));
  return all.map((bare, at) => {
    const last = frameBefore(frames, bare.from);
    // A window that had come up, or been gone to, and had not yet been looked at.
    const isUnseen = bare.window !== undefined && last.snapshot.target?.id !== bare.window;
    const before =
      (isUnseen && frames.find(({ ended, snapshot }) => ended > bare.from && snapshot.target?.id === bare.window)) ||
      last;
    const next = all[at + 1]?.from ?? Infinity;
    const later = frames.filter(({ ended }) => ended > bare.from);
    const since = later.slice(0, later.filter(({ ended }) => ended <= next).length + 1);
    const settled = since.findLast(({ began, ended }) => began >= bare.to && ended <= next);
    const after = settled ?? later.find(({ began }) => began >= bare.to) ?? (frames.at(-1) as Frame);
    const earlier = frameBefore(frames, all[at - 1]?.from ?? bare.from);
    return { ...bare, earlier, before, isFresh: before.began >= (all[at - 1]?.to ?? -Infinity), since, after };
  });
}
