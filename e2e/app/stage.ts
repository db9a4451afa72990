import { openBrowser, type PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { servePages } from '../harness/pages.ts';

/** One Chromium window whose page each test replaces, since starting a browser for each would take too long. */
export async function openStage(desktop: PrivateDesktop) {
  let body = '';
  const site = await servePages({ '/': () => `<title>Stage</title>${body}<script>report('loaded')</script>` });
  const browser = await openBrowser(desktop, site.url('/'), /^Stage/, { flags: ['--window-size=860,640'] });
  await until('the first page', () => site.reports.includes('loaded'));
  return {
    /** What the page has told of itself since it was shown. */
    reports: site.reports,
    window: browser.window,
    async show(html: string) {
      body = html;
      site.reports.length = 0;
      await tool(desktop, 'xdotool', 'windowactivate', '--sync', String(browser.window), 'key', 'F5');
      await until('the page', () => site.reports.includes('loaded'));
      site.reports.length = 0;
    },
    close: site.close,
  };
}

export const checkboxes = (...labels: string[]) =>
  labels.map((label) => `<p><label><input type="checkbox" onchange="report('${label}')"> ${label}</label>`).join('');

/** Its one button needs a confirmation. */
export const ACCOUNT = `<button onclick="report('deleted'); this.outerHTML = '<p>Your account was deleted.</p>'">Delete account</button>`;

/** "Press More 90 times" goes on here for as long as a test needs it to. */
export const COUNTER = `<p>Count: <b id="n">0</b></p><button onclick="report(++n.textContent)">More</button>`;
