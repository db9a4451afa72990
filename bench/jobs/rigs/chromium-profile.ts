import { existsSync, rmSync } from 'node:fs';
import { type Opened, tool, until } from '../../../e2e/harness/desktop.ts';
import { browserFlags } from '../../../src/host/browser-flags.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import {
  addressOf,
  copyProfile,
  execute,
  keepProfile,
  makeDocuments,
  type Pages,
  PROFILE,
  rowsOf,
  same,
  shortened,
  writeSite,
} from './browser-profile.ts';

const PAGES: Pages = {
  rota: ['Team Rota', 'Monday: Ana. Tuesday: Ben. Friday: Chloe.'],
  receipt: ['Order Receipt', 'Order 48213. Total $56.90.'],
  menu: ['Lunch Menu', 'Soup $4. Salad $6.'],
  wiki: ['Old Wiki', 'Nothing has changed here.'],
};
const TABS = ['rota', 'receipt', 'menu'];
const BOOKMARKS = ['bookmark_bar/Lunch Menu|menu', 'bookmark_bar/Old Wiki|wiki'];
const DATA = `${PROFILE}/Default`;
/** The settings that jobs change, and their neighbours on the same pages. */
const WATCHED = [
  'bookmark_bar.show_on_all_tabs',
  'session.restore_on_startup',
  'session.startup_urls',
  'partition.default_zoom_level.x',
  'webkit.webprefs.default_font_size',
  'profile.default_content_setting_values.notifications',
  'profile.default_content_setting_values.geolocation',
  'profile.default_content_setting_values.popups',
];

/** Microseconds since 1601. */
const timeOf = (milliseconds: number) => `${milliseconds + 11_644_473_600_000}000`;

function start(stage: Stage, args: string[], title: RegExp): Promise<Opened> {
  return stage.program(
    ['chromium', ...browserFlags(stage.path(PROFILE), true), '--window-size=1200,840', ...args],
    title,
  );
}

/** Chromium writes its profile only now and then, and when it ends. */
async function quit({ child }: Opened): Promise<void> {
  child.kill('SIGINT');
  await until('Chromium to end', () => child.exitCode !== null || child.signalCode !== null);
}

export const installChromium = () =>
  keepProfile('chromium', async (stage) => {
    const opened = await start(stage, [`${stage.site.origin}/none`], /Chromium$/);
    await until('the first profile', () =>
      ['History', 'Cookies'].every((name) => existsSync(stage.path(`${DATA}/${name}`))),
    );
    await quit(opened);
    rmSync(stage.path(`${DATA}/Sessions`), { recursive: true, force: true });
  });

function fill(stage: Stage): void {
  const at = timeOf(Date.now() - 60_000);
  const visits = Object.entries(PAGES).flatMap(([page, [title]], index) => [
    `insert into urls (id, url, title, visit_count, last_visit_time) values (${100 + index}, '${addressOf(stage, page)}', '${title}', 1, ${at})`,
    `insert into visits (url, visit_time, transition) values (${100 + index}, ${at} + ${index}, ${0x3000_0001})`,
  ]);
  execute(stage.path(`${DATA}/History`), ['delete from visits', 'delete from urls', ...visits]);
  const expires = timeOf(Date.now() + 30 * 86_400_000);
  const cookie: Record<string, string> = {
    host_key: "'shop.example'",
    name: "'basket'",
    value: "'1'",
    path: "'/'",
    expires_utc: expires,
    has_expires: '1',
    is_persistent: '1',
    creation_utc: at,
    last_access_utc: at,
    last_update_utc: at,
    source_port: '80',
    source_scheme: '1',
    top_frame_site_key: "''",
    encrypted_value: "x''",
  };
  const cookies = stage.path(`${DATA}/Cookies`);
  const values = rowsOf(cookies, "select name from pragma_table_info('cookies')").map((name) => cookie[name] ?? 0);
  execute(cookies, [`insert into cookies values (${values})`]);
  const folder = (id: string, children: object[] = []) => ({ id, name: '', type: 'folder', children });
  const marks = ['menu', 'wiki'].map((page, index) => ({
    id: `${4 + index}`,
    name: PAGES[page]?.[0],
    type: 'url',
    url: addressOf(stage, page),
    date_added: at,
  }));
  const roots = { bookmark_bar: folder('1', marks), other: folder('2'), synced: folder('3') };
  stage.write(`${DATA}/Bookmarks`, JSON.stringify({ version: 1, roots }));
  const preferences = JSON.parse(stage.read(`${DATA}/Preferences`));
  stage.write(`${DATA}/Preferences`, JSON.stringify({ ...preferences, bookmark_bar: { show_on_all_tabs: false } }));
}

interface Bookmark {
  name: string;
  url?: string;
  children?: Bookmark[];
}

const pathsIn = ({ children = [] }: Bookmark, path: string): string[] =>
  children.flatMap((one) =>
    one.url ? [`${path}/${one.name}|${one.url}`] : [`${path}/${one.name}`, ...pathsIn(one, `${path}/${one.name}`)],
  );

function settingsOf(stage: Stage): string[] {
  const preferences = JSON.parse(stage.read(`${DATA}/Preferences`));
  return WATCHED.flatMap((name) => {
    const value = name.split('.').reduce((within, key) => within?.[key], preferences);
    // A zoom level is a power of 1.2.
    const shown = name.includes('zoom') && value ? `${Math.round(100 * 1.2 ** value)}%` : value;
    return shown ? [shortened(stage, `${name}=${shown}`)] : [];
  });
}

interface Changes {
  /** Folders as `path`, and bookmarks as `path|page`. A path may leave its root out. */
  added?: string[];
  removed?: string;
  historyGone?: true;
  /** As `name=value`. */
  settings?: string[];
}

export async function openChromiumProfile(stage: Stage) {
  copyProfile('chromium', stage);
  writeSite(stage, PAGES);
  makeDocuments(stage);
  fill(stage);
  // The port is only for listing the tabs.
  const opened = await start(
    stage,
    ['--remote-debugging-port=0', ...TABS.map((page) => addressOf(stage, page))],
    /^Team Rota/,
  );
  const rows = (file: string, query: string) =>
    rowsOf(stage.path(`${DATA}/${file}`), query).map((row) => shortened(stage, row));
  const close = async () => {
    const [port] = stage.read(`${PROFILE}/DevToolsActivePort`).split('\n');
    const targets = (await (await fetch(`http://127.0.0.1:${port}/json/list`)).json()) as { url: string }[];
    const clipboard = await tool(stage.desktop, 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
    await quit(opened);
    return { tabs: targets.map(({ url }) => shortened(stage, url)), clipboard };
  };
  let closed: ReturnType<typeof close> | undefined;
  return {
    /** Closes Chromium, and throws unless its profile differs from the start by just this. Gives what it last held. */
    async changed({ added = [], removed, historyGone, settings = [] }: Changes = {}) {
      closed ??= close();
      const last = await closed;
      const roots: Record<string, Bookmark> = JSON.parse(stage.read(`${DATA}/Bookmarks`)).roots;
      const bookmarks = Object.entries(roots)
        .flatMap(([name, root]) => pathsIn(root, name))
        .map((path) => shortened(stage, path))
        .map((path) => added.find((one) => path.endsWith(`/${one}`)) ?? path);
      same('The bookmarks are', bookmarks, [...BOOKMARKS.filter((one) => one !== removed), ...added]);
      const visited = rows(
        'History',
        "select distinct urls.url from visits join urls on urls.id = visits.url where urls.url like '%.html'",
      );
      same('History holds', visited, historyGone ? [] : Object.keys(PAGES));
      same('The cookies are', rows('Cookies', 'select name from cookies'), ['basket']);
      same('The changed settings are', settingsOf(stage), settings);
      return { ...last, lostTabs: TABS.filter((page) => !last.tabs.includes(page)) };
    },
  };
}
