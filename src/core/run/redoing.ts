import { appeared, isField } from '../act/items.ts';
import type { Move } from '../act/move.ts';
import { sceneOf } from '../execute/match/scene.ts';
import type { PastStep, Situation } from '../planners/decision.ts';
import type { Course } from './course.ts';

/** Doing one of these twice does no more than doing it once. */
const SETTLES = /^(?:save|copy|select all|close|refresh|reload|go|back|cancel|ok|apply)\b/i;

/** It led somewhere, or brought up something to work in. */
function onlyOpened({ before, after }: PastStep): boolean {
  const isElsewhere = before.target?.id !== after.target?.id || before.url !== after.url;
  const showsControls = appeared(before, after).some((item) => isField(item) || item.role === 'menuitem');
  return isElsewhere || showsControls || sceneOf(before).dialog !== sceneOf(after).dialog;
}

/** Whether a repair is about to do again what the last plan's last move did: turn a picture twice, or add a line twice. */
export function redoes(move: Move, { since }: Course, { history }: Situation): boolean {
  const last = history.slice(0, since).findLast(({ choice }) => !choice.reaches);
  if (last?.effect.effect !== 'changed' || onlyOpened(last)) return false;
  const { verb, item, value, mode } = last.choice.move;
  const adds =
    verb === 'type' ? mode !== 'replace' : verb === 'press' && /^(?:button|menuitem)$/.test(item?.role ?? '');
  return (
    adds && !SETTLES.test(item?.label ?? '') && move.verb === verb && move.value === value && move.item?.id === item?.id
  );
}
