import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { HelperEvent } from '../../../../native/protocol.ts';
import { progressOf } from '../../ports.ts';
import { App, button, entry, frame, itemsOf, rect, text, ui, type Widget } from '../app.fixture.ts';

type Change = Extract<HelperEvent, { event: 'node' }>['change'];
/** Makes a change, and gives the event that a toolkit would send for it. */
type Edit = (panel: Widget, at: number, name: string) => [Widget, Change] | undefined;

const ROW = 24;
const ROWS_IN_VIEW = 8;
const WIDTH = 280;
const MAKERS = [
  (name: string) => button(name, 0, 0),
  (name: string) => text(name, 0, 0),
  (name: string) => entry(name, 0, 0),
  (name: string) => ui('check box', name, [0, 0, 120, 20]),
];

const toggle = (widget: Widget, state: Widget['states'][number], on = !widget.states.includes(state)) => {
  widget.states = [...widget.states.filter((one) => one !== state), ...(on ? [state] : [])];
};

const onChild =
  (change: Change, work: (child: Widget, name: string) => unknown): Edit =>
  ({ children }, at, name) => {
    const child = children[at % children.length];
    if (!child) return undefined;
    work(child, name);
    return [child, change];
  };

const onPanel =
  (work: (children: Widget[], at: number, name: string) => unknown): Edit =>
  (panel, at, name) => {
    work(panel.children, at % (panel.children.length + 1), name);
    return [panel, 'children'];
  };

const EDITS: Record<string, Edit> = {
  rename: onChild('name', (child, name) => Object.assign(child, { name })),
  fill: onChild('value', (child, value) => child.role === 'entry' && Object.assign(child, { value })),
  tick: onChild('state', (child) => toggle(child, 'checked')),
  disable: onChild('state', (child) => toggle(child, 'disabled')),
  insert: onPanel((children, at, name) => children.splice(at, 0, MAKERS[name.length % MAKERS.length](name))),
  remove: onPanel((children, at) => children.splice(at, 1)),
  replace: onPanel((children, at, name) => children.splice(at, 1, button(name, 0, 0))),
  reverse: onPanel((children) => children.reverse()),
  empty: onPanel((children) => children.splice(0)),
  scroll(panel, at) {
    panel.attributes.top = String(at);
    return [panel, 'bounds'];
  },
  fold(panel) {
    toggle(panel, 'showing');
    return [panel, 'state'];
  },
};

/** Stacks each panel's children from its scroll position, and gives what each row of pixels then shows. */
function paint(root: Widget): Map<string, string> {
  const rows = new Map<string, string>();
  for (const panel of root.children) {
    const { x } = panel.bounds;
    const open = panel.states.includes('showing');
    for (let row = 0; row < ROWS_IN_VIEW; row++) rows.set(`${x} ${row * ROW}`, String(open));
    panel.children.forEach((child, index) => {
      const row = index - Number(panel.attributes.top);
      const shows = open && row >= 0 && row < ROWS_IN_VIEW;
      Object.assign(child.bounds, { x, y: row * ROW });
      toggle(child, 'showing', shows);
      if (shows) rows.set(`${x} ${row * ROW}`, JSON.stringify(child));
    });
  }
  return rows;
}

const panelAt = (column: number) =>
  ui(
    'panel',
    '',
    [column * 300, 0, WIDTH, ROWS_IN_VIEW * ROW],
    { attributes: { top: '0' } },
    ...Array.from({ length: 3 + 4 * column }, (_, n) => MAKERS[n % MAKERS.length](`Part ${column}.${n}`)),
  );

test('after any edits, whichever of their events are lost, the live tree equals a fresh read', async () => {
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS)),
    panel: fc.nat(2),
    at: fc.nat(11),
    name: fc.constantFrom('Go', 'Add', 'Save', 'Print'),
    heard: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(edit, { maxLength: 4 }), { maxLength: 8 }), async (steps) => {
      const root = frame(...[0, 1, 2].map(panelAt));
      let painted = paint(root);
      const app = new App(root);
      const perceiver = app.perceiver();
      const look = async () => (await perceiver.observe({}, progressOf())).items;
      await look();
      for (const step of steps) {
        for (const { kind, panel, at, name, heard } of step) {
          const [widget, change] = EDITS[kind](root.children[panel], at, name) ?? [];
          if (widget && heard) app.emit({ event: 'node', handle: widget.handle, change });
        }
        const before = painted;
        painted = paint(root);
        for (const [place, shown] of painted) {
          const [x, y] = place.split(' ').map(Number);
          if (shown !== before.get(place)) app.repaint(rect(x, y, WIDTH, ROW));
        }
        expect(await look()).toEqual(await itemsOf(root));
      }
    }),
    { numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 50) },
  );
});
