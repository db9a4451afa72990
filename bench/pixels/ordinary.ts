/** Pages in the styles that people meet: the browser's own controls, a shop, a mailbox, an article, settings, a canvas. */

const icon = (path: string) =>
  `<svg width=20 height=20 viewBox="0 0 24 24" fill=none stroke=currentColor stroke-width=2><path d="${path}"/></svg>`;
const [SEARCH, STAR, BIN, BELL] = [
  'M4 10a6 6 0 1012 0 6 6 0 10-12 0M15 15l6 6',
  'M12 3l3 6 6 1-4 5 1 6-6-3-6 3 1-6-4-5 6-1z',
  'M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14',
  'M5 17h14l-2-3V9a5 5 0 00-10 0v5zM10 21h4',
].map(icon);
const each = (list: string, make: (text: string, ...more: string[]) => string) =>
  list
    .split('|')
    .map((row) => make(...(row.split(';') as [string])))
    .join('');

const PLAIN_FORM = `<h1>Create an account</h1>
<p><a href=#>Home</a> | <a href=#>Pricing</a> | <a href=#>Support</a></p>
<p><label>First name <input value=Grace></label> <label>Last name <input></label></p>
<p><label>Email: <input size=30 value=grace.h@example.org></label></p>
<p><label>Password <input type=password value=correcthorse></label></p>
<p><label>Country <select><option>Portugal</select></label> <label>Guests <input value=2 size=3></label></p>
<fieldset><legend>Delivery</legend>
<label><input type=radio checked> Standard</label> <label><input type=radio> Express</label><br>
<label><input type=checkbox checked> Gift wrap</label><br><label><input type=checkbox> I agree to the terms</label>
</fieldset>
<p>Comments<br><textarea rows=3 cols=40></textarea></p>
<p><input placeholder="Search orders"> <button>Go</button></p>
<p><button>Submit</button> <button>Reset</button> <button disabled>Continue</button></p>
<table border=1><tr><th>Item<th>Qty<th>Price<th>Action
${each('Blue mug;2;€12.50|Tea towel;11;€4.99|Kettle;1;€39.00', (a, b, c) => `<tr><td>${a}<td>${b}<td>${c}<td><button>Remove</button>`)}</table>
<ul><li><a href=#>Shipping policy</a><li><a href=#>Returns</a></ul>`;

const SIGN_IN = `<style>body { margin: 0; font: 16px 'Liberation Sans'; background: #f3f4f6; color: #212529 }
nav { background: #212529; color: #fff; padding: 14px; display: flex; gap: 20px; align-items: center }
form { width: 360px; margin: 40px auto; padding: 28px; background: #fff; border-radius: 12px; box-shadow: 0 4px 18px #0003 }
.f { display: block; box-sizing: border-box; width: 100%; margin: 6px 0 16px; padding: 9px 12px; font: inherit;
  border: 1px solid #dee2e6; border-radius: 6px; background: #fff }
.on { border-color: #86b7fe; box-shadow: 0 0 0 4px #0d6efd40 }
aside { position: fixed; bottom: 0; width: 100%; padding: 16px; background: #fff3cd; color: #664d03 }
aside button { padding: 6px 14px; border: 1px solid; border-radius: 20px; background: none; color: inherit }</style>
<nav><b>Northwind</b>${each('Products|Solutions|Docs|Blog', (a) => `<span style="opacity:.6">${a}</span>`)}${BELL}</nav>
<form><h2>Welcome back</h2>Email address<input class="f on" placeholder=name@company.com>
Password<input class=f type=password value=swordfish1>Team<select class=f><option>Marketing</select>
<p><label><input type=checkbox> Keep me signed in</label></p>
<p style="color:#dc3545;font-size:14px">That code has expired. Try again.</p>
<button class=f style="background:#0d6efd;color:#fff;border:0">Sign in</button>
<button class=f>Continue with SSO</button><a href=# style="font-size:13px">Forgot password?</a></form>
<aside>We use cookies to improve this site. <button>Accept all</button> <button>Reject</button></aside>`;

const SHOP = `<style>body { margin: 0; font: 14px Inter; color: #0f1111 }
header { padding: 36px; color: #fff; background: linear-gradient(100deg, #6d28d9, #db2777) }
main { display: flex; gap: 18px; padding: 18px } section { flex: 1; border: 1px solid #ddd; border-radius: 8px; padding: 12px }
figure { height: 120px; margin: 0 0 8px; background: radial-gradient(circle at 40% 40%, #fde68a 20%, #b45309 45%, #1e3a8a 70%) }
button { font: inherit; background: #ffd814; border: 0; border-radius: 18px; padding: 7px 16px }
em { font: 600 11px Inter; background: #cc0c39; color: #fff; padding: 3px 6px; border-radius: 3px }
footer { display: flex; gap: 4px; padding: 18px } footer a { border: 1px solid #ccc; padding: 7px 12px }</style>
<header><div style="font-size:44px;font-weight:800">Winter sale</div>Up to 40% off, until 31 January</header>
<main>${each(
  'Trail jacket;$129.00;Save 15%;(1,204)|Wool socks, 3 pairs;$18.50;New;(87)|USB-C cable 2 m;$9.99;Deal;(15)|Desk lamp;$47.25;Low stock;(360)',
  (name, price, badge, votes) =>
    `<section><figure></figure><em>${badge}</em><p style="color:#007185">${name}</p><div style="display:flex;gap:2px;color:#de7921">${STAR.repeat(4)}<span style="color:#555;margin-left:8px">${votes}</span></div><p style="font-size:22px">${price}</p><button>Add to basket</button></section>`,
)}</main><footer>${each('Previous|1|2|3|10|Next', (a) => `<a>${a}</a>`)}</footer>`;

const MAILBOX = `<style>body { margin: 0; display: flex; font: 13px 'DejaVu Sans'; background: #202124; color: #e8eaed }
nav { width: 190px; padding: 12px } nav div { display: flex; gap: 12px; padding: 6px 12px; align-items: center }
nav div:first-of-type { background: #41331c; border-radius: 16px; font-weight: 700 } nav i { margin-left: auto; font-style: normal }
table { border-collapse: collapse; flex: 1; height: 1px; margin-top: 12px } td { padding: 8px; border-bottom: 1px solid #3c4043 }
tr:nth-child(odd) { background: #2a2b2e; font-weight: 700 }</style>
<nav>${each('Inbox;14|Starred;|Sent;|Drafts;3|Spam;127', (a, b) => `<div>${BELL}<span>${a}</span><i>${b}</i></div>`)}</nav>
<table>${each(
  'Maya Lindqvist;Re: Q3 budget (final);10:42 AM|GitLab;Pipeline #88213 failed;9:05 AM|Omar Haddad;Lunch on Thursday?;Dec 24|billing@acme.io;Invoice INV-2041 is due;Dec 21|Jill Illingworth;Photos from the trip;Nov 3|IT Help Desk;Your VPN access;11/02/26',
  (from, subject, when) => `<tr><td><input type=checkbox><td>${STAR}<td>${from}<td>${subject}<td>${BIN}<td>${when}`,
)}</table>`;

const ARTICLE = `<style>body { font: 16px/1.5 'Liberation Serif'; margin: 20px 40px; max-width: 720px } a { color: #36c; text-decoration: none }
nav { display: flex; gap: 16px; font: 13px 'Liberation Sans'; border-bottom: 1px solid #aaa } code { background: #eee; padding: 2px 4px }</style>
<nav>${each('Article|Talk|Read|View source|View history', (a) => `<a href=#>${a}</a>`)}</nav>
<h1 style="font-weight:400;border-bottom:1px solid #aaa">Lighthouse</h1>
<p>A lighthouse is a tower that gives out light from a system of lamps and lenses. It marks dangerous coasts, shoals and
reefs, and the safe entries to harbours. Their number has fallen since 1960, because upkeep is costly and ships now
carry cheaper aids to navigation.</p>
<p><i>This page is about the building. For the novel, see the list below.</i></p>
<h2>History</h2><p>Before ports were clearly marked, sailors were guided by fires on hilltops. The tower at <a href=#>Alexandria</a>
stood about 100 m (330 ft) high.</p>
<blockquote style="border-left:4px solid #ccc;padding-left:12px;color:#555">"It's visible for 29 miles," wrote one traveller.</blockquote>
<h3>See also</h3><ul>${each('Fresnel lens|Lightvessel|List of lighthouses in Italy', (a) => `<li><a href=#>${a}</a>`)}</ul>
<p style="font-size:12px;color:#666">Last edited on 3 March 2026, at 14:07 (UTC).</p>`;

const SETTINGS = `<style>body { font: 14px Inter; margin: 24px 60px; color: #1f2328; width: 640px }
nav { display: flex; border-bottom: 1px solid #d0d7de } nav span { padding: 8px 14px } nav span:first-child { border-bottom: 2px solid #fd8c73; font-weight: 600 }
.r { display: flex; justify-content: space-between; align-items: center; padding: 12px 0; border-bottom: 1px solid #eee }
small { color: #656d76; font-size: 12px } s { width: 40px; height: 22px; border-radius: 11px; background: radial-gradient(circle at 11px, #fff 8px, #bbb 9px) }
s.on { background: radial-gradient(circle at 29px, #fff 8px, #0969da 9px) }
button { font: 500 14px Inter; padding: 5px 16px; border: 1px solid #d0d7de; border-radius: 6px; background: #f6f8fa }
.m { border: 0; border-bottom: 1px solid #777; font: inherit; padding: 6px 0; width: 260px }</style>
<div style="display:flex;gap:8px;padding:8px 14px;border-radius:20px;background:#f1f3f4;color:#666">${SEARCH}<span>Search settings</span></div>
<nav>${each('General|Security|Billing & plans|API keys', (a) => `<span>${a}</span>`)}</nav>
${each(
  'Email alerts;Sent once a day;on|Two-factor sign-in;Use an app or a key;off|Public profile;Anyone can find you;on',
  (a, b, c) => `<div class=r><div><div>${a}</div><small>${b}</small></div><s class=${c}></s></div>`,
)}<div class=r><span>Volume</span><input type=range></div><div class=r><span>Storage: 7.2 GB of 15 GB</span><progress value=.48></progress></div>
<p><small>Display name</small><br><input class=m value="R. Castellanos"></p>
<p><button style="background:#1f883d;color:#fff">Save changes</button> <button>Discard</button> <button style="color:#cf222e">Delete account</button></p>`;

const CANVAS = `<body style="margin:0"><canvas width=900 height=560></canvas><script>
const pen = document.querySelector('canvas').getContext('2d');
window.painted = [];
function write(text, x, y, font, colour) {
  Object.assign(pen, { font, fillStyle: colour, textAlign: 'center', textBaseline: 'middle' });
  pen.fillText(text, x, y);
  const { width, fontBoundingBoxAscent: up, fontBoundingBoxDescent: down } = pen.measureText(text);
  painted.push({ text, x: x - width / 2, y: y - up, width, height: up + down });
}
function block(x, y, width, height, colour) { pen.fillStyle = colour; pen.fillRect(x, y, width, height); }
const sky = pen.createLinearGradient(0, 0, 0, 560);
sky.addColorStop(0, '#0b2545'); sky.addColorStop(1, '#3e7cb1');
block(0, 0, 900, 560, sky);
write('SPACE MINER', 230, 60, 'bold 40px sans-serif', '#ffd166');
write('Score: 4810', 780, 30, '16px monospace', '#fff');
['New game', 'Load', 'Options', 'Quit'].forEach((text, n) => {
  block(130, 120 + 60 * n, 200, 44, ['#2a9d8f', '#e76f51', '#eee', '#333'][n]);
  write(text, 230, 142 + 60 * n, '20px sans-serif', n === 2 ? '#000' : '#fff');
});
block(460, 100, 400, 280, '#fff');
['Jan', 'Feb', 'Mar', 'Apr', 'May'].forEach((text, n) => {
  const height = [80, 143, 61, 190, 117][n];
  block(490 + 72 * n, 345 - height, 46, height, '#4e79a7');
  write(text, 513 + 72 * n, 360, '12px sans-serif', '#333');
  write(String(height), 513 + 72 * n, 335 - height, '12px sans-serif', '#333');
});
['A', 'B', '7', 'Go', '25'].forEach((text, n) => {
  pen.beginPath(); pen.arc(160 + 90 * n, 460, 30, 0, 7); pen.fillStyle = '#f4a261'; pen.fill();
  write(text, 160 + 90 * n, 460, 'bold 22px sans-serif', '#222');
});
</script>`;

export const ORDINARY = [PLAIN_FORM, SIGN_IN, SHOP, MAILBOX, ARTICLE, SETTINGS, CANVAS];
