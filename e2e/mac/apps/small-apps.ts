/** Apps that are each here for one shape of tree. */
import {
  ax,
  type Box,
  button,
  group,
  item,
  menuBar,
  type SimulatedApp,
  type Spec,
  text,
  window,
} from '../simulator/spec.ts';
import { onTheWeb } from './web.ts';

export function calculator(): SimulatedApp {
  let shown = '0';
  const key = (digit: string, index: number) =>
    button({ AXDescription: digit }, [10 + (index % 3) * 50, 100 + Math.floor(index / 3) * 50, 46, 46], () => {
      shown = `${Number(shown + digit)}`;
    });
  return {
    name: 'Calculator',
    appId: 'com.apple.calculator',
    render: () => [
      window(
        'Calculator',
        [1000, 200, 230, 320],
        [group(undefined, [text(shown, [10, 40, 200, 50]), ...[...'7894561230'].map(key)])],
      ),
      menuBar('Calculator', { View: [item('Basic', '1'), item('Scientific', '2')] }),
    ],
  };
}

/**
 * Another app's controls in a Chromium shell: no page in the tree until some time after `switchName` is set, names in
 * `AXDescription`, wrappers with no size, and frames that are clipped to the page.
 */
export function inChromium(app: SimulatedApp, switchName = 'AXManualAccessibility') {
  const convert = ({ attributes: { AXTitle, ...attributes } = {}, ...spec }: Spec): Spec => ({
    ...spec,
    role: spec.role === 'AXScrollArea' ? 'AXGroup' : spec.role,
    attributes: { AXTitle: '', AXDescription: AXTitle, AXExpanded: false, ...attributes },
    set: undefined,
    children: spec.children?.map(convert),
  });
  const shell = {
    name: app.name,
    appId: `com.electron.${app.name}`,
    switchedOn: false,
    built: false,
    set: {
      [switchName](on: boolean) {
        shell.switchedOn = on;
      },
    },
    render: () =>
      app.render().map((top) => {
        if (top.role !== 'AXWindow') return top;
        const [content, ...titleBar] = top.children;
        const wrapper = group(
          [0, 0, 0, 0],
          [{ ...convert(content), box: content.box ?? [0, 0, top.box[2], top.box[3]] }],
        );
        const page = onTheWeb(ax('AXWebArea', { AXURL: 'app://main/' }, { clips: true, children: [wrapper] }));
        return { ...top, children: [group(undefined, shell.built ? [page] : []), ...titleBar] };
      }),
  };
  return shell;
}

export const CONTACTS = 100_000;

export function contacts(): SimulatedApp {
  const row = (index: number) =>
    ax(
      'AXRow',
      { AXIndex: 500 + index, AXSelected: false },
      { box: [0, index * 20, 400, 20], children: [group(undefined, [text(`Person ${500 + index}`)], 'AXCell')] },
    );
  const table = ax(
    'AXTable',
    {},
    { rowCount: CONTACTS, children: Array.from({ length: 20 }, (_, index) => row(index)) },
  );
  return {
    name: 'Contacts',
    appId: 'com.apple.AddressBook',
    render: () => [window('All Contacts', [50, 50, 400, 430], [group([0, 30, 400, 400], [table], 'AXScrollArea')])],
  };
}

/** A table of one column, of which the first twenty rows are in view. */
export function longList(title: string, names: string[]): SimulatedApp {
  const rows = names.map((name, index) =>
    ax(
      'AXRow',
      { AXIndex: index, AXSelected: false },
      { box: [0, index * 20, 400, 20], children: [group(undefined, [text(name)], 'AXCell')] },
    ),
  );
  const table = group([0, 0, 400, rows.length * 20], rows, 'AXTable');
  return {
    name: 'Stock',
    appId: 'org.example.stock',
    render: () => [
      window(title, [50, 50, 400, 430], [group([0, 30, 400, 400], [table], 'AXScrollArea')]),
      menuBar('Stock', { File: [item('Export', '', [item('As Text')])] }),
    ],
  };
}

export function dock(icons: Record<string, () => void>): SimulatedApp {
  const children = Object.entries(icons).map(([title, AXPress], index) =>
    ax(
      'AXDockItem',
      { AXTitle: title, AXSubrole: 'AXApplicationDockItem' },
      { box: [index * 60, 0, 60, 60], actions: { AXPress } },
    ),
  );
  return {
    name: 'Dock',
    appId: 'com.apple.dock',
    regular: false,
    render: () => [group([420, 836, 600, 60], children, 'AXList')],
  };
}

export function controlCentre(): SimulatedApp {
  const extra = (title: string, box: Box) =>
    ax('AXMenuBarItem', { AXDescription: title, AXSubrole: 'AXMenuExtra' }, { box, actions: { AXPress() {} } });
  const extras = group(
    [1300, 0, 80, 24],
    [extra('Wi‑Fi', [0, 0, 40, 24]), extra('Control Center', [40, 0, 40, 24])],
    'AXMenuBar',
  );
  return {
    name: 'Control Center',
    appId: 'com.apple.controlcenter',
    regular: false,
    render: () => [{ ...extras, key: 'extras' }],
  };
}

/** An app that is only an icon in the menu bar. */
export function timer(start: () => void): SimulatedApp {
  const icon = ax(
    'AXMenuBarItem',
    { AXDescription: 'Timer', AXSubrole: 'AXMenuExtra' },
    { menu: [item('Start', '', start)] },
  );
  return {
    name: 'Timer',
    appId: 'org.example.timer',
    regular: false,
    render: () => [{ ...group([1160, 0, 40, 24], [icon], 'AXMenuBar'), key: 'extras' }],
  };
}

export function terminal(): SimulatedApp {
  const screen = ax('AXTextArea', { AXDescription: 'shell', AXValue: '~ % ' }, { autofocus: 'end' });
  return {
    name: 'Terminal',
    appId: 'com.apple.Terminal',
    render: () => [window('zsh', [50, 50, 570, 370], [group([0, 28, 570, 342], [screen], 'AXScrollArea')])],
  };
}
