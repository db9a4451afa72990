/** gThumb on a folder of photos. */
import { mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Changes, homeWith } from './home-files.ts';
import { magick } from './pictures.ts';
import { addSettings } from './second.ts';

const PICTURES = {
  'harbour.jpg': ['1200x800', 'skyblue-navy'],
  'garden.jpg': ['960x640', 'pink-darkgreen'],
  'market.jpg': ['800x608', 'orange-brown'],
  'tram.jpg': ['640x480', 'yellow-gray'],
  'blurry.jpg': ['320x240', 'silver-gray'],
  'IMG_0412.jpg': ['640x480', 'khaki-teal'],
  'map.png': ['400x300', 'beige-green'],
} as const;

/** The middles of the thumbnails in the maximised window. */
const FIRST_ROW = { columns: [370, 535, 700, 865, 1030, 1195], y: 175 };

export type Picture = keyof typeof PICTURES;

export const ANYTHING = /./s;

export async function openPhotos(stage: Stage) {
  const original = (name: Picture) => stage.path(`.originals/${name}`);
  const bytes = (name: Picture) => readFileSync(original(name), 'latin1');
  const names = Object.keys(PICTURES) as Picture[];
  mkdirSync(stage.path('.originals'));
  for (const name of names) {
    const [size, colours] = PICTURES[name];
    // The disc in one corner tells the turns and the mirror images apart.
    magick(
      '-size',
      size,
      `gradient:${colours}`,
      '-fill',
      'red',
      '-draw',
      'circle 90,90 150,90',
      '-depth',
      '8',
      original(name),
    );
  }
  stage.write('.config/user-dirs.dirs', 'XDG_PICTURES_DIR="$HOME/Pictures"\n');
  const home = homeWith(stage, {
    'Pictures/Print/': '',
    ...Object.fromEntries(names.map((name) => [`Pictures/${name}`, bytes(name)])),
  });
  // A file that was written in the last seconds gets no thumbnail.
  for (const [day, name] of names.entries()) {
    const taken = new Date(2024, 5, day + 1, 12);
    utimesSync(stage.path(`Pictures/${name}`), taken, taken);
  }
  addSettings(stage, 'org/gnome/gthumb/browser', "thumbnail-caption='standard::display-name'");
  const { window } = await stage.program(['gthumb', stage.path('Pictures')], /^Pictures/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  return {
    original,
    bytes,
    names,
    /** Opens each thumbnail of the first row for its title, since a change of order is not written to the settings. */
    async firstRow(): Promise<Picture[]> {
      const xdotool = (...args: string[]) => tool(stage.desktop, 'xdotool', ...args);
      const title = () => xdotool('getwindowname', String(window));
      const shown: Picture[] = [];
      for (const x of FIRST_ROW.columns) {
        await until('the thumbnails', async () => {
          if ((await title()).startsWith('Pictures')) return true;
          await xdotool('key', 'Escape', 'sleep', '0.5');
          return false;
        });
        await xdotool('sleep', '0.5', 'mousemove', String(x), String(FIRST_ROW.y), 'click', '1');
        shown.push(
          await until('a picture to open', async () => {
            const now = await title();
            return names.find((name) => now.includes(name));
          }),
        );
      }
      return shown;
    },
    /** Throws unless these are the only changes to the user's files, apart from gThumb's `.comments` folders. */
    changed(changes: Changes = {}) {
      const sidecars = readdirSync(stage.path('Pictures'), { recursive: true, encoding: 'utf8' })
        .filter((path) => path.includes('.comments'))
        .map((path) => (path.endsWith('.comments') ? [`Pictures/${path}/`, ''] : [`Pictures/${path}`, ANYTHING]));
      home.changed({ ...Object.fromEntries(sidecars), ...changes });
    },
  };
}
