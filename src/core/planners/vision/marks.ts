/** What neither the tree nor OCR could put a name to. */
import type { Rect } from '../../../../native/protocol.ts';
import { inView, isSecret } from '../../act/items.ts';
import { intersection, shareWithin } from '../../geometry.ts';
import type { Picture } from '../../perceive/perceiver.ts';
import { extent, grown, hashOf } from '../../perceive/pixels/bitmap.ts';
import type { Shape } from '../../perceive/pixels/pixel-reader.ts';
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';

/** An unlabelled control of the tree, with its item, or a patch of ink that is no item at all. */
export interface Mark extends Shape {
  item?: Item;
}

/** Names by the hash of an icon's pixels. An empty name means that it is decoration. */
export interface IconNames {
  get(hash: string): string | undefined;
  remember(names: Map<string, string>): Promise<void>;
}

const ICON_ROLES: Role[] = ['button', 'link', 'tab', 'menuitem', 'checkbox', 'radio', 'switch', 'image'];
const SURFACES: Role[] = ['canvas', 'image', 'scrollarea'];
/** In points. Anything larger is a picture or a panel. */
const LARGEST_ICON = 160;

export function isBareIcon(item: Item): boolean {
  const { role, label, bounds, states } = item;
  const sized = Math.min(bounds.width, bounds.height) >= 8 && Math.max(bounds.width, bounds.height) <= LARGEST_ICON;
  return label === '' && ICON_ROLES.includes(role) && sized && inView(item) && !states.includes('covered');
}

export function toPixels({ bounds, width }: Picture, rect: Rect): Rect {
  const scale = width / bounds.width;
  const [x, y] = [Math.round((rect.x - bounds.x) * scale), Math.round((rect.y - bounds.y) * scale)];
  return { x, y, width: Math.round(rect.width * scale), height: Math.round(rect.height * scale) };
}

/** Of a control's middle, so that a focus ring does not make it another icon. */
function iconHash(picture: Picture, bounds: Rect): string | null {
  const middle = grown(bounds, -Math.min(4, bounds.width / 6), -Math.min(4, bounds.height / 6));
  const rect = intersection(toPixels(picture, middle), extent(picture));
  const { buffer, byteOffset } = picture.pixels;
  const data = new Uint32Array(buffer, byteOffset, picture.width * picture.height);
  return rect && hashOf({ width: picture.width, data }, rect);
}

export function marksOf({ items }: Snapshot, shapes: Shape[], picture: Picture | null): Mark[] {
  const icons = items.filter(isBareIcon).flatMap((item) => {
    const hash = picture && iconHash(picture, item.bounds);
    return hash ? [{ bounds: item.bounds, hash, item }] : [];
  });
  const solid = items.filter((item) => inView(item) && (isBareIcon(item) || !SURFACES.includes(item.role)));
  const loose = shapes.filter(
    ({ bounds }) =>
      !solid.some((item) =>
        isSecret(item) ? intersection(bounds, item.bounds) : shareWithin(bounds, item.bounds) > 0.5,
      ),
  );
  return [...icons, ...loose];
}
