/** Apps as `open` starts them, on real files and folders, so that a job can be judged from outside. */
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  ax,
  button,
  group,
  item,
  menuBar,
  type SimulatedApp,
  type Spec,
  sheet,
  text,
  window,
} from '../simulator/spec.ts';
import { Finder } from './finder.ts';

/** A rich document has one style throughout. */
export function textEditOn(path: string, { saves = true } = {}): SimulatedApp {
  const [stored, rich] = [readFileSync(path, 'utf8'), path.endsWith('.rtf')];
  const state = { open: true, setUp: false, bold: false, centred: false, text: stored.replace(/^\ufeff/, '') };
  if (rich) state.text = /([^ \\]+(?: [^\\]+)?)\}$/.exec(stored.replace(/\\\w+ ?/g, '\\'))[1];
  const set = (change: Partial<typeof state>) => () => void Object.assign(state, change);
  const edit = (value: string) => set({ text: value })();
  const save = () => {
    const marks = `${state.centred ? '\\qc' : ''}\\f0${state.bold ? '\\b' : ''}`;
    if (saves) writeFileSync(path, rich ? `{\\rtf1{\\colortbl;\\blue255;}\\pard${marks} ${state.text}}` : state.text);
  };
  const document = () => {
    const style = {
      AXFontName: state.bold ? 'Helvetica-Bold' : 'Helvetica',
      AXATextAlignmentValue: Number(state.centred),
    };
    const styles = [{ from: 0, to: state.text.length, style }];
    const area = ax('AXTextArea', { AXValue: state.text }, { edit, set: { AXValue: edit }, autofocus: 'end', styles });
    const setUp = sheet(
      'page setup',
      [110, 28, 420, 190],
      [
        text('Paper Size:', [30, 22, 90, 18]),
        button('Cancel', [230, 146, 80, 28], set({ setUp: false }), 'cancel'),
        button('OK', [320, 146, 80, 28], set({ setUp: false }), 'default'),
      ],
    );
    const content = [group([0, 28, 640, 452], [area], 'AXScrollArea'), ...(state.setUp ? [setUp] : [])];
    return window(basename(path), [200, 120, 640, 480], content);
  };
  const menus = () => ({
    File: [
      item('Close', 'W', set({ open: false })),
      item('Save', 'S', save),
      item('Page Setup…', 'Shift+P', set({ setUp: true })),
    ],
    Format: [
      item('Font', '', [item('Bold', 'B', set({ bold: true }), { AXEnabled: rich })]),
      item('Text', '', [item('Align Left', '{'), item('Center', '|', set({ centred: true }))]),
    ],
  });
  return {
    name: 'TextEdit',
    appId: 'com.apple.TextEdit',
    render: () => [...(state.open ? [document()] : []), menuBar('TextEdit', menus())],
  };
}

/** What changes in its listing is done to the folder. */
export class FinderOn extends Finder {
  readonly #path: string;

  constructor(path: string) {
    super();
    this.#path = path;
    this.folder = basename(path);
    this.folders[this.folder] = readdirSync(path);
    for (const entry of readdirSync(path, { withFileTypes: true }))
      if (entry.isDirectory()) this.folders[entry.name] = [];
  }

  override render(): Spec[] {
    const [listed, stored] = [this.folders[basename(this.#path)], readdirSync(this.#path)];
    const [added, gone] = [
      listed.find((name) => !stored.includes(name)),
      stored.find((name) => !listed.includes(name)),
    ];
    const at = (name: string) => join(this.#path, name);
    if (added && gone) renameSync(at(gone), at(added));
    else if (added in this.folders) mkdirSync(at(added));
    else if (added) copyFileSync(at(added.replace(' copy', '')), at(added));
    return super.render();
  }
}

/** It starts with the number that it had when it was quit, and puts a mark of writing direction before it. */
export function calculatorWith(last: string): SimulatedApp {
  let [shown, open] = [last, true];
  const enter = (sign: string) => () => {
    shown = shown.replace(/^0$/, '') + sign;
  };
  const clear = () => {
    shown = '0';
  };
  const equals = () => {
    shown = `${shown.split('×').reduce((product, factor) => product * Number(factor), 1)}`;
  };
  const keys = Object.entries({
    ...Object.fromEntries([...'0123456789'].map((digit) => [digit, enter(digit)])),
    'All Clear': clear,
    Multiply: enter('×'),
    Equals: equals,
  }).map(([AXDescription, press], at) =>
    button({ AXDescription }, [10 + (at % 4) * 50, 100 + Math.floor(at / 4) * 50, 46, 46], press),
  );
  const close = () => {
    open = false;
  };
  const face = () => [
    group([10, 40, 200, 50], [text(`\u200e${shown}`)], 'AXScrollArea'),
    ax('AXGroup', {}, { box: [0, 0, 230, 320], children: keys, autofocus: 'end', keys: { Escape: clear } }),
  ];
  return {
    name: 'Calculator',
    appId: 'com.apple.calculator',
    render: () => [
      ...(open ? [window('Calculator', [1000, 200, 230, 320], face())] : []),
      menuBar('Calculator', { Window: [item('Close', 'W', close)] }),
    ],
  };
}
