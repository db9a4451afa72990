import { afterAll, beforeAll, expect, test } from 'vitest';
import { farthing } from '../harness/cli.ts';
import { type Opened, openBrowser, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';

const FORM = `<title>Checkout</title><body style="font: 16px 'DejaVu Sans'">
<p><label>Town <input value=Porto></label></p>
<p><label>Street <input placeholder="Name and number"></label></p>
<p><label><input type=checkbox checked> Gift wrap</label></p>
<p><label><input type=checkbox> Insure it</label></p>
<p><button>Review</button> <button disabled>Continue</button></p>
<h1 style="font-size: 52px">Welcome</h1>
<p><a href=#>Forgot your password?</a></p>
<table border=1 cellpadding=4><tr><td>Tea towel<td>Linen blend<tr><td>Mug<td>Clay</table>
<canvas width=300 height=80></canvas><script>
const pen = document.querySelector('canvas').getContext('2d');
pen.fillStyle = '#2a9d8f'; pen.fillRect(10, 20, 200, 44);
Object.assign(pen, { fillStyle: '#fff', font: '20px sans-serif', textAlign: 'center' }).fillText('New game', 110, 49);
</script>`;

let desktop: PrivateDesktop;
let site: Site;
let browser: Opened;

beforeAll(async () => {
  [desktop, site] = await Promise.all([PrivateDesktop.start(), servePages({ '/': FORM })]);
  await tool(desktop, 'xdotool', 'mousemove', '1270', '890');
  browser = await openBrowser(desktop, site.url('/'), /Checkout/, { tree: false });
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  await desktop?.stop();
});

test('a form and a canvas in a browser with no tree are listed as controls, each once, with their states', async () => {
  const listing = await until('the page', async () => {
    const { stdout } = await farthing(desktop.env, 'observe');
    return stdout.includes('New game') ? stdout : null;
  });
  const items = listing.split('\n').map((line) => line.replace(/^\[.*?\] | \([a-z-]+\)/g, ''));
  expect(items.slice(items.findIndex((item) => item.includes('Town'))).filter(Boolean)).toEqual([
    "textfield 'Town' = 'Porto'",
    "textfield 'Street' = ''",
    "checkbox 'Gift wrap' checked",
    "checkbox 'Insure it' unchecked",
    "button 'Review'",
    "button 'Continue' disabled",
    "text 'Welcome'",
    "text 'Forgot your password?'",
    "text 'Tea towel'",
    "text 'Linen blend'",
    "text 'Mug'",
    "text 'Clay'",
    "button 'New game'",
  ]);
  expect(listing).toMatch(/textfield '127\.0\.0\.1/);
});
