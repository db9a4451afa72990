import type { Spec } from '../simulator/spec.ts';

/** Web engines give every element these attributes and actions, whether or not they mean anything for it. */
export function onTheWeb(spec: Spec): Spec {
  return {
    ...spec,
    attributes: { AXDOMIdentifier: '', AXDOMClassList: [], AXSelected: false, AXEnabled: true, ...spec.attributes },
    actions: { ...spec.actions, AXShowMenu() {}, AXScrollToVisible() {} },
    children: spec.children?.map(onTheWeb),
  };
}
