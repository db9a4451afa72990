/** Finding a command by its name or its path, wherever the program keeps it. */

import { inView, is } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { termsOf } from '../../words/terms.ts';
import { type Attempt, missed, type Need } from '../attempt.ts';
import { type Located, locate, weighed } from '../locate.ts';
import type { Description } from '../match/description.ts';
import { find, type Match } from '../match/find.ts';
import { isMenuCalled } from '../match/names.ts';
import type { Referent, Scene } from '../match/scene.ts';
import { reach } from '../reach.ts';
import { openerOf } from '../remembered.ts';

export const pathOf = (value: string) => value.split(/\s+[>›→]\s+|\s*›\s*/).map((part) => part.trim());

/** Delete and Move to Trash are not two words for one thing. */
const isHarmlessGuess = ({ features, referent }: Match) =>
  !features.synonym || !termsOf(referent.label).some(({ senses }) => senses.includes('delete'));

const showsMenu = ({ snapshot }: Scene) => snapshot.items.some((item) => item.role === 'menuitem' && inView(item));

/** `owner` is the thing whose context menu holds the command. */
export function locateCommand(value: string, owner: Description | undefined, attempt: Attempt): Located | Need {
  const { scene, made } = attempt;
  const path = pathOf(value);
  const [wanted, menus] = [{ name: path.at(-1) ?? value }, path.slice(0, -1)];
  const tries = made.filter(({ move }) => move.verb === 'context-menu');
  const opening = tries.findLast(({ effect }) => effect.effect !== 'refused');
  // A page that draws a row anew as it is selected loses the menu that the same click opened.
  const isLost =
    scene.snapshot.url !== null &&
    opening !== undefined &&
    opening === made.at(-1) &&
    tries.length === 1 &&
    !showsMenu(scene);
  if (owner && (!opening || isLost)) {
    const [, again] = tries;
    if (again) return missed('not-found', again.effect.reason ?? 'Its menu could not be opened.');
    const found = locate(owner, 'select', attempt);
    if (found.kind !== 'located') return found;
    if (found.doubt) return { kind: 'miss', miss: found.doubt };
    // A page keeps a row's commands in the row, and a right click would bring up the browser's menu.
    const current = found.matches[0].referent;
    const inRow = find(wanted, 'press', { ...attempt, current }).filter(
      ({ referent }) => referent.row !== null && referent.row === current.row,
    );
    return (
      weighed(inRow, wanted, attempt) ?? {
        kind: 'reach',
        move: moveOf('context-menu', current.item),
        why: `Opening the menu of '${current.label}'.`,
      }
    );
  }
  if (scene.snapshot.reach !== 'all') return { kind: 'look' };
  // Some toolkits do not say which menu an open one hangs from, but the moves that opened it do.
  const opened = made.flatMap(({ move }) => move.item?.label ?? []);
  const stillOpen = made
    .slice(made.findLastIndex(({ move }) => move.value === 'Escape') + 1)
    .flatMap(({ move }) => move.item?.label ?? []);
  const before = new Set((opening ?? made[0])?.before.items.filter(inView).map(({ id }) => id));
  // A menu button that stands in for a hidden menu bar sorts the commands in its own way.
  const barIsHidden = scene.snapshot.items.some(
    (one) => one.role === 'menu' && !one.groups && !inView(one) && isMenuCalled(menus[0] ?? '', one.label),
  );
  const isCommand = ({ item, kind }: Referent) => {
    if (item.remembered && !openerOf(item, attempt)) return false;
    const fresh = inView(item) && before.size > 0 && !before.has(item.id);
    const above = [...(item.groups ?? []), ...(fresh ? stillOpen : [])];
    const offers = kind === 'button' || kind === 'toggle' || item.role === 'radio' || item.source === 'ocr';
    return (
      offers &&
      (!owner || fresh) &&
      menus.slice(fresh && barIsHidden ? 1 : 0).every((menu) => above.some((one) => isMenuCalled(menu, one)))
    );
  };
  const commands = scene.targets.filter(isCommand);
  const among = (targets: Referent[]) => find(wanted, 'press', { ...attempt, scene: { ...scene, targets } });
  const isExact = (matches: ReturnType<typeof find>) => matches.some(({ features }) => !features.near);
  const entries = commands.filter(({ item }) => item.role !== 'menu');
  const inMenus = entries.filter(({ item }) => item.role === 'menuitem' && !(scene.web && item.chrome));
  // A path leads to the entry of its last menu, before a namesake further down.
  const isDirect = ({ item }: Referent) => isMenuCalled(menus.at(-1) ?? '', item.groups?.at(-1) ?? '');
  const direct = menus.length > 0 ? inMenus.filter(isDirect) : [];
  const exact = [direct.filter(({ item }) => item.groups?.length === menus.length), direct, inMenus, entries]
    .map(among)
    .find(isExact);
  const search = exact ? null : reach({ wanted, menus }, `the command ${path.join(' › ')}`, attempt);
  // A near name serves once every menu that could hold the very name has been seen.
  const opens = search?.kind === 'reach' && search.move.item !== null;
  const located = weighed(exact ?? (opens ? [] : among(commands).filter(isHarmlessGuess)), wanted, attempt);
  if (!located) return search ?? { kind: 'look' };
  // A closed menu's entries keep the state that they had when it was last open.
  const { item } = located.matches[0].referent;
  const top = scene.targets.find(
    (other) =>
      other.item.role === 'menu' &&
      inView(other.item) &&
      !is(other.item, 'expanded') &&
      item.groups?.includes(other.label),
  );
  const isStale = is(item, 'disabled') && is(item, 'in-closed-menu') && top && !opened.includes(top.label);
  return isStale
    ? { kind: 'reach', move: moveOf('press', top.item), why: `Seeing whether ${item.label} is enabled.` }
    : located;
}
