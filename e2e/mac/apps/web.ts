import { ax, type SimulatedApp, type Spec, window } from '../simulator/spec.ts';

/** Web engines give every element these attributes and actions, whether or not they mean anything for it. */
export function onTheWeb(spec: Spec): Spec {
  return {
    ...spec,
    web: true,
    attributes: { AXDOMIdentifier: '', AXDOMClassList: [], AXSelected: false, AXEnabled: true, ...spec.attributes },
    actions: { AXShowMenu() {}, AXScrollToVisible() {}, ...spec.actions },
    children: spec.children?.map(onTheWeb),
  };
}

/** A Chromium window with one page, which is 800 by 600 points. */
export function chromium(title: string, content: () => Spec[], url = 'https://bakery.example/'): SimulatedApp {
  const page = () =>
    onTheWeb(ax('AXWebArea', { AXURL: url }, { box: [0, 80, 800, 600], clips: true, children: content() }));
  return {
    name: 'Chromium',
    appId: 'org.example.browser',
    render: () => [window(title, [100, 60, 800, 680], [page()])],
  };
}
