import { accountFor, standingFeatures } from '../ground/account.ts';
import { demandOf } from '../ground/demand.ts';
import { numberIn } from '../ground/order.ts';
import { has, type Target } from '../ground/scene.ts';
import { propose, whole } from '../propose.ts';
import { type Term, termsOf } from '../read/terms.ts';
import type { Word } from '../read/words.ts';
import { moveOf, type Proposal, type Task } from '../task.ts';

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
      ...standingFeatures(gauge, task),
      roleFits: 2,
      roleOnly: unnamed ? 0.8 : 0,
    };
    const move = wanted === now ? null : moveOf('set', item, String(Number(wanted.toFixed(4))));
    return [propose(task, move, features, { ...whole(task), fills: item })];
  });
}

const stepOf = ({ kind, label, hints }: Target) =>
  kind === 'button'
    ? (termsOf(label || (hints[0] ?? ''))
        .map(directionOf)
        .find(Boolean) ?? 0)
    : 0;

/** A number that cannot be typed, between a minus and a plus button, is brought to the clause's one press at a time. */
export function proposeStepping(task: Task): Proposal[] {
  const { clause, scene } = task;
  const { words } = demandOf(clause);
  const number = clause.values.find(({ form, kind }) => form === 'entity' && kind === 'number');
  if (!number || clause.verbClass === 'press' || number.link === 'by') return [];
  return scene.targets.flatMap((shown, at) => {
    const { item, kind } = shown;
    const now = item.value ?? item.label;
    if (!/^\d+$/.test(now) || (kind === 'field' && !has(item, 'readonly')) || kind === 'button') return [];
    const near = scene.targets.slice(Math.max(at - 2, 0), at + 3).filter(({ row }) => row === shown.row);
    const [up, down] = [1, -1].map((direction) => near.find((other) => stepOf(other) === direction));
    if (!up || !down) return [];
    const caption =
      scene.targets[scene.targets.indexOf(near.find((other) => [up, down, shown].includes(other)) ?? shown) - 1];
    const named = { ...shown, label: caption?.kind === 'text' ? caption.label : '', hints: [up.label, down.label] };
    const account = accountFor(named, task, (i) => i >= clause.verb.length && !number.words.includes(words[i] as Word));
    const gap = Number(number.text) - Number(now);
    const features = { target: 1, ...account.features, ...standingFeatures(shown, task), roleFits: 2, roleOnly: 0.5 };
    const gain = Math.abs(gap) > 1 ? { advances: true } : whole(task);
    return [propose(task, gap === 0 ? null : moveOf('press', (gap > 0 ? up : down).item), features, gain)];
  });
}
