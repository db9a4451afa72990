/** Does a plan as a person would: by real clicks and keys, with a pause after each. The product only finds the places. */
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from '../../e2e/harness/desktop.ts';
import { parseChord } from '../../src/core/act/chord.ts';
import { difference } from '../../src/core/act/effect/diff.ts';
import { appeared, counterpart, focusedItem, inView, is, isProse } from '../../src/core/act/items.ts';
import type { Move } from '../../src/core/act/move.ts';
import { isSheetCell } from '../../src/core/execute/match/content.ts';
import { controlName, placesOf } from '../../src/core/execute/match/names.ts';
import { centre } from '../../src/core/geometry.ts';
import { createPerceiver } from '../../src/core/perceive/index.ts';
import type { OcrMode, Perceiver } from '../../src/core/perceive/perceiver.ts';
import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';
import { windowsNamed } from '../../src/core/perceive/target/naming.ts';
import type { Plan } from '../../src/core/plan/schema.ts';
import type { PastStep } from '../../src/core/planners/decision.ts';
import { progressOf } from '../../src/core/ports.ts';
import type { Course } from '../../src/core/run/course.ts';
import { Secrets } from '../../src/core/secrets/secrets.ts';
import { systemClock } from '../../src/host/clock.ts';
import type { Host } from '../../src/host/host.ts';
import { createPixelReader } from '../../src/host/pixels/index.ts';
import type { Stage } from '../eval/stage/stage.ts';

const PAUSE_MS = 600;
const MOST = { decisions: 80, tries: 12, scrolls: 40 };
const X_NAMES: Record<string, string> = {
  Enter: 'Return',
  Backspace: 'BackSpace',
  PageUp: 'Prior',
  PageDown: 'Next',
  ContextMenu: 'Menu',
  ' ': 'space',
};

class Hands {
  readonly #stage: Stage;
  readonly #host: Host;
  readonly #perceiver: Perceiver;
  #target: number | undefined;

  constructor(stage: Stage, host: Host, perceiver: Perceiver) {
    this.#stage = stage;
    this.#host = host;
    this.#perceiver = perceiver;
  }

  /** A hand cannot choose from a menu whose bar is hidden. */
  async look(reach: 'view' | 'all' = 'view', ocr: OcrMode = 'auto'): Promise<Snapshot> {
    const windows = await this.#host.targets();
    const front = windows.find(({ focused }) => focused) ?? windows.find(({ id }) => id === this.#target) ?? windows[0];
    if (front?.id !== this.#target) await this.#perceiver.attach({ window: front?.id }, progressOf());
    const snapshot = await this.#perceiver.observe({ reach, ocr }, progressOf());
    this.#target = snapshot.target?.id;
    const bar = snapshot.items.filter((one) => one.role === 'menu' && inView(one)).map(({ label }) => label);
    const items = snapshot.items.filter((one) => !is(one, 'in-closed-menu') || bar.includes(one.groups?.[0] ?? ''));
    return { ...snapshot, items };
  }

  async make({ verb, item, value, mode, range }: Move, before: Snapshot): Promise<void> {
    const text = value ?? '';
    if (verb === 'wait') await sleep(PAUSE_MS);
    else if (verb === 'key') await this.#key(text, item);
    else if (verb === 'open') await this.#open(text, before);
    else if (verb === 'scroll') await this.#wheel(item ?? before.target, /^(?:up|top)$/.test(text) ? 4 : 5, 5);
    else if (verb === 'type') await this.#type(item, text, mode, before);
    else if (!item) throw new Error(`A hand cannot ${verb}.`);
    else if (range) await ('cells' in range ? this.#cells(range.cells, before) : this.#words(item, range, before));
    else if (verb === 'drag') await this.#drag(item, before.items.find(({ id }) => id === value) as Item);
    else if (verb === 'hover') await this.#x('mousemove', ...Object.values(centre(item.bounds)));
    else if (verb === 'select' && value !== null) await this.#choose(item, value, before);
    else if (verb === 'set' && !/^(?:on|off)$/.test(text)) await this.#type(item, text, 'replace', before, true);
    else
      await this.#click(
        await this.#uncovered(item),
        verb === 'context-menu' ? 3 : 1,
        verb === 'double-press' ? 2 : 1,
        mode === 'add',
      );
  }

  async #x(...args: (string | number)[]): Promise<void> {
    await tool(this.#stage.desktop, 'xdotool', ...args.map(String));
    await sleep(PAUSE_MS);
  }

  async #shown(what: string, pick: (snapshot: Snapshot) => Item | undefined): Promise<Item> {
    for (let tries = 0; tries < MOST.tries; tries++) {
      const item = pick(await this.look());
      if (item && inView(item)) return item;
      await sleep(PAUSE_MS / 2);
    }
    throw new Error(`${what} did not come into view.`);
  }

  #click({ bounds, role }: Item, button = 1, count = 1, adds = false): Promise<void> {
    const { x, y } = centre(bounds);
    // A tick box may be as wide as its row, and take clicks only on its box and words.
    const at = /^(?:checkbox|radio)$/.test(role) ? bounds.x + Math.min(10, bounds.width / 2) : x;
    const press = ['mousedown', button, 'sleep', 0.06, 'mouseup', button, 'sleep', 0.06];
    const clicks = Array.from({ length: count }, () => press).flat();
    return this.#x(
      'mousemove',
      Math.round(at),
      y,
      'sleep',
      0.15,
      ...(adds ? ['keydown', 'ctrl', ...clicks, 'keyup', 'ctrl'] : clicks),
    );
  }

  #wheel(over: Pick<Item, 'bounds'> | null, button: number, notches: number): Promise<void> {
    const { x, y } = over ? centre(over.bounds) : { x: 600, y: 500 };
    return this.#x('mousemove', x, y, 'click', '--repeat', notches, '--delay', 30, button);
  }

  async #uncovered(item: Item): Promise<Item> {
    const isCalled = (label: string) => (one: Item) =>
      (/^menu/.test(one.role) || one.source === 'ocr') && inView(one) && controlName(one.label) === controlName(label);
    if (is(item, 'in-closed-menu')) {
      for (const menu of item.groups ?? []) {
        const opener = await this.#shown(menu, ({ items }) => items.findLast(isCalled(menu)));
        if (!is(opener, 'expanded')) await this.#click(opener);
      }
      return this.#shown(item.label, ({ items }) => items.findLast(isCalled(item.label)));
    }
    for (let turns = 0; turns < MOST.scrolls; turns++) {
      const snapshot = await this.look();
      const now = snapshot.items.find(({ id }) => id === item.id) ?? (inView(item) ? item : undefined);
      if (now && inView(now)) return now;
      await this.#wheel(snapshot.target, item.where === 'above' ? 4 : 5, 4);
    }
    throw new Error(`${item.label} could not be scrolled to.`);
  }

  async #key(chord: string, on: Item | null = null): Promise<void> {
    if (on && !is(on, 'focused')) await this.#click(on);
    const { key, modifiers } = parseChord(chord, 'linux');
    await this.#x(
      'key',
      [...modifiers.map((one) => (one === 'control' ? 'ctrl' : one)), X_NAMES[key] ?? key.replace('Arrow', '')].join(
        '+',
      ),
    );
  }

  async #type(item: Item | null, text: string, mode: Move['mode'], before: Snapshot, commits = false): Promise<void> {
    if (item?.role === 'cell' && !isSheetCell(item) && mode !== 'caret') {
      await this.#click(await this.#uncovered(item));
      await this.#key('F2');
      await this.#key('Mod+a');
      return this.#x('type', '--delay', 70, '--', `${text}\r`);
    }
    const how = mode ?? (item && isProse(item) ? 'append' : 'replace');
    if (item && (how !== 'caret' || (!is(item, 'focused') && !focusedItem(before))))
      await this.#click(await this.#uncovered(item));
    const isCell = item !== null && isSheetCell(item);
    if (item && !isCell && how !== 'caret')
      await this.#key({ replace: 'Mod+a', append: 'Mod+End', prepend: 'Mod+Home', add: 'End' }[how]);
    await (text === '' ? this.#key('Backspace') : this.#x('type', '--delay', 70, '--', text.replaceAll('\n', '\r')));
    if (isCell || commits) await this.#key(isCell ? 'Enter' : 'Tab');
  }

  async #choose(list: Item, option: string, before: Snapshot): Promise<void> {
    const isIt = (one: Item) => controlName(one.label) === controlName(option) && one.id !== list.id;
    if (list.role === 'listbox') return this.#click(await this.#shown(option, ({ items }) => items.find(isIt)));
    const control = await this.#uncovered(list);
    const { x, y, width, height } = control.bounds;
    await this.#click({ ...control, bounds: { x: x + width - 20, y, width: 20, height } });
    const entry = appeared(before, await this.look()).find(isIt);
    if (entry) return this.#click(entry);
    await this.#x('type', '--delay', 70, '--', option);
    await this.#key('Enter');
  }

  #drag(from: Item, onto: Item): Promise<void> {
    const [a, b] = [centre(from.bounds), centre(onto.bounds)];
    const way = [0.2, 0.5, 0.9, 1].flatMap((share) => [
      'mousemove',
      Math.round(a.x + (b.x - a.x) * share),
      Math.round(a.y + (b.y - a.y) * share),
      'sleep',
      0.15,
    ]);
    return this.#x('mousemove', a.x, a.y, 'sleep', 0.15, 'mousedown', 1, 'sleep', 0.1, ...way, 'mouseup', 1);
  }

  async #cells(range: string, { items }: Snapshot): Promise<void> {
    const [first, last] = range
      .split(':')
      .map((name) => items.find((item) => isSheetCell(item) && item.label === name));
    if (!first) throw new Error(`The cell ${range} is not in view.`);
    await (last ? this.#drag(first, last) : this.#click(first));
  }

  /** By the arrow keys, from the start of the text that holds them. */
  async #words(
    item: Item,
    { text, occurrence }: { text: string; occurrence: number },
    { items }: Snapshot,
  ): Promise<void> {
    const lines = items.filter(isProse).filter(({ chrome }) => !chrome === !item.chrome);
    const above = item.value?.includes('\n')
      ? []
      : lines.slice(
          0,
          lines.findIndex(({ id }) => id === item.id),
        );
    const places = placesOf(text.split('\n')[0] ?? '', item.value ?? '');
    const within = places[occurrence - 1] ?? places[0];
    if (within === undefined) throw new Error(`A hand cannot select ${text} by keys.`);
    const steps = above.reduce((sum, { value }) => sum + (value?.length ?? 0) + 1, within);
    await this.#click(await this.#uncovered(item));
    await this.#key('Mod+Home');
    if (steps > 0) await this.#x('key', '--delay', 12, '--repeat', steps, 'Right');
    await this.#x('key', '--delay', 25, '--repeat', text.length, 'shift+Right');
  }

  async #open(name: string, { others }: Snapshot): Promise<void> {
    const window = windowsNamed(name, others)[0] ?? others.find(({ title }) => title.includes(name));
    if (window) return this.#x('windowactivate', window.id);
    await this.#key('Mod+l');
    await this.#x('type', '--delay', 70, '--', `${name}\r`);
  }
}

/** Throws when the plan cannot be done in this way. */
export async function demonstrate(plan: Plan, stage: Stage, host: Host): Promise<void> {
  const { desktop } = host;
  const pixels = createPixelReader(desktop);
  const parts = { desktop, clock: systemClock, pixels, settings: () => host.settings.value };
  const perceiver = createPerceiver({ ...parts, own: () => ({ pids: [], callerPids: [] }) });
  await follow(plan, new Hands(stage, host, perceiver), host).finally(() => pixels.close());
}

async function follow(plan: Plan, hands: Hands, host: Host): Promise<void> {
  const goal = 'follow the plan';
  const steps = plan.steps?.map(({ expect: _checks, ...step }) => step);
  const { decider } = await host.deciders.forRun({ goal, mode: 'go', plan: { steps } }, new Secrets(() => []));
  const history: PastStep[] = [];
  let course: Course | undefined;
  let snapshot = await hands.look('all');
  for (let turn = 0; turn < MOST.decisions; turn++) {
    const situation = {
      goal,
      guidance: [],
      snapshot,
      history: [...history],
      platform: 'linux' as const,
      now: Date.now(),
      locale: 'en-US',
      timeZone: 'UTC',
    };
    const decision = await decider.decide(situation, course, progressOf());
    const { choice } = decision.options[0];
    if (choice.kind === 'done' || choice.kind === 'unverified') return;
    if (choice.kind === 'look') snapshot = await hands.look('all', choice.drawn ? 'always' : 'auto');
    if (choice.kind === 'look') continue;
    if (choice.kind !== 'move') throw new Error(decision.reason);
    course = decision.course;
    await hands.make(choice.move, snapshot);
    let after = await hands.look('all');
    const confirms = choice.move.verb === 'press' && /^(?:open|save|ok|add)$/i.test(choice.move.item?.label ?? '');
    // A list of completions takes the first click beside it for itself.
    if (
      confirms &&
      history.at(-1)?.choice.move.verb === 'type' &&
      snapshot.target?.kind === 'dialog' &&
      after.window === snapshot.window
    ) {
      await hands.make(choice.move, after);
      after = await hands.look('all');
    }
    const isLeft = choice.move.item && counterpart(choice.move.item, after);
    const { changes } = difference(snapshot, after);
    const effect = {
      effect: 'changed' as const,
      changes,
      verified: choice.move.verb !== 'press' || !isLeft || undefined,
    };
    history.push({ before: snapshot, choice, effect, after, decision });
    snapshot = after;
  }
  throw new Error('The demonstration did not end.');
}
