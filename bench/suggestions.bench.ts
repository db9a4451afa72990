/**
 * How soon suggestions follow a key when the window has been read and its labels embedded. It is timed in the panel's
 * page, from the key's event to the first frame after the list has changed, for the keys that change it.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { App } from '../e2e/app/launch.ts';
import { openProgram, PrivateDesktop } from '../e2e/harness/desktop.ts';

const TARGET_MS = 50;
const BETWEEN_KEYS_MS = 150;
const WARMING_MS = 15_000;
const TYPED = [
  'save under another name',
  'jump to a line number',
  'make the letters bigger',
  'wrap long lines',
  'swap one word for another',
  'print this page',
  'turn everything into capitals',
  'hide the status bar',
];

const desktop = await PrivateDesktop.start();
const app = await App.launch(desktop);
try {
  await app.hasKeyboard();
  const file = join(desktop.home, 'note.txt');
  writeFileSync(file, '');
  await openProgram(desktop, ['mousepad', file], /note\.txt/);
  await app.summon();
  const box = app.panel.getByRole('textbox', { name: 'Goal' });
  await box.fill('open a file');
  await sleep(WARMING_MS);
  await app.panel.evaluate(`{
    let [key, shown] = [0, ''];
    window.times = [];
    addEventListener('keydown', (event) => { key = event.timeStamp; }, true);
    new MutationObserver(() => {
      const [from, now] = [key, document.querySelector('[role=listbox]')?.textContent ?? ''];
      if (now !== shown && now && from) requestAnimationFrame(() => times.push(performance.now() - from));
      shown = now;
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  }`);
  for (const text of TYPED) {
    await box.selectText();
    await box.pressSequentially(text, { delay: BETWEEN_KEYS_MS });
    await sleep(1000);
  }
  const times = (await app.panel.evaluate<number[]>('times')).toSorted((a, b) => a - b);
  const at = (share: number) => times[Math.ceil(share * times.length) - 1].toFixed(0);
  console.log(`| Measure | Result | Target |
|---|---|---|
| Key to suggestions, median of ${times.length} | ${at(0.5)} ms | ${TARGET_MS} ms |
| Key to suggestions, 95th percentile | ${at(0.95)} ms | ${TARGET_MS} ms |`);
} finally {
  await app.close();
  await desktop.stop();
}
