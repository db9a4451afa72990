import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Opened, openBrowser, openProgram, type PrivateDesktop } from './desktop.ts';

/** One row in this many is pending. */
export const PENDING_EVERY = 400;

const orders = (count: number) =>
  Array.from({ length: count }, (_, at) => [`Order ${at + 1}`, (at + 1) % PENDING_EVERY === 0 ? 'pending' : 'sent']);

/** The same orders in each toolkit. The GTK list prints the order that is accepted. */
export const LONG_LISTS: Record<'GTK' | 'Chromium', (desktop: PrivateDesktop, count: number) => Promise<Opened>> = {
  GTK: (desktop, count) => {
    const list = ['--list', '--title=Orders', '--width=500', '--height=500', '--column=Order', '--column=Status'];
    return openProgram(desktop, ['zenity', ...list, ...orders(count).flat()], /^Orders$/, { stdio: 'pipe' });
  },
  Chromium: (desktop, count) => {
    const file = join(desktop.folder, 'orders.html');
    const rows = orders(count).map(([order, status]) => `<tr><td>${order}<td>${status}`);
    writeFileSync(file, `<!doctype html><title>Orders</title><table><tr><th>Order<th>Status${rows.join('')}</table>`);
    return openBrowser(desktop, `file://${file}`, /^Orders/);
  },
};

export const COUNT_PENDING = { steps: [], answer: { count: { where: [{ column: 'Status', equals: 'pending' }] } } };
