/** Plain text that heads a section, a list or a field. The tree does not tie it to what follows. */

import { is, isProse, leadsAway } from '../../act/items.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { controlName } from './names.ts';
import type { Referent, Scene } from './scene.ts';

/** In items. */
const LONGEST_SECTION = 16;
/** Longer text is a note inside a section. */
const MOST_WORDS = 4;

const isCaption = ({ item: { role, label } }: Referent) =>
  role === 'heading' ||
  (role === 'text' && label.split(' ').length <= MOST_WORDS) ||
  (role === 'cell' && label.endsWith(':'));

/** What follows the caption that is these words, up to the next one. */
export function under(words: string, { targets }: Scene): Referent[] {
  const folds = ({ item, row }: Referent) => item.role === 'link' && row === null && !leadsAway(item);
  const at = targets.findIndex(
    (one) => (isCaption(one) || folds(one)) && controlName(one.label) === controlName(words),
  );
  const caption = targets[at];
  if (!caption) return [];
  const rest = targets
    .slice(at + 1)
    .filter(({ order, item }) => order <= caption.order + LONGEST_SECTION && !is(item, 'in-closed-menu'));
  const ends = (one: Referent) => isCaption(one) || one.item.groups?.[0] !== caption.item.groups?.[0];
  return rest.slice(0, rest.some(ends) ? rest.findIndex(ends) : undefined);
}

/** What follows the name in a label such as `Total: $42`, or in the one such line of a document. */
export function afterCaption(name: string, label: string, item: Item): string | undefined {
  const rests = [label, ...(isProse(item) || item.role === 'terminal' ? (item.value ?? '').split('\n') : [])].flatMap(
    (line) => {
      const [, caption = '', rest] = /^([^:]{1,60}):\s+(.+)$/s.exec(line) ?? [];
      return rest && controlName(caption) === controlName(name) ? rest : [];
    },
  );
  return rests.length === 1 ? rests[0] : undefined;
}
