import { moveOf } from '../../../act/move.ts';
import { steppersOf } from '../../../execute/operate/set.ts';
import { numberIn } from '../../../words/numbers.ts';
import type { Term } from '../../../words/terms.ts';
import { accountFor, placeFeatures } from '../ground/account.ts';
import { demandOf } from '../ground/demand.ts';
import type { Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

/** `a bit louder` moves a slider by this share of its range. */
const NUDGE = 0.1;
const UTMOST = /^(?:way|max|maximum|maximi[sz]e|full|fully|min|minimum|completely)$/;

function directionOf({ lower, senses }: Term): number {
  if (/^(?:up|max|maximum|full)$/.test(lower) || senses.includes('increase')) return 1;
  return /^(?:down|min|minimum)$/.test(lower) || senses.includes('decrease') ? -1 : 0;
}

/** A slider or a counter moved with no number given: `turn it up`, `all the way down`. */
export function proposeNudges(task: Task): Proposal[] {
  const { clause, scene } = task;
  const { words } = demandOf(clause);
  const direction = words.map(directionOf).findLast(Boolean);
  if (!direction || clause.verbClass === 'press' || words.some(({ stem }) => /^\d+(?:\.\d+)?$/.test(stem))) return [];
  const utmost = words.some(({ lower }) => UTMOST.test(lower));
  const gauges = scene.fields.filter(({ item }) => item.role === 'slider' || item.role === 'spinbutton');
  return gauges.flatMap((gauge) => {
    const { item } = gauge;
    const now = numberIn(item.value ?? '');
    const { min = -Infinity, max = Infinity, step = 1 } = item.range ?? {};
    const stride =
      item.role === 'slider' && item.range
        ? Math.max(step, Math.round(((max - min) * NUDGE) / (step || 0.01)) * (step || 0.01))
        : step || 1;
    const wanted = Math.min(Math.max((now ?? Number.NaN) + direction * (utmost ? Infinity : stride), min), max);
    if (!Number.isFinite(wanted)) return [];
    const says = (i: number) =>
      !directionOf(words[i] as Word) && !UTMOST.test(words[i]?.lower ?? '') && i >= clause.verb.length;
    const account = accountFor(gauge, task, says);
    const unnamed =
      account.named.length === 0 && account.missed.length === 0 && (gauges.length === 1 || account.placed.length > 0);
    const features = {
      target: 1,
      ...account.features,
      ...placeFeatures(gauge, task),
      roleFits: 2,
      roleOnly: unnamed ? 0.8 : 0,
    };
    const move = wanted === now ? null : moveOf('set', item, String(Number(wanted.toFixed(4))));
    return [propose(task, move, features, { ...whole(task), fills: item })];
  });
}

/** A number that cannot be typed, between a minus and a plus button, is brought to the clause's one press at a time. */
export function proposeStepping(task: Task): Proposal[] {
  const { clause, scene } = task;
  const { words } = demandOf(clause);
  const number = clause.values.find(({ form, kind }) => form === 'entity' && kind === 'number');
  if (!number || clause.verbClass === 'press' || number.link === 'by') return [];
  return steppersOf(scene).flatMap(({ shown, now, up, down }) => {
    const account = accountFor(
      { ...shown, kind: 'text' },
      task,
      (i) => i >= clause.verb.length && !number.words.includes(words[i] as Word),
    );
    const gap = Number(number.text) - now;
    const features = { target: 1, ...account.features, ...placeFeatures(shown, task), roleFits: 2, roleOnly: 0.5 };
    const achieves = Math.abs(gap) > 1 ? { advances: true } : whole(task);
    return [propose(task, gap === 0 ? null : moveOf('press', gap > 0 ? up : down), features, achieves)];
  });
}
