import {
  ax,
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
  separator,
  sheet,
  text,
  ticked,
  window,
} from '../simulator/spec.ts';

/** One document, with the find bar, and the sheet that asks for a name on the first save. */
export class TextEdit implements SimulatedApp {
  readonly name = 'TextEdit';
  readonly appId = 'com.apple.TextEdit';
  text: string;
  file: string | null;
  /** By `Folder/name`. */
  saved: Record<string, string> = {};
  open = true;
  wrapsToPage = false;
  #sheet: { name: string; tags: string; where: string } | null = null;
  #find: { find: string; replace: string; replacing: boolean } | null = null;

  constructor(content = '', file: string | null = null) {
    this.text = content;
    this.file = file;
  }

  #with = (change: object) => () => Object.assign(this, change);

  #save = () => {
    if (this.file) this.saved[this.file] = this.text;
    else this.#sheet = { name: 'Untitled', tags: '', where: 'Documents' };
  };

  #saveSheet(): Spec {
    const form = this.#sheet;
    const dismiss = () => {
      this.#sheet = null;
    };
    const save = () => {
      this.file = `${form.where}/${form.name.replace(/(\.txt)?$/, '.txt')}`;
      dismiss();
      this.#save();
    };
    return sheet(
      'save',
      [110, 28, 420, 190],
      [
        text('Save As:', [30, 22, 70, 18], 'name'),
        field(
          { AXValue: form.name, AXTitleUIElement: ref('name'), AXIdentifier: 'saveAsNameTextField' },
          [110, 20, 250, 22],
          (name) => Object.assign(form, { name }),
          { autofocus: 'select' },
        ),
        text('Tags:', [30, 56, 70, 18], 'tags'),
        field({ AXValue: form.tags, AXTitleUIElement: ref('tags') }, [110, 54, 250, 22], (tags) =>
          Object.assign(form, { tags }),
        ),
        text('Where:', [30, 90, 70, 18], 'where'),
        popUp(
          { AXTitleUIElement: ref('where') },
          [110, 88, 220, 24],
          ['Documents', 'Desktop', 'Downloads'],
          form.where,
          (where) => Object.assign(form, { where }),
        ),
        button('Cancel', [230, 146, 80, 28], dismiss, 'cancel'),
        button('Save', [320, 146, 80, 28], save, 'default'),
      ],
    );
  }

  #findBar(): Spec[] {
    const bar = this.#find;
    const done = () => {
      this.#find = null;
    };
    const replace = (method: 'replace' | 'replaceAll') => () => {
      if (bar.find) this.text = this.text[method](bar.find, () => bar.replace);
    };
    const finding = [
      field(
        { AXValue: bar.find, AXSubrole: 'AXSearchField', AXPlaceholderValue: 'Find' },
        [8, 4, 380, 20],
        (find) => Object.assign(bar, { find }),
        { autofocus: 'select', keys: { Escape: done } },
      ),
      checkbox({ AXTitle: 'Replace' }, [550, 4, 80, 20], bar.replacing, (replacing) =>
        Object.assign(bar, { replacing }),
      ),
      button('Done', [490, 4, 50, 20], done),
    ];
    const replacing = [
      field({ AXValue: bar.replace, AXPlaceholderValue: 'Replace' }, [8, 28, 380, 20], (value) =>
        Object.assign(bar, { replace: value }),
      ),
      button('Replace', [400, 28, 70, 20], replace('replace')),
      button('All', [472, 28, 40, 20], replace('replaceAll')),
    ];
    return bar.replacing ? [...finding, ...replacing] : finding;
  }

  #window(): Spec {
    const edit = (value: string) => {
      this.text = value;
    };
    const top = this.#find ? 52 : 0;
    const area = ax(
      'AXTextArea',
      { AXValue: this.text, AXIdentifier: 'First Text View' },
      { box: [0, top, 640, 452 - top], edit, set: { AXValue: edit }, autofocus: 'end', actions: { AXShowMenu() {} } },
    );
    const content = group([0, 28, 640, 452], [area, ...(this.#find ? this.#findBar() : [])], 'AXScrollArea');
    const title = this.file?.split('/')[1] ?? 'Untitled';
    return window(
      title,
      [200, 120, 640, 480],
      [content, ...(this.#sheet ? [this.#saveSheet()] : [])],
      this.#with({ open: false }),
    );
  }

  render(): Spec[] {
    const find = (replacing: boolean) => () => {
      this.#find = { find: '', replace: '', ...this.#find, replacing };
    };
    const open = { AXEnabled: this.open };
    const bar = menuBar('TextEdit', {
      File: [
        item('New', 'N', this.#with({ open: true, text: '', file: null })),
        item('Open…', 'O'),
        separator,
        item('Close', 'W', this.#with({ open: false }), open),
        item('Save…', 'S', this.#save, open),
        item('Export as PDF…', '', undefined, open),
        item('Print…', 'P', undefined, open),
      ],
      Edit: [
        item('Undo', 'Z'),
        item('Cut', 'X'),
        item('Copy', 'C'),
        item('Paste', 'V'),
        item('Select All', 'A'),
        item('Find', '', [
          item('Find…', 'F', find(false)),
          item('Find and Replace…', 'Alt+F', find(true)),
          item('Find Next', 'G'),
        ]),
      ],
      Format: [
        item('Font', '', [item('Show Fonts', 'T'), item('Bigger'), item('Smaller')]),
        item('Make Rich Text', 'Shift+T'),
        item(
          this.wrapsToPage ? 'Wrap to Window' : 'Wrap to Page',
          'Shift+W',
          this.#with({ wrapsToPage: !this.wrapsToPage }),
        ),
        item('Allow Hyphenation', '', undefined, ticked(false)),
      ],
    });
    return [...(this.open ? [this.#window()] : []), bar];
  }
}
