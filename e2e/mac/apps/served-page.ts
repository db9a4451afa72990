/** Safari with a page from a real server, in a tab beside one of the user's. It lays out only a few elements. */
import { XMLParser } from 'fast-xml-parser';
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

type Tag = { [name: string]: Tag[] } & { ':@'?: Record<string, string>; '#text'?: string };

const LINE = 24;
const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
});
const nameOf = (tag: Tag) => Object.keys(tag).find((key) => key !== ':@');
const inside = (tag: Tag) => tag[nameOf(tag)];
const textOf = (tag: Tag): string => tag['#text'] ?? inside(tag).map(textOf).join('');

export class SafariOn implements SimulatedApp {
  readonly name = 'Safari';
  readonly appId = 'com.apple.Safari';
  /** The titles of its tabs, the one in front last. */
  readonly tabs: string[];
  /** Called when a page has arrived. */
  loaded = () => {};
  #url = '';
  #body: Tag[] = [];
  #form: Record<string, string> = {};
  #scrolled = 0;

  constructor(usersTab: string) {
    this.tabs = [usersTab];
  }

  async visit(url: string): Promise<void> {
    const tags: Tag[] = parser.parse(await (await fetch(url)).text());
    this.tabs[1] = textOf(tags.find((tag) => 'title' in tag));
    [this.#url, this.#body, this.#form, this.#scrolled] = [url, tags.find((tag) => 'body' in tag).body, {}, 0];
    this.loaded();
  }

  #inline(tag: Tag): Spec {
    const { name, type, href, 'aria-label': AXDescription } = tag[':@'] ?? {};
    const [form, box]: [Record<string, string>, Box] = [this.#form, [0, 0, 260, 20]];
    const enter = (value: string) => void Object.assign(form, { [name]: value });
    const go = (to: string) => void this.visit(new URL(to, this.#url).href);
    switch (nameOf(tag)) {
      case 'input':
        form[name] ??= '';
        return type === 'checkbox'
          ? checkbox({ AXDescription }, box, form[name] === 'on', (on) => enter(on ? 'on' : ''))
          : field({ AXDescription, AXValue: form[name] }, box, enter);
      case 'select':
        form[name] ??= textOf(tag.select[0]);
        return popUp({ AXDescription }, box, tag.select.map(textOf), form[name], enter);
      case 'button':
        return button(textOf(tag), box, () => go(`?${new URLSearchParams(form)}`));
      case 'a':
        return ax(
          'AXLink',
          { AXTitle: textOf(tag) },
          { box, children: [text(textOf(tag))], actions: { AXPress: () => go(href) } },
        );
      default:
        return text(textOf(tag), box);
    }
  }

  #table(rows: Tag[]): Spec {
    const cell = (tag: Tag, at: number) => ({
      ...group([at * 100, 0, 100, LINE], [text(textOf(tag))], 'AXCell'),
      name: 'th' in tag ? `head ${at}` : undefined,
    });
    const children = rows.map(({ tr }, at) => group([0, at * LINE, 400, LINE], tr.map(cell), 'AXRow'));
    const AXColumnHeaderUIElements = rows[0].tr.map((_, at) => ref(`head ${at}`));
    return ax('AXTable', { AXColumnHeaderUIElements }, { box: [20, 0, 400, rows.length * LINE], children });
  }

  #page(): Spec {
    const blocks = this.#body.flatMap((tag) => tag.form ?? [tag]);
    const children = blocks.map((tag, at) => {
      if (tag.table) return this.#table(tag.table.filter((one) => one.tr));
      const reveal = () => {
        this.#scrolled = Math.max(0, at * LINE - 300);
      };
      const content = inside(tag).map((one) => this.#inline(one));
      const revealed = content.map((spec) => ({ ...spec, actions: { ...spec.actions, AXScrollToVisible: reveal } }));
      return group([20, at * LINE - this.#scrolled, 600, LINE], revealed);
    });
    return onTheWeb(ax('AXWebArea', { AXURL: this.#url }, { key: this.#url, children }));
  }

  render(): Spec[] {
    const tabs = this.tabs.map((AXTitle, at) =>
      ax(
        'AXRadioButton',
        { AXSubrole: 'AXTabButton', AXTitle, AXValue: Number(at === this.tabs.length - 1) },
        { box: [at * 200, 0, 200, 28], actions: { AXPress() {} } },
      ),
    );
    const parts = [
      group([0, 80, 1100, 640], this.tabs.length > 1 ? [this.#page()] : [], 'AXScrollArea'),
      group([0, 52, 1100, 28], tabs),
    ];
    return [
      window(this.tabs.at(-1), [100, 60, 1100, 720], parts, () => this.tabs.splice(0)),
      menuBar('Safari', { File: [item('Close Tab', 'W', () => void this.tabs.pop())] }),
    ];
  }
}
