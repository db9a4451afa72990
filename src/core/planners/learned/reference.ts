import { find } from '../../execute/match/find.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import type { Reference, ReferenceKeys } from '../../plan/schema.ts';

/** No time is compared in finding a control. */
const time = { now: 0, locale: 'en', timeZone: 'UTC' };

/** The fewest words that the executor takes for this control and no other. */
export function referenceTo(target: Referent, scene: Scene): Reference {
  const own = scene.targets.find(({ item, option }) => item === target.item && option === null) ?? target;
  const { item, label, hints, context, kind } = own;
  const name = label || hints[0];
  const use = kind === 'field' || kind === 'toggle' ? 'set' : 'press';
  const placeAmong = (keys: { name?: string; role?: ReferenceKeys['role']; in?: string }) => {
    const found = find({ ...keys, in: keys.in === undefined ? undefined : [keys.in] }, use, { scene, time });
    return { count: found.length, at: found.findIndex(({ referent }) => referent.item === item) };
  };
  if (name && placeAmong({ name }).count === 1 && placeAmong({ name }).at === 0) return name;
  const typed = { ...(name && { name }), role: item.role };
  const tries = [typed, ...context.map((words) => ({ ...typed, in: words }))];
  const sole = tries.find((keys) => placeAmong(keys).count === 1 && placeAmong(keys).at === 0);
  const among = find({ ...typed, pick: 'all' }, use, { scene, time }).findIndex(
    ({ referent }) => referent.item === item,
  );
  return sole ?? (among < 0 ? typed : { ...typed, pick: among + 1 });
}
