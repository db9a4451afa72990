import {
  ax,
  button,
  field,
  group,
  item,
  menuBar,
  outline,
  ref,
  type SimulatedApp,
  type Spec,
  separator,
  text,
  ticked,
  window,
} from '../simulator/spec.ts';

const KINDS = { txt: 'Plain Text Document', pdf: 'PDF document', jpg: 'JPEG image', dmg: 'Disk Image' };
const COLUMNS = ['Name', 'Date Modified', 'Size', 'Kind'];
const column = (index: number): Spec['box'] => (index === 0 ? [0, 0, 300, 24] : [160 + index * 140, 0, 140, 24]);

/** A window in list view. Return renames, and opening takes a double click, Command-O or `AXOpen`. */
export class Finder implements SimulatedApp {
  readonly name = 'Finder';
  readonly appId = 'com.apple.finder';
  folders: Record<string, string[]> = {
    Desktop: [],
    Documents: ['draft.txt', 'notes.txt', 'photo.jpg', 'Projects', 'report.pdf'],
    Downloads: ['installer.dmg'],
    Projects: ['plan.txt'],
  };
  trash: string[] = [];
  folder: string | null = 'Documents';
  pathBar = false;
  #selected: string | null = null;
  /** What the name's editor holds, while it is open. */
  #editing: string | null = null;

  reopen(): void {
    this.folder ??= 'Documents';
  }

  #go = (folder: string | null) => () => {
    this.#commit();
    this.folder = folder;
    this.#selected = null;
  };

  #commit = () => {
    const files = this.folders[this.folder];
    if (this.#editing && !files.includes(this.#editing)) {
      files[files.indexOf(this.#selected)] = this.#editing;
      if (this.#selected in this.folders) this.folders[this.#editing] = this.folders[this.#selected];
      this.#selected = this.#editing;
    }
    this.#editing = null;
  };

  #add(name: string): void {
    this.folders[this.folder].push(name);
    this.#selected = name;
  }

  #rename = () => {
    this.#editing = this.#selected;
  };

  #open = (name: string) => () => name in this.folders && this.#go(name)();

  #commands() {
    const chosen = this.#selected;
    const enabled = { AXEnabled: chosen !== null && this.#editing === null };
    const newFolder = () => {
      this.reopen();
      this.folders['untitled folder'] = [];
      this.#add('untitled folder');
      this.#rename();
    };
    const discard = () => {
      this.folders[this.folder] = this.folders[this.folder].filter((name) => name !== chosen);
      this.trash.push(chosen);
      this.#selected = null;
    };
    return [
      item('New Folder', 'Shift+N', newFolder),
      item('Open', 'O', this.#open(chosen), enabled),
      separator,
      item('Get Info', 'I'),
      item('Rename', '', this.#rename, enabled),
      item('Duplicate', 'D', () => this.#add(chosen.replace(/(\.\w+)?$/, ' copy$1')), enabled),
      item('Move to Trash', '\b', discard, enabled),
    ];
  }

  #row(name: string) {
    const open = this.#open(name);
    const details = ['Today at 09:41', name in this.folders ? '--' : '12 KB', KINDS[name.split('.')[1]] ?? 'Folder'];
    const label = ax(
      'AXTextField',
      { AXValue: name, AXFilename: name, AXURL: `file:///Users/me/${this.folder}/${name}` },
      { box: [40, 3, 200, 18], actions: { AXOpen: open, AXConfirm() {} } },
    );
    const cells = [
      ax(
        'AXCell',
        {},
        { box: column(0), actions: { AXOpen: open }, children: [ax('AXImage', {}, { box: [20, 4, 16, 16] }), label] },
      ),
      ...details.map((value, index) => group(column(index + 1), [text(value)], 'AXCell')),
    ];
    const select = () => {
      this.#commit();
      this.#selected = name;
    };
    return { key: name, selected: name === this.#selected, cells, select, open };
  }

  #window(): Spec {
    const files = this.folders[this.folder].toSorted((a, b) => a.localeCompare(b));
    const places = ['Desktop', 'Documents', 'Downloads'].map((place) => ({
      key: place,
      selected: place === this.folder,
      select: this.#go(place),
      cells: [
        ax(
          'AXCell',
          {},
          {
            actions: { AXOpen: this.#go(place) },
            children: [
              text(place, [30, 3, 120, 18]),
              ax('AXImage', { AXDescription: place.toLowerCase() }, { box: [8, 4, 16, 16] }),
            ],
          },
        ),
      ],
    }));
    const sorters = COLUMNS.map((title, index) => button({ AXTitle: title, AXSubrole: 'AXSortButton' }, column(index)));
    const list = outline(
      'list view',
      [180, 0, 720, 480],
      files.map((name) => this.#row(name)),
      {
        attributes: { AXIdentifier: 'ListView', AXHeader: ref('header') },
        autofocus: 'end',
        keys: { Enter: this.#rename, 'Meta+ArrowDown': this.#open(this.#selected) },
        contextMenu: this.#commands(),
        children: [{ ...group([0, 0, 720, 24], sorters), key: 'header', name: 'header' }],
      },
      28,
    );
    const edit = (value: string) => {
      this.#editing = value;
    };
    const editor = field({ AXValue: this.#editing }, [220, 83 + files.indexOf(this.#selected) * 24, 200, 18], edit, {
      key: 'editor',
      autofocus: 'select',
      blur: this.#commit,
      keys: { Enter: this.#commit, Tab: this.#commit, Escape: () => edit(null) },
    });
    const toolbar = [
      button({ AXDescription: 'back', AXEnabled: false }, [190, 12, 28, 28]),
      button({ AXDescription: 'forward', AXEnabled: false }, [220, 12, 28, 28]),
      button({ AXDescription: 'Share' }, [740, 12, 36, 28]),
      button({ AXDescription: 'Search' }, [850, 12, 36, 28]),
    ];
    const path = ax(
      'AXList',
      { AXDescription: 'path' },
      { key: 'path', box: [180, 534, 720, 24], children: [text(this.folder, [8, 3, 120, 18])] },
    );
    const content = [
      group([0, 52, 900, 480], [outline('sidebar', [0, 0, 180, 480], places), list], 'AXSplitGroup'),
      group([0, 0, 900, 52], toolbar, 'AXToolbar'),
      ...(this.pathBar ? [path] : []),
      ...(this.#editing === null ? [] : [editor]),
    ];
    return window(this.folder, [120, 90, 900, 560], content, this.#go(null));
  }

  render(): Spec[] {
    const togglePathBar = () => {
      this.pathBar = !this.pathBar;
    };
    const bar = menuBar('Finder', {
      File: [
        item('New Finder Window', 'N', () => this.reopen()),
        ...this.#commands(),
        item('Close Window', 'W', this.#go(null)),
      ],
      Edit: [item('Undo', 'Z'), item('Copy', 'C'), item('Paste', 'V'), item('Select All', 'A')],
      View: [
        item('as Icons', '1'),
        item('as List', '2', undefined, ticked(true)),
        separator,
        item(`${this.pathBar ? 'Hide' : 'Show'} Path Bar`, 'Alt+P', togglePathBar),
      ],
      Go: [
        item('Documents', 'Shift+O', this.#go('Documents')),
        item('Desktop', 'Shift+D', this.#go('Desktop')),
        item('Downloads', 'Alt+L', this.#go('Downloads')),
      ],
    });
    const desktop = ax('AXScrollArea', { AXDescription: 'desktop' }, { key: 'desktop', box: [0, 0, 1440, 900] });
    return [...(this.folder ? [this.#window()] : []), desktop, bar];
  }
}
