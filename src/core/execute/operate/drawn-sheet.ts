/** A cell of a sheet that is only drawn is gone to by its address, and then read or written in the bar above the sheet. */

import { type Move, moveOf } from '../../act/move.ts';
import { quoted } from '../../act/refused.ts';
import { barsOf } from '../../perceive/items/sheets.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { type Attempt, missed, type Need, type Next } from '../attempt.ts';
import type { Description } from '../match/description.ts';

const isFor = (cell: string, { range }: Move) => range !== undefined && 'cells' in range && range.cells === cell;

const goingTo = (cell: string, address: Item): Need => ({
  kind: 'reach',
  move: { ...moveOf('select', address), range: { cells: cell } },
  why: `Going to ${cell}.`,
});

/** For a check of a cell. Undefined where the sheet is not drawn. */
export function seekDrawnCell({ cell }: Description, { scene, made }: Attempt): Need | undefined {
  const bars = cell === undefined ? undefined : barsOf(scene.snapshot.items);
  if (!bars || cell === undefined) return undefined;
  const wasTried = made.filter(({ move }) => isFor(cell, move)).length > 1;
  return wasTried ? missed('not-found', `Could not go to ${cell}.`) : goingTo(cell, bars.address);
}

/** The bar once it shows the cell, or the way there. Undefined where the step is about no such cell. */
function barFor({ cell, text }: Description, { scene, made }: Attempt): Item | Need | undefined {
  const bars = cell === undefined ? undefined : barsOf(scene.snapshot.items);
  if (!bars || cell === undefined) return undefined;
  if (cell.includes(':')) return missed('not-found', `This sheet shows one cell at a time, and ${cell} is a range.`);
  if (text !== undefined) return missed('not-found', 'In this sheet only a whole cell can be read or written.');
  const going = made.findLast(({ move }) => move.range);
  if (!going || !isFor(cell, going.move)) return goingTo(cell, bars.address);
  const isThere = going.effect.verified && bars.address.value === cell.replaceAll('$', '').toUpperCase();
  return isThere ? bars.content : missed('not-found', going.effect.reason ?? `Could not go to ${cell}.`);
}

export function writeDrawnCell(
  step: Step,
  wanted: Description,
  value: string,
  attempt: Attempt,
): Move | Need | undefined {
  const bar = step.do === 'set' || step.do === 'type' ? barFor(wanted, attempt) : undefined;
  if (!bar || 'kind' in bar) return bar;
  const mode = step.do === 'set' ? 'replace' : step.at === 'start' ? 'prepend' : 'append';
  return { ...moveOf('type', bar, `${value}\n`), mode };
}

export function readDrawnCell(wanted: Description, attempt: Attempt): Next | undefined {
  const bar = barFor(wanted, attempt);
  if (!bar || 'kind' in bar) return bar;
  const value = bar.value ?? '';
  return value.startsWith('=')
    ? missed('check-failed', `Only the formula of ${wanted.cell} can be read, and not what it comes to.`)
    : { kind: 'met', evidence: `${wanted.cell} reads ${quoted(value)}`, value };
}
