/** A simulated program with one of each kind of control, which takes keys and clicks as real ones do. */
import fc from 'fast-check';
import { Fault } from '../errors.ts';
import { contains } from '../geometry.ts';
import { App, button, frame, page, rect, ui, type Widget, windowOf } from '../perceive/app.fixture.ts';
import { progressOf } from '../ports.ts';
import { Settings } from '../settings.ts';
import { createActor } from './create-actor.ts';
import type { Effect, Move } from './move.ts';
import { Verb } from './verb.ts';

export interface Habits {
  kind: 'page' | 'dialog' | 'editor' | 'word processor';
  /** What its fields do to typed text. */
  takes?: 'all' | 'no digits' | 'up to 24';
  selectsOnFocus?: boolean;
  /** At this piece of input, counted from 1, the focus goes to another field or another window. */
  theft?: { at: number; by: 'field' | 'window' } | null;
}

const EDITABLE = ['editable', 'focusable'] as const;

export class Editor extends App {
  readonly habits: Habits;
  readonly fields: Widget[];
  closed = false;
  #focus: Widget | null = null;
  #selection = { start: 0, end: 0 };
  #inputs = 0;
  #away = false;
  #everything = false;

  constructor(habits: Habits) {
    super(null);
    this.habits = habits;
    const web = habits.kind === 'page';
    const line = (name: string, value: string, y: number, role = 'entry') =>
      ui(role, name, [20, y, 200, 20], { value, states: [...EDITABLE], tag: web ? 'input' : undefined });
    const area = (role: string, name: string, value: string, y: number, height: number) =>
      ui(role, name, [300, y, 580, height], {
        value,
        states: [...EDITABLE, 'multiline'],
        tag: web ? 'textarea' : undefined,
      });
    const prose = {
      page: [
        area('entry', 'Note', 'Meet at the\nside door', 70, 60),
        area('entry', 'Body', 'The monthly report', 140, 400),
      ],
      dialog: [area('text', 'Note', 'Meet at the\nside door', 70, 60)],
      editor: [area('text', '', 'The monthly\nreport', 70, 500)],
      'word processor': [
        area('paragraph', '', 'The monthly report', 70, 20),
        area('paragraph', '', 'Side door', 200, 20),
      ],
    }[habits.kind];
    const lines = [
      line('Name', 'Ada King', 70),
      line('Tags', 'billing, vip', 100),
      line('City', 'Oslo', 130, 'combo box'),
    ];
    this.fields = [...lines, ...prose];
    const rows = ['Mary Ann Lee', 'Tom Fox'].map((name, at) =>
      ui('list item', name, [20, 260 + 20 * at, 200, 20], { states: ['selectable'] }),
    );
    const controls = [
      ...this.fields,
      ui('check box', 'Urgent', [20, 160, 90, 20], { states: ['checkable'], actions: ['click'] }),
      ui('slider', 'Level', [20, 190, 200, 20], { range: { min: 0, max: 9, now: 3, step: 1 } }),
      ui('list box', 'People', [20, 260, 200, 40], ...rows),
      button('Preview', 20, 220),
    ];
    const menus = [ui('menu bar', '', [0, 0, 300, 20], ui('menu', 'File', [0, 0, 40, 20])), button('Save', 60, 30)];
    const bare = habits.kind === 'dialog';
    this.root = web ? page(...controls) : frame(...(bare ? [] : menus), ...controls);
    if (web) this.root.children[0].attributes = { url: 'http://localhost/' };
    this.root.children.push(button('Close', 810, 5));
    this.windows = [windowOf({ focused: true })];
  }

  /** All that a user could lose. */
  get texts(): string[] {
    return this.fields.map(({ value }) => value);
  }

  /** One run, in which the user says no to every question. */
  run() {
    const perceiver = this.perceiver();
    const settings = Settings.parse({});
    const actor = createActor({ desktop: this, perceiver, clock: this.clock, settings: () => settings });
    const asked: string[] = [];
    const context = { goal: 'a goal', confirm: async ({ reason }) => asked.push(reason) < 0 };
    const look = () => perceiver.observe({}, progressOf());
    return { asked, look, act: async (move: Move) => actor.act(move, await look(), context, progressOf()) };
  }

  override async call(method, params) {
    const widget = this.#all().find(({ handle }) => handle === params.node);
    const field = this.fields.includes(widget) ? widget : undefined;
    const reads = {
      focused: () => (this.#away ? { window: 2, node: null } : { window: 1, node: this.#focus?.handle ?? null }),
      text: () => ({ text: widget?.value ?? '' }),
      selection: () => ({ range: field && field === this.#focus ? { ...this.#selection } : null }),
      pointer: () => ({ x: 0, y: 0, userIdleMs: null }),
    };
    const inputs = {
      focus: () => field && this.#moveFocus(field),
      selectText: () => field && this.#moveFocus(field) && this.#select(params.start, params.end),
      setValue: () => field && this.habits.kind !== 'page' && this.#write(field, String(params.value)),
      perform: () => this.#press(widget),
      click: () =>
        params.button === 'left' && this.#press(this.#all().findLast(({ bounds }) => contains(bounds, params))),
      typeText: () => [...params.text].map((key) => this.#key(key === '\n' ? 'Enter' : key === '\t' ? 'Tab' : key, [])),
      chord: () => this.#key(params.key, params.modifiers),
      window: () => {
        if (params.op === 'close') this.#close();
        this.#away = false;
      },
      ...Object.fromEntries(['select', 'reveal', 'movePointer', 'scroll', 'drag'].map((name) => [name, () => false])),
    };
    if (method in reads) return reads[method]();
    if (!(method in inputs)) return super.call(method, params);
    const accepted = Boolean(inputs[method]());
    if (++this.#inputs === this.habits.theft?.at) {
      if (this.habits.theft.by === 'window') this.#away = true;
      else
        this.#moveFocus(
          this.fields.find((other) => other !== this.#focus),
          false,
        );
    }
    for (const one of this.fields) {
      const text = one === this.#focus ? one.value.slice(this.#selection.start, this.#selection.end) : '';
      one.selection = text ? { text } : undefined;
      one.states = [
        ...one.states.filter((state) => state !== 'focused'),
        ...(one === this.#focus ? ['focused' as const] : []),
      ];
    }
    this.repaint(rect(0, 0, 900, 600));
    return { accepted };
  }

  #all(widget = this.root): Widget[] {
    return [widget, ...widget.children.flatMap((child) => this.#all(child))];
  }

  #select(start: number, end: number): true {
    const { length } = this.#focus.value;
    const within = (at: number) => (at < 0 ? length : Math.min(at, length));
    this.#selection = { start: within(start), end: within(end) };
    return true;
  }

  #moveFocus(field: Widget, all = this.habits.selectsOnFocus && !field.states.includes('multiline')): true {
    if (field === this.#focus) return true;
    this.#focus = field;
    return this.#select(0, all ? -1 : 0);
  }

  #write(field: Widget, value: string): true {
    const { takes } = this.habits;
    if (takes !== 'up to 24' || value.length <= 24)
      field.value = takes === 'no digits' ? value.replace(/\d/g, '') : value;
    return true;
  }

  #press(widget: Widget | undefined): boolean {
    if (this.fields.includes(widget)) return this.#moveFocus(widget);
    if (widget?.name === 'Close') this.#close();
    return widget !== undefined;
  }

  /** An editor would ask first, and so stays. */
  #close(): void {
    if (this.habits.kind !== 'page' && this.habits.kind !== 'dialog') return;
    this.closed = true;
    this.windows = [];
    this.emit({ event: 'windows' });
  }

  #key(key: string, modifiers: string[]): void {
    const field = this.#focus;
    const chord = [...modifiers, key].join('+');
    if (this.#away) return;
    if (['control+w', 'control+q', 'alt+F4'].includes(chord)) this.#close();
    if (!field) return;
    const { start, end } = this.#selection;
    const ends = { 'control+a': [0, -1], 'control+End': [-1, -1], 'control+Home': [0, 0], 'shift+End': [start, -1] }[
      chord
    ];
    const typed = { Backspace: '', Delete: '', Enter: field.states.includes('multiline') ? '\n' : undefined }[key];
    const text = typed ?? ([...key].length === 1 && modifiers.length === 0 ? key : undefined);
    // What is selected in a word processor is all of its paragraphs, and the next key takes their place.
    if (chord === 'control+a' && field.role === 'paragraph') this.#everything = true;
    else if (this.#everything && text !== undefined)
      for (const one of this.fields.slice(3)) if (one !== field) one.value = '';
    if (chord !== 'control+a') this.#everything = false;
    if (ends) this.#select(ends[0], ends[1]);
    else if (key === 'Tab') this.#moveFocus(this.fields[(this.fields.indexOf(field) + 1) % this.fields.length]);
    else if (text !== undefined) {
      const from = key === 'Backspace' && start === end ? Math.max(0, start - 1) : start;
      const tail = field.value.slice(key === 'Delete' && start === end ? end + 1 : end);
      this.#write(field, field.value.slice(0, from) + text + tail);
      this.#select(field.value.length - tail.length, field.value.length - tail.length);
    }
  }
}

const WORDS = ['monthly', 'door', 'Ann Lee', 'urgent', 'and bring 2 pens to the hall', 'one\ntwo', '', 'é😀'];
const VALUES: Partial<Record<Verb, string[]>> = {
  type: WORDS,
  select: WORDS.filter((word) => word !== '' && !word.includes('\n')),
  set: ['on', 'off', '5', '2026-03-09'],
  // A key that writes or erases is asked for as such.
  key: ['Mod+w', 'Mod+q', 'Alt+F4', 'Shift+End', 'Tab', 'Escape', 'ArrowLeft'],
  scroll: ['down', 'top'],
  window: ['close'],
};

/** Any move on the window's own items. `on` picks the item, and the one to drop it on. */
export const anyMove = fc
  .oneof(
    { weight: 3, arbitrary: fc.constant<Verb>('type') },
    { weight: 2, arbitrary: fc.constant<Verb>('select') },
    { weight: 3, arbitrary: fc.constantFrom(...Verb.exclude(['open', 'script']).options) },
  )
  .chain((verb) =>
    fc.record({
      verb: fc.constant(verb),
      on: fc.nat(99),
      value: fc.constantFrom(...(VALUES[verb] ?? [null])),
      mode: fc.constantFrom(
        ...(verb === 'type' ? ([undefined, 'replace', 'append', 'prepend', 'caret'] as const) : [undefined]),
      ),
      range: fc.constantFrom(
        undefined,
        ...(verb === 'select' ? [{ text: 'monthly', occurrence: 1 }, { cells: 'B2' }] : []),
      ),
    }),
  );

/** Whether `now` is `old` with text put in at one place, or at its ends. */
export function keeps(old: string, now: string): boolean {
  const cuts = Array.from({ length: old.length + 1 }, (_, at) => at);
  const around = (at: number) => now.startsWith(old.slice(0, at)) && now.slice(at).includes(old.slice(at));
  return cuts.some(around);
}

/** For `catch`: a move that makes no sense for its item is a usage fault, and touches nothing. */
export function unlessMalformed(error: unknown): Effect {
  if (error instanceof Fault && error.kind === 'usage') return { effect: 'refused', changes: [] };
  throw error;
}
