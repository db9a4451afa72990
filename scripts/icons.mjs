/** `node scripts/icons.mjs` redraws `resources/icons`. It needs `rsvg-convert`. */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const POINTER = 'M6.5 4.7v7.9l2-1.75 1.25 2.85 1.45-.65-1.25-2.8 2.65-.2z';
const pointer = (/** @type {string} */ ink) =>
  `<path d="${POINTER}" fill="${ink}" stroke="${ink}" stroke-width=".5" stroke-linejoin="round"/>`;
const stroke = (/** @type {string} */ path) => (/** @type {string} */ ink) =>
  `<path d="${path}" fill="none" stroke="${ink}" stroke-width="1.8" stroke-linecap="round"/>`;

/** Each state has a shape of its own, because a template image has no colour. */
const STATES = {
  idle: { mark: pointer, colour: '#b8672e' },
  working: { mark: pointer, colour: '#1668dc' },
  'needs-you': { mark: stroke('M9 5v4.6M9 12.8v.1'), colour: '#c77700' },
  failed: { mark: stroke('M6.3 6.3l5.4 5.4m0-5.4l-5.4 5.4'), colour: '#d1342c' },
};

const APP_ICON = `
  <linearGradient id="tile" x2="0" y2="1"><stop stop-color="#343a46"/><stop offset="1" stop-color="#171a21"/></linearGradient>
  <linearGradient id="rim" x2=".6" y2="1"><stop stop-color="#f8c590"/><stop offset="1" stop-color="#96491c"/></linearGradient>
  <linearGradient id="face" x2=".6" y2="1"><stop stop-color="#c9773a"/><stop offset="1" stop-color="#b05d26"/></linearGradient>
  <rect x="1.76" y="1.76" width="14.48" height="14.48" rx="3.26" fill="url(#tile)"/>
  <circle cx="9" cy="9.2" r="5.4" fill="#000" opacity=".35"/>
  <circle cx="9" cy="9" r="5.4" fill="url(#rim)"/>
  <circle cx="9" cy="9" r="4.8" fill="url(#face)"/>
  <circle cx="9" cy="9" r="4.3" fill="none" stroke="#f8cfa4" stroke-width=".2" stroke-linecap="round" stroke-dasharray="0 .563"/>
  <g transform="translate(3.6 3.72) scale(.6)" opacity=".4">${pointer('#4a1f05')}</g>
  <g transform="translate(3.55 3.55) scale(.6)">${pointer('#fff3e4')}</g>`;

/** @param {string} name @param {number} size @param {string} body */
function draw(name, size, body) {
  const file = fileURLToPath(new URL(`../resources/icons/${name}.png`, import.meta.url));
  const input = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 18 18">${body}</svg>`;
  execFileSync('rsvg-convert', ['-w', `${size}`, '-h', `${size}`, '-o', file], { input });
}

for (const [state, { mark, colour }] of Object.entries(STATES)) {
  const template =
    state === 'idle'
      ? `<circle cx="9" cy="9" r="7.4" fill="none" stroke="#000" stroke-width="1.3"/>${mark('#000')}`
      : `<mask id="cut"><circle cx="9" cy="9" r="8" fill="#fff"/>${mark('#000')}</mask><rect width="18" height="18" mask="url(#cut)"/>`;
  draw(`${state}Template`, 18, template);
  draw(`${state}Template@2x`, 36, template);
  // A Linux tray can be any colour, so these carry their own ground.
  draw(`${state}-linux`, 48, `<circle cx="9" cy="9" r="8" fill="${colour}"/>${mark('#fff')}`);
}
draw('icon', 1024, APP_ICON);
