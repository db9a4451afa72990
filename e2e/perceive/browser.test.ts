import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Browser } from '../../bench/eval/stage/browser.ts';
import { ordersPage } from '../../bench/perception/programs.ts';
import type { Desktop } from '../../src/core/ports.ts';
import { tool, until, windowTitled } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';
import { find, page, Session } from './session.ts';

const SWITCHES = `<title>Switches</title><style>input { opacity: 0; width: 0; height: 0; margin: 0 } div { display: flex; justify-content: space-between }
  i { display: inline-block; width: 32px; height: 16px; background: grey } :checked + i { background: blue }</style>
  <div><span>Wi-Fi</span><label><input id="wifi" type="checkbox"><i></i></label></div>`;
/** As jQuery UI builds one: a track that listens, a handle that takes the focus, and no role. */
const SLIDER = `<title>Slider</title><div class="ui-slider ui-slider-horizontal" onmousedown="" style="width: 200px; height: 12px; background: silver">
  <span tabindex="0" class="ui-slider-handle ui-state-default" style="display: block; width: 16px; height: 16px; background: grey"></span></div>
  <div>42</div><button>Submit</button>`;
const STACKED = `<title>Stacked</title><style>button { display: block; border: 0; background: none; font: 16px/20px sans-serif; padding: 0 }</style>
  <button>Open</button><button>Open recent</button><button>Print</button><p><a href="#a">Terms</a> <a href="#b">Privacy</a>`;
const LIVELY = `<title>Lively</title><style>@keyframes turn { to { rotate: 360deg } }</style><input aria-label="Note" autofocus>
  <div style="width: 24px; height: 24px; background: red; animation: turn 1s linear infinite"></div><p id="clock"></p>
  <script>let ticks = 0; setInterval(() => { clock.textContent = 'Tick ' + ++ticks }, 250)</script>`;

let session: Session;
let site: Site;
let browser: Browser;
let window: number;
let answerSlowPage: (() => void) | undefined;

beforeAll(async () => {
  session = await Session.start();
  site = await servePages({
    '/form': page('form'),
    '/shop': page('shop'),
    '/cards': page('cards'),
    '/slider': SLIDER,
    '/switches': SWITCHES,
    '/stacked': STACKED,
    '/lively': LIVELY,
    '/orders': ordersPage(40),
    '/long': ordersPage(3400),
    '/start': '<title>Start</title><p>Choose a ticket</p><a href="/slow">Continue</a>',
    '/slow': () =>
      new Promise((resolve) => {
        answerSlowPage = () => resolve('<title>Done</title><p>Booking confirmed</p>');
      }),
  });
  browser = new Browser(session.desktop);
  await browser.show(site.url('/stacked'));
  window = await windowTitled(session.desktop, /Stacked/);
  await tool(session.desktop, 'wmctrl', '-ir', String(window), '-e', '0,0,0,1100,860');
});
afterAll(async () => {
  site?.close();
  await session?.stop();
});

async function visit(path: string, label: string) {
  await browser.show(site.url(path));
  return session.lookAt(window, label);
}

const inPage = ({ items }) => items.filter(({ chrome }) => !chrome);

/** The helper as a perceiver sees it, with what passes between them recorded. `drops` loses events on the way. */
function tapped(drops = (_event) => false) {
  const { helper } = session;
  const tap = { calls: [] as string[], nodes: 0 };
  const desktop: Desktop = {
    platform: helper.platform,
    async call(method, params, options) {
      tap.calls.push(method);
      const result = await helper.call(method, params, options);
      tap.nodes += result.nodes?.length ?? 0;
      return result;
    },
    subscribe: (listener) => helper.subscribe((event) => drops(event) || listener(event)),
  };
  return { tap, perceiver: session.perceiverOn(desktop) };
}

describe('a page in Chromium', () => {
  test('has each control labelled, with its value and whether it is checked, selected or disabled', async () => {
    const snapshot = await visit('/form', 'Delete account');
    const states = (label: string) => find(snapshot, label)?.states;
    expect(inPage(snapshot).filter(({ label }) => label === '')).toEqual([]);
    expect(['Post', 'Telephone', 'Send me news', 'Dark mode', 'Wi-Fi', 'Bold'].map(states)).toEqual(
      ['checked', 'unchecked', 'checked', 'unchecked', 'checked', 'unchecked'].map((state) => [state]),
    );
    expect(['Basics', 'Extras', 'Olives', 'Delete account'].map(states)).toEqual([
      ['selected'],
      [],
      ['selected'],
      ['disabled'],
    ]);
    expect(
      ['Full name', 'Biography', 'Born', 'Wake at', 'Volume'].map((label) => find(snapshot, label)?.value),
    ).toEqual(['Ada Lovelace', 'Wrote the first program.', '1815-12-10', '18:45', '7']);
    expect(find(snapshot, 'Country')).toMatchObject({ value: 'Norway', options: ['Chile', 'Norway', 'Peru'] });
    expect(JSON.stringify(snapshot)).not.toMatch(/hunter2|4111/);
    expect(snapshot.ocr.rects).toBe(0);
  });

  test('shows the state of a styled switch, whose real tick box has no size', async () => {
    const control = find(await visit('/switches', 'Wi-Fi'), 'Wi-Fi');
    expect(control).toMatchObject({ role: 'checkbox', states: ['unchecked'] });
    await session.click(control);
    await session.shows('the switch on', (snapshot) => find(snapshot, 'Wi-Fi')?.states.includes('checked'));
    expect(await browser.evaluate('wifi.checked')).toBe(true);
  });

  test('tells rows, columns, facts, what is covered and what is scrolled away', async () => {
    const snapshot = await visit('/shop', 'Accept');
    const carts = snapshot.items.filter(({ label }) => label === 'Add to cart');
    expect(carts.map(({ row }) => row.text.split(' | ')[0])).toEqual(['Copper kettle', 'Steel kettle', 'Glass kettle']);
    expect(find(snapshot, '€1.249,50').facts).toEqual({ amount: { value: 1249.5, currency: 'EUR' } });
    expect(find(snapshot, '2019-07-14')).toMatchObject({
      column: 'Due',
      row: { index: 1, count: 2 },
      facts: { date: { relative: expect.stringContaining('past') } },
    });
    expect(find(snapshot, 'Chat with us').coveredBy).toBe('We use cookies.');
    expect(find(snapshot, 'Back to top')).toBeUndefined();
    expect(find(await session.observe({ reach: 'all' }), 'Back to top')).toMatchObject({ where: 'below' });
  });

  test('puts each button in the row of its own card, however the cards are built', async () => {
    const { items } = await visit('/cards', 'Book Ines');
    const names = items.flatMap(({ label }) => /^Book (\w+)$/.exec(label)?.[1] ?? []);
    const namedIn = (name: string) => names.filter((one) => find({ items }, `Book ${name}`).row?.text.includes(one));
    expect(names).toHaveLength(13);
    expect(find({ items }, 'Last room').row.text).toContain('Bergen');
    expect(names.map(namedIn)).toEqual(names.map((name) => [name]));
  });

  test('lists a slider that has no role as one, with the figure beside it as its value', async () => {
    const controls = inPage(await visit('/slider', 'Submit')).filter(({ actions }) => actions.length > 0);
    expect(controls).toMatchObject([{ role: 'slider', value: '42', actions: ['set'] }, { label: 'Submit' }]);
  });

  test('lists a label once when tree and OCR both read it, and keeps stacked and adjacent labels apart', async () => {
    await visit('/stacked', 'Privacy');
    const read = await session.shows('OCR to read it', (snapshot) => find(snapshot, 'Print')?.source === 'ax+ocr', {
      ocr: 'always',
    });
    const top = find(read, 'Open').bounds.y;
    const labels = read.items.filter(({ bounds }) => bounds.y >= top).map(({ label }) => label);
    expect(labels).toEqual(['Open', 'Open recent', 'Print', 'Terms', 'Privacy']);
  });

  test('is waited for until it has loaded and painted, so that tree and pixels agree', async () => {
    const link = find(await visit('/start', 'Continue'), 'Continue');
    await session.move(async () => {
      await session.click(link);
      await session.shows('the browser to be fetching', ({ loading }) => loading && answerSlowPage);
      // Longer than any wait for quiet.
      sleep(1000).then(answerSlowPage);
    });
    const snapshot = await session.observe({ ocr: 'always' });
    expect(find(snapshot, 'Booking confirmed')?.source).toBe('ax+ocr');
    expect(JSON.stringify(snapshot.items)).not.toContain('ticket');
  });

  test('settles although a caret blinks, a spinner turns and a clock ticks', async () => {
    await visit('/lively', 'Note');
    const { quiet } = await session.move(() => session.helper.call('typeText', { text: 'x' }), 60_000);
    expect(quiet).toBe(true);
    await session.shows('the typed text', (snapshot) => find(snapshot, 'Note').value === 'x');
  });

  test('equals a fresh read after changes whose events were all lost', async () => {
    await visit('/orders', 'Order 1');
    await session.perceiver.detach();
    const deaf = tapped(({ event }) => event === 'node').perceiver;
    await deaf.observe({}, session.progress);
    const changes = {
      'Seen 1': "document.querySelector('button').click()",
      Renamed: "document.querySelector('li a').textContent = 'Renamed'",
      Inserted: "document.querySelector('li').insertAdjacentHTML('afterend', '<li><button>Inserted</button>')",
      'Order 39': 'scrollTo(0, 9999)',
    };
    let seen = [];
    for (const [label, script] of Object.entries(changes)) {
      await browser.evaluate(script);
      await until(label, async () => {
        seen = inPage(await deaf.observe({}, session.progress));
        return find({ items: seen }, label);
      });
    }
    await deaf.expectChange()(session.progress);
    seen = inPage(await deaf.observe({}, session.progress));
    await deaf.detach();
    expect(seen).toEqual(inPage(await session.lookAt(window, 'Order 39')));
  });

  test('is neither read nor captured between looks, and sends nothing once the run is over', async () => {
    await visit('/lively', 'Note');
    await session.perceiver.detach();
    const { tap, perceiver } = tapped();
    const events = [];
    const ticksPass = async () => {
      const from = await browser.evaluate<number>('ticks');
      await until('the clock to tick', () => browser.evaluate(`ticks > ${from + 2}`));
    };
    await perceiver.observe({}, session.progress);
    const unsubscribe = session.helper.subscribe((event) => events.push(event));
    tap.calls.length = 0;
    await until('events', () => events.length > 0);
    await ticksPass();
    expect(tap.calls).toEqual([]);

    await perceiver.detach();
    tap.calls.length = 0;
    events.length = 0;
    await ticksPass();
    unsubscribe();
    expect([tap.calls, events]).toEqual([[], []]);
  });

  test('of 20,000 nodes costs only what is in view, and a read of everything ends within its budget', async () => {
    await visit('/long', 'Order 1');
    await session.perceiver.detach();
    const { tap, perceiver } = tapped();
    const view = await perceiver.observe({}, session.progress);
    expect(find(view, 'Order 3')).toMatchObject({ row: { index: 3, count: 3400 } });
    expect(view.omitted).toBe(0);
    expect(tap.nodes).toBeLessThan(600);

    const all = await perceiver.observe({ reach: 'all' }, session.progress);
    await perceiver.detach();
    expect(all.items.map(({ id }) => id)).toEqual(expect.arrayContaining(inPage(view).map(({ id }) => id)));
    // A budget that ends the read has to own up to what it left out.
    expect(find(all, 'Order 3399') !== undefined || all.omitted > 0).toBe(true);
  });
});
