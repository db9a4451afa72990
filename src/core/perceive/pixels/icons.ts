/** Sets icons and toggles apart from the words beside them. */
import type { Rect } from '../../../../native/protocol.ts';
import { union } from '../../geometry.ts';
import { cut, type Ink, normalised } from './ink.ts';
import { capitalOf, piecesOf } from './letters.ts';
import { isArrowhead } from './symbols.ts';
import { isToggle, toggleOf } from './toggles.ts';

export interface Part {
  bounds: Rect;
  /** It may be an icon or the first word of the next part. Only reading it can tell. */
  leads?: boolean;
}

const isSwitch = (ink: Ink, word: Rect, textHeight: number) =>
  word.height >= textHeight && toggleOf(normalised(cut(ink, word)))?.kind === 'switch';

/** An icon is about square, and taller than the writing or set off from it. */
function isIcon(ink: Ink, word: Rect, rest: Rect): 'yes' | 'maybe' | 'no' {
  if (isArrowhead(ink, word) || isSwitch(ink, word, rest.height)) return 'yes';
  if (word.width > 1.6 * word.height || word.width < 0.7 * word.height) return 'no';
  if (word.height > 1.15 * rest.height + 1) return 'yes';
  if (piecesOf(ink, word, 0).length > 1) return 'no';
  const capital = capitalOf(piecesOf(ink, rest, 0));
  const gap = Math.max(rest.x - word.x - word.width, word.x - rest.x - rest.width);
  const large = Math.min(word.width, word.height) >= capital + 2 && word.width <= 1.2 * word.height;
  if (isToggle(ink, word) || gap > 0.7 * capital || (large && gap >= 0.45 * capital)) return 'yes';
  return gap >= 0.42 * capital && Math.max(word.height, word.width) >= 0.85 * capital && word.height >= 0.65 * capital
    ? 'maybe'
    : 'no';
}

export function withoutIcons(ink: Ink, words: Rect[]): Part[] {
  const [first, ...tail] = words;
  const last = tail.at(-1);
  if (!first) return [];
  if (!last) return [{ bounds: first }];
  const capital = capitalOf(words.flatMap((word) => piecesOf(ink, word, 0)));
  const toggle = tail.findIndex(
    (word) =>
      word.height >= capital && word.width >= capital && isToggle(ink, word) && piecesOf(ink, word, 0).length === 1,
  );
  if (toggle >= 0) {
    const groups = [words.slice(0, toggle + 1), tail.slice(toggle, toggle + 1), tail.slice(toggle + 1)];
    return groups.flatMap((group) => withoutIcons(ink, group));
  }
  const head = words.slice(0, -1);
  if (isIcon(ink, last, head.reduce(union)) === 'yes') return [...withoutIcons(ink, head), { bounds: last }];
  const leading = isIcon(ink, first, tail.reduce(union));
  if (leading === 'yes') return [{ bounds: first }, ...withoutIcons(ink, tail)];
  return leading === 'maybe'
    ? [{ bounds: first, leads: true }, { bounds: tail.reduce(union) }]
    : [{ bounds: words.reduce(union) }];
}
