/** Values that the goal only describes are read from the screen, in whichever window has them. */

import { windowsNamed } from '../../perceive/target/naming.ts';
import type { Reference, Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { plainly } from './described.ts';
import { attempts, type Desk, type Outcome, spend, unspent } from './desk.ts';
import { shareIn } from './overlap.ts';
import { captionsOn } from './questions.ts';
import { cellsFor, isSheet, linesOf } from './things.ts';

/** Another open window that the span names. */
export function windowFor({ text }: Span, { scene: { snapshot } }: Desk): string | undefined {
  const isHere = snapshot.target && windowsNamed(text, [snapshot.target]).length > 0;
  return isHere ? undefined : windowsNamed(text, snapshot.others)[0]?.app;
}

/** Where the value stands: in a cell, after its caption, or as all that a short note says. */
function sourceOf({ text }: Span, { scene, agenda }: Desk): Reference | undefined {
  const cell = isSheet(scene) ? cellsFor(plainly(text), scene) : undefined;
  if (cell?.is === 'cells' && cell.p > 0.9) return { cell: cell.cell };
  const captions = captionsOn(scene).map((caption) => ({
    caption,
    fit: shareIn(text, caption) + shareIn(caption, text),
  }));
  const [best] = captions.sort((a, b) => b.fit - a.fit);
  if (best && best.fit >= 1) return best.caption;
  const lines = linesOf(scene);
  return agenda.home !== undefined && lines.length > 0 && lines.length <= 3 ? { role: 'textarea' } : undefined;
}

/** Undefined once every described value has been read, and the window is the one to work in. */
export function fetch(wish: Wish, desk: Desk): Outcome | undefined {
  const { agenda, scene } = desk;
  const opening = (value: string): Step[] => [{ do: 'open', value }];
  const [wanted] = spansOf(wish, 'from').filter(({ start }) => !(start in agenda.read));
  const [app] = unspent(desk, spansOf(wish, 'app', 'place')).filter((span) => windowFor(span, desk));
  spend(
    desk,
    ...spansOf(wish, 'app').filter(
      (span) => scene.snapshot.target && windowsNamed(span.text, [scene.snapshot.target]).length > 0,
    ),
  );
  const on = wanted && sourceOf(wanted, desk);
  if (wanted && on) {
    const as = `value ${Object.keys(agenda.read).length + 1}`;
    agenda.read[wanted.start] = as;
    return { steps: [{ do: 'read', on, as }] };
  }
  const other = app
    ? windowFor(app, desk)
    : scene.snapshot.others.length === 1
      ? scene.snapshot.others[0]?.app
      : undefined;
  if (other && (app || wanted) && attempts(desk, `open ${other}`)) {
    if (app) spend(desk, app);
    if (wanted) agenda.home ??= scene.snapshot.app;
    return { steps: opening(other) };
  }
  if (wanted) return desk.foreseeing ? undefined : { cannot: `Nothing here says what “${wanted.text}” is.` };
  const { home } = agenda;
  if (home === undefined || wish.kind === 'read') return undefined;
  agenda.home = undefined;
  return home === scene.snapshot.app ? undefined : { steps: opening(home) };
}
