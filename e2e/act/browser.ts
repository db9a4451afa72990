import { afterAll, beforeAll, beforeEach, expect } from 'vitest';
import { type Opened, openBrowser, tool } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';
import { PAGES } from './pages.ts';
import { type Rig, startRig } from './rig.ts';

export let rig: Rig;
export let site: Site;
export let browser: Opened;

export const reported = (what: string) =>
  (site.reports as unknown[][]).filter(([name]) => name === what).map(([, value]) => value);
export const hears = (what: string, value: unknown) =>
  expect.poll(() => reported(what).at(-1), { timeout: 15_000 }).toEqual(value);
export const xdotool = (...args: string[]) => tool(rig.desktop, 'xdotool', ...args);

export function on(path: string) {
  beforeAll(async () => {
    await rig.act('open', null, site.url(path));
    expect(rig.after.url).toBe(site.url(path));
  });
}

/** Starts it for the calling file's tests. */
export function browseForThisFile() {
  beforeAll(async () => {
    [rig, site] = await Promise.all([startRig(), servePages({ ...PAGES, '/': '<title>Start</title><h1>Start</h1>' })]);
    browser = await openBrowser(rig.desktop, site.url('/'), /Start/);
    await xdotool('mousemove', '1200', '860');
    await rig.attach(browser.window);
    await rig.find('heading:Start');
  });

  afterAll(async () => {
    site?.close();
    await rig?.stop();
  });

  beforeEach(() => {
    site.reports.length = 0;
    rig.newRun();
  });
}
