/** The programs that are measured, each with one small change that can be made again and again. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Opened, openBrowser, openProgram } from '../../e2e/harness/desktop.ts';
import type { Site } from '../../e2e/harness/pages.ts';
import { find, type Session } from '../../e2e/perceive/session.ts';
import type { Snapshot } from '../../src/core/perceive/snapshot.ts';

export interface Program {
  name: string;
  open(session: Session, site: Site): Promise<Opened>;
  /** A label that shows once it is ready. */
  ready: string;
  /** What changes is known only by its pixels. */
  drawn?: boolean;
  /** Real input, sent past the perceiver. `round` counts from 1. */
  change(session: Session, screen: Snapshot, round: number): Promise<unknown>;
  shows(screen: Snapshot, round: number): boolean;
}

/** Six nodes a row. */
export function ordersPage(rows: number): string {
  const row = (n: number) => `<li><a href="/${n}">Order ${n}</a> shipped on day ${n} <button>Track</button></li>`;
  return `<title>Orders</title><h1>Orders</h1><button onclick="count.textContent = 'Seen ' + ++seen">Mark seen</button>
    <p id="count">Seen 0</p><ul>${Array.from({ length: rows }, (_, n) => row(n)).join('')}</ul><script>let seen = 0</script>`;
}

export const CANVAS_PAGE = `<title>Drawn</title><h1>Tally</h1><canvas id="c" width="700" height="500"></canvas><script>
  let tally = 0;
  const pen = c.getContext('2d');
  const draw = () => {
    pen.clearRect(0, 0, 700, 500);
    pen.font = '16px sans-serif';
    pen.strokeRect(20.5, 20.5, 110, 34);
    pen.fillText('Add one', 42, 43);
    pen.fillText('Counted ' + tally, 200, 43);
    for (let n = 0; n < 14; n++) pen.fillText('Parcel ' + (n + 101) + ' left the depot on time', 20, 100 + n * 28);
  };
  c.onclick = () => { tally++; draw(); };
  draw();
</script>`;

function file({ desktop }: Session, name: string, text: string): string {
  writeFileSync(join(desktop.home, name), text);
  return join(desktop.home, name);
}

export const orders = (name: string, path: string): Program => ({
  name,
  open: ({ desktop }, site) => openBrowser(desktop, site.url(path), /Orders/),
  ready: 'Mark seen',
  change: (session, screen) => session.click(find(screen, 'Mark seen')),
  shows: (screen, round) => find(screen, `Seen ${round}`) !== undefined,
});

const editor = (name: string, program: string): Program => ({
  name,
  open: (session) => openProgram(session.desktop, [program, file(session, `${program}.txt`, '')], /\.txt/),
  ready: 'Help',
  change: ({ helper }) => helper.call('typeText', { text: 'x' }),
  shows: ({ items }, round) => items.some(({ value }) => value?.trim() === 'x'.repeat(round)),
});

export const PROGRAMS: Program[] = [
  orders('Chromium, 2,000 nodes', '/orders'),
  editor('GTK (Mousepad)', 'mousepad'),
  editor('Qt (FeatherPad)', 'featherpad'),
  {
    name: 'LibreOffice Calc',
    open(session) {
      const rows = Array.from({ length: 100 }, (_, n) => `Order ${n},${n * 3},shipped`).join('\n');
      const command = [
        'soffice',
        '--norestore',
        '--nologo',
        '--infilter=CSV:44,34,76',
        file(session, 'orders.csv', rows),
      ];
      return openProgram(session.desktop, command, /orders/);
    },
    ready: 'B3',
    change: ({ helper }) => helper.call('chord', { key: 'ArrowDown', modifiers: [] }),
    shows: (screen, round) => find(screen, `A${round + 1}`)?.states.includes('focused'),
  },
  {
    name: 'A canvas in Chromium',
    open: ({ desktop }, site) => openBrowser(desktop, site.url('/canvas'), /Drawn/),
    ready: 'Add one',
    drawn: true,
    change: (session, screen) => session.click(find(screen, 'Add one')),
    shows: (screen, round) => find(screen, `Counted ${round}`) !== undefined,
  },
];
