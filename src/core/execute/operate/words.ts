/** Writing over, before or after some words of a text, which keeps all the rest of it. */

import { counterpart, focusedItem, isField } from '../../act/items.ts';
import { type Move, moveOf } from '../../act/move.ts';
import { intersection } from '../../geometry.ts';
import { grown } from '../../perceive/layout.ts';
import type { Step } from '../../plan/schema.ts';
import { type Attempt, missed, type Next } from '../attempt.ts';

/** `select` gives the move that selects the words. The move that writes is given once the caret is in place. */
export function writeAtWords(step: Step, value: string, { made, scene }: Attempt, select: () => Next): Next | Move {
  const at = made.findLastIndex(({ move }) => move.verb === 'select' && move.range);
  const selecting = made[at];
  if (!selecting) {
    const next = select();
    if (next.kind !== 'move') return next;
    if (next.doubt) return { kind: 'miss', miss: next.doubt };
    if (!next.options[0].move.range)
      return missed('not-found', 'Those words are in a name, and in no text that can be edited.');
    return { kind: 'reach', move: next.options[0].move, why: 'Selecting the words.' };
  }
  const { move, effect } = selecting;
  if (!effect.verified) return missed('not-found', effect.reason ?? 'The words could not be selected.');
  // Drawn text is typed in after a click, which would end the selection.
  const item = (move.item?.handle !== undefined && counterpart(move.item, scene.snapshot)) || null;
  const focus = item ? undefined : focusedItem(scene.snapshot);
  if (
    move.item &&
    focus &&
    isField(focus) &&
    !intersection(focus.bounds, grown(move.item.bounds, move.item.bounds.height))
  )
    return missed('not-found', 'Those words are drawn outside the field that has the focus.');
  if (step.do === 'type' && !made.slice(at).some((later) => later.move.verb === 'key'))
    return {
      kind: 'reach',
      move: moveOf('key', null, step.at === 'start' ? 'ArrowLeft' : 'ArrowRight'),
      why: 'Placing the caret.',
    };
  const isWhole =
    step.do === 'set' &&
    item?.role === 'textfield' &&
    move.range &&
    'text' in move.range &&
    item.value === move.range.text;
  return { ...moveOf('type', item, value), mode: isWhole ? 'replace' : 'caret' };
}
