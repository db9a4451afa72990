/** A small CherryTree document in XML, shown at its node Inbox. */
import { readdirSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';
import { userFolders } from './gtk-home.ts';
import { same } from './libreoffice.ts';
import { rest } from './real-input.ts';

const FILE = 'Documents/notes.ctd';

/** Texts by path, in the order of the tree. */
export const NOTES = {
  Inbox: 'Call the dentist\nRenew passport\nBuy printer ink',
  Work: 'Office days are Monday and Thursday.',
  'Work/Meetings': 'The budget review is on Tuesday in room 4.',
  'Work/Projects': 'New website, due in June.',
  Recipes: 'Things that turned out well.',
  'Recipes/Pancakes': '2 eggs, 300 ml milk, 100 g flour',
  'Recipes/Tomato soup': '1 kg tomatoes, 1 onion, fresh basil\nSimmer for 20 minutes, then add the basil and blend.',
  'Recipes/Pesto': 'Blend basil, pine nuts and olive oil.',
  'Lisbon trip': 'Flight TP1357 on 14 May\nHotel booking reference: QX4821\nTake the tram to Belem',
  Scratch: 'test test',
};

/** A node's path, then `[read only]` and `[bookmarked]` where they apply, and its text. */
export type Note = [path: string, text: string];
export const TREE: Note[] = Object.entries(NOTES);

const CONFIG = `[state]
win_size_w=1000
win_size_h=700
hpaned_pos=220
[tree]
rest_exp_coll=1
[misc]
check_version=false
autosave_on=false
backup_copy=false
`;

const nodesUnder = (parent: string): string =>
  TREE.map(([path, text], index) => {
    const name = path.slice(parent.length);
    if (!path.startsWith(parent) || name.includes('/')) return '';
    return `<node name="${name}" unique_id="${index + 1}" prog_lang="custom-colors" tags="" readonly="0" custom_icon_id="0"
is_bold="0" foreground="" ts_creation="1709287200" ts_lastsave="1709287200"><rich_text>${text}</rich_text>${nodesUnder(`${path}/`)}</node>`;
  }).join('');

function notesIn(xml: string): Note[] {
  const bookmarks = /<bookmarks list="([^"]*)"/.exec(xml)?.[1]?.split(',') ?? [];
  const notes: Note[] = [];
  const open: { path: string; note: Note }[] = [];
  for (const [part, attributes, text] of xml.matchAll(/<node\s([^>]*)>|<\/node>|<rich_text[^>]*(?<!\/)>([^<]*)/g)) {
    const parent = open.at(-1);
    if (attributes !== undefined) {
      const value = (name: string) => new RegExp(`\\b${name}="([^"]*)"`).exec(attributes)?.[1] ?? '';
      const path = (parent ? `${parent.path}/` : '') + value('name');
      const lock = value('readonly') === '1' ? ' [read only]' : '';
      const note: Note = [path + lock + (bookmarks.includes(value('unique_id')) ? ' [bookmarked]' : ''), ''];
      notes.push(note);
      if (!part.endsWith('/>')) open.push({ path, note });
    } else if (text === undefined) open.pop();
    else if (parent) parent.note[1] += text;
  }
  return notes.map(([path, text]) => [path, text.trimEnd()]);
}

export async function openNotes(stage: Stage) {
  userFolders(stage);
  stage.write('.config/cherrytree/config.cfg', CONFIG);
  const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<cherrytree><bookmarks list=""/>${nodesUnder('')}</cherrytree>\n`;
  const { window } = await stage.program(['cherrytree', stage.write(FILE, xml), '--node', 'Inbox'], /notes\.ctd/);
  await rest();
  const saved = () => notesIn(stage.read(FILE));
  return {
    saved,
    /** Throws unless the saved document is this tree, nothing is unsaved, and only these files are new beside it. */
    async holds(tree: Note[], ...files: string[]) {
      const found = saved();
      for (let at = 0; at < Math.max(found.length, tree.length); at++) same(`Node ${at + 1}`, found[at], tree[at]);
      const title = (await stage.windows()).find(({ id }) => id === window)?.title;
      same('Unsaved changes', title?.startsWith('*'), false);
      const names = readdirSync(stage.path('Documents')).filter((name) => !/^\.|~$/.test(name));
      same('Documents holds', names.sort(), ['notes.ctd', ...files].sort());
    },
  };
}
