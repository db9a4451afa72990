import {
  ax,
  button,
  checkbox,
  field,
  group,
  item,
  menuBar,
  outline,
  popUp,
  ref,
  type SimulatedApp,
  type Spec,
  text,
  window,
} from '../simulator/spec.ts';

const PANES = ['Wi‑Fi', 'Bluetooth', 'Sound', 'General', 'Appearance', 'Desktop & Dock', 'Displays'];

/** SwiftUI: switches have no title of their own, only a text beside them, and a sidebar row has no action. */
export class SystemSettings implements SimulatedApp {
  readonly name = 'System Settings';
  readonly appId = 'com.apple.systempreferences';
  pane: string;
  values = {
    wifi: true,
    bluetooth: true,
    appearance: 'Light',
    volume: 0.5,
    mute: false,
    hideDock: false,
    recents: true,
    effect: 'Genie Effect',
  };
  #search = '';

  constructor(pane = 'General') {
    this.pane = pane;
  }

  #controls(): Spec[] {
    const { values } = this;
    const change = (key: string) => (value: unknown) => Object.assign(values, { [key]: value });
    const label = (title: string, row: number) => text(title, [12, 12 + row * 40, 280, 18], title);
    const toggle = (title: string, key: string, row: number) => [
      label(title, row),
      checkbox(
        { AXSubrole: 'AXSwitch', AXTitleUIElement: ref(title) },
        [410, 10 + row * 40, 36, 22],
        values[key],
        change(key),
      ),
    ];
    const setVolume = (volume: number) => change('volume')(Math.min(1, Math.max(0, volume)));
    const slider = {
      AXDescription: 'Output volume',
      AXEnabled: true,
      AXValue: values.volume,
      AXMinValue: 0,
      AXMaxValue: 1,
      AXValueDescription: `${Math.round(values.volume * 100)}%`,
    };
    const steps = {
      AXIncrement: () => setVolume(values.volume + 0.1),
      AXDecrement: () => setVolume(values.volume - 0.1),
    };
    const looks = ['Light', 'Dark', 'Auto'].map((look, index) =>
      button({ AXDescription: look, AXSelected: values.appearance === look }, [210 + index * 80, 10, 72, 64], () =>
        change('appearance')(look),
      ),
    );
    const panes = {
      'Wi‑Fi': toggle('Wi‑Fi', 'wifi', 0),
      Bluetooth: toggle('Bluetooth', 'bluetooth', 0),
      Sound: [
        label('Output volume', 0),
        ax('AXSlider', slider, { box: [240, 10, 200, 22], actions: steps, set: { AXValue: setVolume } }),
        checkbox({ AXTitle: 'Mute' }, [380, 50, 60, 20], values.mute, change('mute')),
      ],
      General: ['About', 'Software Update', 'Storage'].map((title, row) =>
        button({ AXDescription: title }, [0, row * 40, 460, 40]),
      ),
      Appearance: [label('Appearance', 0), ...looks],
      'Desktop & Dock': [
        label('Minimize windows using', 0),
        popUp(
          { AXTitleUIElement: ref('Minimize windows using') },
          [310, 10, 136, 22],
          ['Genie Effect', 'Scale Effect'],
          values.effect,
          change('effect'),
        ),
        ...toggle('Automatically hide and show the Dock', 'hideDock', 1),
        ...toggle('Show suggested and recent apps in Dock', 'recents', 2),
      ],
    };
    return panes[this.pane] ?? [];
  }

  render(): Spec[] {
    const show = (pane: string) => () => Object.assign(this, { pane });
    const rows = PANES.filter((pane) => pane.toLowerCase().includes(this.#search.toLowerCase())).map((pane) => ({
      key: pane,
      selected: pane === this.pane,
      select: show(pane),
      cells: [group(undefined, [text(pane, [34, 3, 160, 18])], 'AXCell')],
    }));
    const search = field(
      { AXValue: this.#search, AXSubrole: 'AXSearchField', AXPlaceholderValue: 'Search' },
      [10, 44, 195, 28],
      (value) => {
        this.#search = value;
      },
    );
    const pane = {
      ...group([0, 52, 500, 548], [group([20, 10, 460, 140], this.#controls())], 'AXScrollArea'),
      key: this.pane,
    };
    const halves = [
      group([0, 0, 215, 600], [search, outline('Sidebar', [0, 84, 215, 516], rows)]),
      group([215, 0, 500, 600], [pane]),
    ];
    const content = ax(
      'AXGroup',
      { AXSubrole: 'AXHostingView' },
      { children: [group(undefined, halves, 'AXSplitGroup')] },
    );
    const bar = menuBar('System Settings', { View: PANES.toSorted().map((title) => item(title, '', show(title))) });
    return [window(this.pane, [360, 100, 715, 600], [content]), bar];
  }
}
