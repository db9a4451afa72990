import {
  ax,
  type Box,
  button,
  checkbox,
  field,
  group,
  item,
  menuBar,
  popUp,
  ref,
  type SimulatedApp,
  type Spec,
  text,
  window,
} from '../simulator/spec.ts';
import { onTheWeb } from './web.ts';

const SITE = 'https://bakery.example';
const TITLES = {
  '': 'Start Page',
  [`${SITE}/`]: 'Corner Bakery',
  [`${SITE}/hours`]: 'Opening hours',
  [`${SITE}/order`]: 'Order a loaf',
  [`${SITE}/account`]: 'Sign in',
};

/** Tabs over a small made-up site. Nothing is fetched. */
export class Safari implements SimulatedApp {
  readonly name = 'Safari';
  readonly appId = 'com.apple.Safari';
  /** Each tab's history; the last tab is in front. */
  tabs: string[][];
  form = { name: '', email: '', loaf: 'White', sliced: false, password: '' };
  #typed: string | null = null;
  #addressFocus = false;

  constructor(...paths: string[]) {
    this.tabs = [['/', ...paths].map((path) => SITE + path)];
  }

  get url(): string {
    return this.tabs.at(-1).at(-1);
  }

  #visit(url: string): void {
    this.tabs.at(-1).push(url);
    this.#typed = null;
    this.#addressFocus = false;
  }

  #page(): Spec[] {
    const { form } = this;
    const heading = (title: string) =>
      ax('AXHeading', { AXTitle: title, AXValue: 1 }, { box: [40, 20, 600, 40], children: [text(title)] });
    const link = (title: string, path: string, x: number) =>
      ax(
        'AXLink',
        { AXTitle: title, AXURL: SITE + path },
        { box: [x, 0, 120, 20], children: [text(title)], actions: { AXPress: () => this.#visit(SITE + path) } },
      );
    const label = (title: string, y: number) => ({ ...group([40, y, 100, 20], [text(title)]), name: title });
    const input = (title: string, key: string, y: number, attributes = {}) => [
      label(title, y),
      field(
        { AXTitle: title, AXTitleUIElement: ref(title), AXValue: form[key], ...attributes },
        [150, y, 260, 24],
        (value) => Object.assign(form, { [key]: value }),
      ),
    ];
    const box = (y: number): Box => [150, y, 160, 24];
    const pages = {
      [`${SITE}/`]: [
        ax(
          'AXGroup',
          { AXSubrole: 'AXLandmarkNavigation' },
          {
            box: [40, 80, 600, 20],
            children: [
              link('Opening hours', '/hours', 0),
              link('Order a loaf', '/order', 140),
              link('Account', '/account', 280),
            ],
          },
        ),
        group([40, 120, 600, 20], [text('Bread baked every morning.')]),
      ],
      [`${SITE}/hours`]: [group([40, 80, 600, 20], [text('Monday to Saturday, from seven to three.')])],
      [`${SITE}/order`]: [
        ...input('Name', 'name', 80),
        ...input('Email', 'email', 120),
        label('Loaf', 160),
        popUp({ AXTitle: 'Loaf' }, box(160), ['White', 'Rye', 'Sourdough'], form.loaf, (loaf) =>
          Object.assign(form, { loaf }),
        ),
        checkbox({ AXTitle: 'Sliced' }, box(200), form.sliced, (sliced) => Object.assign(form, { sliced })),
        button('Place order', box(250)),
      ],
      [`${SITE}/account`]: [
        ...input('Email', 'email', 80),
        ...input('Password', 'password', 120, { AXSubrole: 'AXSecureTextField' }),
        button('Sign in', box(170)),
      ],
    };
    return [heading(TITLES[this.url] ?? this.url), ...(pages[this.url] ?? [])];
  }

  render(): Spec[] {
    const history = this.tabs.at(-1);
    const title = TITLES[this.url] ?? new URL(this.url).host;
    const canGoBack = { AXEnabled: history.length > 1 };
    const back = () => history.pop();
    const openLocation = () => {
      this.#addressFocus = true;
    };
    const newTab = () => {
      this.tabs.push(['']);
      openLocation();
    };
    const type = (value: string) => {
      this.#typed = value;
    };
    const go = () => {
      const address = (this.#typed ?? this.url).replace(/^(https?:\/\/)?/, 'https://');
      if (URL.canParse(address)) this.#visit(new URL(address).href);
    };
    const address = field(
      {
        AXValue: this.#typed ?? this.url,
        AXDescription: 'smart search field',
        AXPlaceholderValue: 'Search or enter website name',
        AXIdentifier: 'WEB_BROWSER_ADDRESS_AND_SEARCH_FIELD',
      },
      [300, 24, 500, 24],
      type,
      { keys: { Enter: go }, autofocus: this.#addressFocus ? 'select' : undefined },
    );
    const toolbar = [
      button({ AXDescription: 'Show sidebar' }, [90, 12, 30, 28]),
      group(
        [140, 12, 60, 28],
        [
          button({ AXDescription: 'Go back', ...canGoBack }, [0, 0, 30, 28], back),
          button({ AXDescription: 'Go forward', AXEnabled: false }, [30, 0, 30, 28]),
        ],
      ),
      address,
      button({ AXDescription: 'Share' }, [980, 12, 30, 28]),
      button({ AXDescription: 'New tab' }, [1020, 12, 30, 28], newTab),
      button({ AXDescription: 'Show tab overview' }, [1060, 12, 30, 28]),
    ];
    const tabs = this.tabs.map((tab, index) =>
      ax(
        'AXRadioButton',
        { AXSubrole: 'AXTabButton', AXTitle: TITLES[tab.at(-1)] ?? tab.at(-1), AXValue: Number(tab === history) },
        { box: [index * 200, 0, 200, 28], actions: { AXPress() {} } },
      ),
    );
    const page = onTheWeb(
      ax('AXWebArea', { AXDescription: title, AXURL: this.url }, { key: this.url, children: this.#page() }),
    );
    const content = group(undefined, [group(undefined, [group(undefined, [page], 'AXScrollArea')])], 'AXTabGroup');
    const parts = [
      group([0, 80, 1100, 640], [content], 'AXSplitGroup'),
      group([0, 0, 1100, 52], toolbar, 'AXToolbar'),
      ...(tabs.length > 1 ? [group([0, 52, 1100, 28], tabs)] : []),
    ];
    const bar = menuBar('Safari', {
      File: [
        item('New Window', 'N'),
        item('New Tab', 'T', newTab),
        item('Open Location…', 'L', openLocation),
        item('Close Tab', 'W', () => this.tabs.length > 1 && this.tabs.pop()),
      ],
      Edit: [item('Copy', 'C'), item('Paste', 'V'), item('Select All', 'A')],
      View: [item('Reload Page', 'R'), item('Zoom In'), item('Zoom Out')],
      History: [
        item('Back', '[', back, canGoBack),
        item('Forward', ']', undefined, { AXEnabled: false }),
        item('Clear History…'),
      ],
      Bookmarks: [item('Add Bookmark…', 'D')],
    });
    return [window(title, [100, 60, 1100, 720], parts), bar];
  }
}
