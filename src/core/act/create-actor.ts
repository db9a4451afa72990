import { HelperError, type Rect } from '../../../native/protocol.ts';
import { shareWithin } from '../geometry.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { ActContext, Actor } from './actor.ts';
import { difference } from './effect/diff.ts';
import { noteQuestion, permit, refuseIgnored } from './guard/guard.ts';
import { says } from './guard/harm.ts';
import { noteInput } from './guard/lost-work.ts';
import { focusedItem, inView, is, isField } from './items.ts';
import { Memory } from './memory.ts';
import { copies, type Effect, type Move } from './move.ts';
import { nameOf, quoted, Refused } from './refused.ts';
import { type ActorParts, type Outcome, Turn } from './turn.ts';
import { validated } from './validate.ts';
import { drag } from './verbs/drag.ts';
import { key } from './verbs/key.ts';
import { pressMenuCommand } from './verbs/menu-command.ts';
import { open } from './verbs/open.ts';
import { contextMenu, doublePress, hover, press } from './verbs/press.ts';
import { script } from './verbs/script.ts';
import { scroll } from './verbs/scroll.ts';
import { select } from './verbs/select.ts';
import { pressRadio, set } from './verbs/set.ts';
import { type } from './verbs/type.ts';
import { wait } from './verbs/wait.ts';
import { operateWindow } from './verbs/window.ts';

/** A move that has shown nothing is watched this much longer before it is called unchanged. */
const SLOW_REACTION_MS = 1500;
const WIDEST_CARET = 6;

/** `validated` has seen to it that each verb has the item and value it needs. */
function run(turn: Turn, move: Move): Promise<Outcome> {
  const item = move.item as Item;
  const value = move.value as string;
  const inMacMenu = turn.parts.desktop.platform === 'darwin' && move.item?.role === 'menuitem';
  const verbs: Record<Move['verb'], () => Promise<Outcome>> = {
    press: () => (inMacMenu ? pressMenuCommand : item.role === 'radio' ? pressRadio : press)(turn, item),
    'double-press': () => doublePress(turn, item),
    'context-menu': () => contextMenu(turn, item),
    hover: () => hover(turn, item),
    type: () => type(turn, move),
    select: () => select(turn, item, move),
    set: () => set(turn, item, value),
    key: () => key(turn, move),
    scroll: () => scroll(turn, move.item, move.value),
    drag: () => drag(turn, item, value),
    open: () => open(turn, value),
    window: () => operateWindow(turn, value),
    script: () => script(turn, move),
    wait: () => wait(turn),
  };
  return verbs[move.verb]();
}

/** The move on the screen as it is now, which the guard has to judge, rather than as it was when it was decided. */
async function current(turn: Turn, move: Move): Promise<Move> {
  if (['open', 'script', 'wait'].includes(move.verb)) return move;
  const { window, snapshot: before } = turn;
  refuseIgnored(turn, window);
  if (move.item?.remembered && move.item.handle === undefined) {
    const menus = (move.item.groups ?? []).map((label) => quoted(label)).join(', then ');
    throw new Refused(
      'unsupported',
      `The ${nameOf(move.item)} exists only while its menu is open: press ${menus} first.`,
    );
  }
  if (move.item?.handle === undefined && move.item) turn.layer = move.item.source === 'vision' ? 'vision' : 'ocr';
  // What a key or an OK does depends on what else is on the screen.
  const answers = move.item !== null && (says.agrees(move.item.label) || says.declines(move.item.label));
  if (move.verb === 'key' || move.verb === 'type' || answers) {
    const now = await turn.look({ reach: before.reach });
    if (now.target?.id !== window.id)
      throw new Refused('stale', 'Another window has come up since the screen was read.');
    const [was, holder] = [focusedItem(before), focusedItem(now)];
    if (!move.item && was && holder && was.id !== holder.id && was.handle !== holder.handle) {
      throw new Refused('focus', `The focus has moved to the ${nameOf(holder)} since the screen was read.`);
    }
  }
  if (!move.item) return move;
  const item = await turn.fresh(move.item);
  if (is(item, 'disabled') && !['hover', 'scroll'].includes(move.verb)) {
    throw new Refused('unsupported', `The ${nameOf(item)} is disabled.`);
  }
  return { ...move, item };
}

/** A picture or a canvas changes where no tree tells of it. A caret does not count, nor the control's own highlight. */
function isRedrawn({ redrawn, snapshot }: Turn, item: Item | null): boolean {
  const elsewhere = (rect: Rect) => !item || shareWithin(item.bounds, rect) + shareWithin(rect, item.bounds) < 0.5;
  return (
    snapshot.url === null && redrawn.some((rect) => Math.min(rect.width, rect.height) > WIDEST_CARET && elsewhere(rect))
  );
}

async function effectOf(turn: Turn, move: Move, before: Snapshot, outcome: Outcome): Promise<Effect> {
  const { verified, output } = outcome;
  const { item, value } = move;
  const missed = verified === false && item?.value && value !== null;
  const reason =
    outcome.reason ??
    (missed ? `The ${nameOf(item)} does not show ${quoted(value)}. It read ${quoted(item.value ?? '')}.` : undefined);
  let seen = difference(before, await turn.settled());
  const aimsAtFocus = move.verb === 'key' ? /tab$/i.test(move.value ?? '') : move.item !== null && isField(move.item);
  const silent = () => seen.changes.length === 0 || (seen.focusOnly && !aimsAtFocus);
  const unproved = () => turn.touched && verified === undefined && !outcome.changes?.length && silent();
  // An element's action scrolls nothing, so what it does may be as far out of view as it is.
  if (unproved() && item && is(item, 'offscreen')) seen = difference(before, await turn.look({ reach: 'all' }));
  if (unproved() && !copies(move)) {
    await turn.seen((now) => {
      seen = difference(before, now);
      return !silent();
    }, SLOW_REACTION_MS);
  }
  const pressed = move.verb === 'press' || move.verb === 'double-press';
  if (pressed && move.item && inView(move.item) && silent()) turn.memory.deaf.add(move.item.id);
  const told = outcome.changes ?? [];
  const changes = [...new Set([...told, ...(seen.focusOnly && told.length > 0 ? [] : seen.changes)])];
  // What was already as asked was left alone, whatever else has happened on the screen.
  const changed = changes.length > 0 && !outcome.already && (turn.touched || move.verb === 'wait');
  return {
    effect: changed ? 'changed' : 'unchanged',
    changes: changed ? changes : [],
    ...(silent() && isRedrawn(turn, item) && { redrawn: true }),
    ...(verified !== undefined && { verified }),
    ...(reason !== undefined && { reason }),
    ...(output !== undefined && { output }),
  };
}

/** A lone `act` comes from someone working in another window. A run keeps its target in front, where it is watched. */
async function giveFocusBack(turn: Turn, effect: Effect): Promise<void> {
  const { borrowedFrom, context, snapshot } = turn;
  const listOpen = snapshot.items.some((item) => is(item, 'expanded') && item.role !== 'treeitem');
  if (!borrowedFrom || context.goal !== null || !effect.verified || listOpen) return;
  if (snapshot.others.every(({ id }) => id !== borrowedFrom.id) && borrowedFrom.title.startsWith('Farthing')) return;
  await turn.progress.checkpoint();
  await turn.ask('window', { window: borrowedFrom.id, op: 'raise' }).catch((error: unknown) => {
    if (!(error instanceof HelperError && error.code === 'gone')) throw error;
  });
}

function asRefusal(error: unknown): Refused {
  if (error instanceof Refused) return error;
  if (error instanceof HelperError) {
    if (error.code === 'gone') return new Refused('stale', 'The window or element went away during the move.');
    if (error.code === 'unsupported') return new Refused('unsupported', error.message);
    if (error.code === 'refused') return new Refused('failed', error.message);
  }
  throw error;
}

export function createActor(parts: ActorParts): Actor {
  const memories = new WeakMap<ActContext, Memory>();
  return {
    async act(given, before, context, progress) {
      const asked = validated(given, parts.desktop.platform);
      const memory = memories.get(context) ?? new Memory();
      memories.set(context, memory);
      const turn = new Turn(parts, before, context, progress, memory);
      let effect: Effect;
      try {
        const move = await permit(turn, await current(turn, asked));
        effect = await effectOf(turn, move, before, await run(turn, move));
        await giveFocusBack(turn, effect);
      } catch (error) {
        const { refusal, message, halfDone } = asRefusal(error);
        if (refusal === 'focus') parts.perceiver.stayOnTarget();
        // Whatever refused it may be news, and the next step should not start from the old screen.
        const after = refusal === 'ignored-app' ? turn.snapshot : await turn.look();
        const { changes, focusOnly } = difference(before, turn.touched ? after : before);
        const left = halfDone || (changes.length > 0 && !focusOnly);
        effect = {
          ...(left ? { effect: 'changed', verified: false } : { effect: 'refused' }),
          changes,
          refusal,
          reason: message,
        };
      }
      if (turn.snapshot.target?.id !== before.target?.id) memory.clickedField = null;
      noteQuestion(turn, before);
      noteInput(turn, asked, before, effect);
      return turn.finish(effect);
    },
  };
}
