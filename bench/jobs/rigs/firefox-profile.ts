import { existsSync, readFileSync } from 'node:fs';
import { until } from '../../../e2e/harness/desktop.ts';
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
import { preferencesOf, QUIET, quit, startMozilla, writePreferences } from './mozilla.ts';

const PAGES: Pages = {
  soup: ['Lentil Soup', 'Serves 4. Simmer for 35 minutes.'],
  bus: ['Bus Times', 'Last bus: 22:40'],
  library: ['Library Hours', 'Open 9 to 5. Phone 555-0142.'],
  forum: ['Old Forum', 'No new posts.'],
  bike: ['Bike Repair Guide', 'Take the wheel off first.'],
};
const BOOKMARKED = ['bus', 'forum'];
const PLACES = `${PROFILE}/places.sqlite`;
const SEARCH = `${PROFILE}/search.json.mozlz4`;
/** The settings that jobs change, and their neighbours on the same pages. */
const WATCHED =
  /^browser\.(startup\.(page|homepage)|newtabpage\.enabled|download\.(useDownloadDir|folderList|deletePrivate)|search\.suggest\.enabled|privatebrowsing\.autostart)$/;

export const installFirefox = () =>
  keepProfile('firefox', async (stage) => {
    writePreferences(stage, {
      ...QUIET,
      'browser.aboutwelcome.enabled': false,
      'browser.startup.couldRestoreSession.count': -1,
      'browser.preonboarding.enabled': false,
      'browser.startup.homepage_override.mstone': 'ignore',
      'browser.newtabpage.activity-stream.asrouter.userprefs.cfr.features': false,
    });
    const opened = await startMozilla(stage, 'firefox-esr', /Mozilla Firefox$/, ['about:blank']);
    await until(
      'the first profile',
      () =>
        existsSync(stage.path(SEARCH)) && preferencesOf(stage)['browser.bookmarks.restore_default_bookmarks'] === false,
    );
    await quit(stage, opened);
  });

/** The hash by which Firefox looks an address up. */
function addressHash(address: string): number {
  const hash = (text: string) =>
    Buffer.from(text).reduce((sum, byte) => Math.imul(0x9e3779b9, ((sum << 5) | (sum >>> 27)) ^ byte) >>> 0, 0);
  return (hash('file') & 0xffff) * 2 ** 32 + hash(address);
}

/** Addresses hold the home's path, so history and bookmarks cannot be part of the kept profile. */
function fillPlaces(stage: Stage): void {
  const at = (Date.now() - 60_000) * 1000;
  const visits = Object.entries(PAGES).flatMap(([page, [title]], index) => {
    const [id, address] = [100 + index, addressOf(stage, page)];
    return [
      `insert into moz_places (id, url, title, rev_host, visit_count, frecency, last_visit_date, guid, foreign_count, url_hash, origin_id)
       values (${id}, '${address}', '${title}', '.', 1, 100, ${at + id}, 'visited__${id}', ${Number(BOOKMARKED.includes(page))}, ${addressHash(address)}, 100)`,
      `insert into moz_historyvisits (from_visit, place_id, visit_date, visit_type, session) values (0, ${id}, ${at + id}, 1, 0)`,
    ];
  });
  const bookmarks = BOOKMARKED.map(
    (page, position) =>
      `insert into moz_bookmarks (type, fk, parent, position, title, dateAdded, lastModified, guid)
       select 1, id, (select id from moz_bookmarks where guid = 'toolbar_____'), ${position}, title, ${at}, ${at}, 'bookmark___${position}'
       from moz_places where url = '${addressOf(stage, page)}'`,
  );
  execute(stage.path(PLACES), [
    "delete from moz_bookmarks where guid not glob '*__' or type = 1",
    'delete from moz_historyvisits',
    'delete from moz_places',
    "insert into moz_origins (id, prefix, host, frecency) values (100, 'file://', '', 100)",
    ...visits,
    ...bookmarks,
  ]);
}

/** Reads one LZ4 block, behind Mozilla's header. */
function unpacked(file: Buffer): string {
  const out = Buffer.alloc(file.readUInt32LE(8));
  let [from, to] = [12, 0];
  const length = (start: number) => {
    let total = start;
    for (let more = start === 15; more; more = file[from++] === 255) total += file.readUInt8(from);
    return total;
  };
  while (from < file.length) {
    const token = file.readUInt8(from++);
    const literal = length(token >> 4);
    to += file.copy(out, to, from, from + literal);
    from += literal;
    if (from >= file.length) break;
    const back = file.readUInt16LE(from);
    from += 2;
    for (let left = length(token & 15) + 4; left > 0; left--, to++) out[to] = out.readUInt8(to - back);
  }
  return out.toString();
}

interface Changes {
  /** Folders as `path`, and bookmarks as `path|page`. */
  added?: string[];
  forgotten?: string;
  /** As `name=value`. */
  settings?: string[];
}

export async function openFirefoxProfile(stage: Stage) {
  copyProfile('firefox', stage);
  writeSite(stage, PAGES);
  makeDocuments(stage);
  fillPlaces(stage);
  const tabs = ['soup', 'bus', 'library'].map((page) => addressOf(stage, page));
  await startMozilla(stage, 'firefox-esr', /^Lentil Soup/, tabs);
  const rows = (query: string) => rowsOf(stage.path(PLACES), query).map((row) => shortened(stage, row));
  return {
    /** Throws unless bookmarks, history and settings differ from the start by just this. */
    changed({ added = [], forgotten, settings = [] }: Changes = {}) {
      const bookmarks = rows(`with recursive tree(id, path, fk) as (
        select id, title, fk from moz_bookmarks where parent = 1
        union all select b.id, path || '/' || ifnull(b.title, ''), b.fk from moz_bookmarks b join tree on b.parent = tree.id)
        select path || ifnull('|' || url, '') from tree left join moz_places p on p.id = fk where path like '%/%'`);
      // A bookmark that is given no folder may be in any.
      const found = bookmarks.map((row) => added.find((one) => row.endsWith(`/${one}`)) ?? row);
      same('The bookmarks are', found, ['toolbar/Bus Times|bus', 'toolbar/Old Forum|forum', ...added]);
      const visited = rows(
        "select distinct url from moz_historyvisits join moz_places p on p.id = place_id where url like '%.html'",
      );
      same(
        'History holds',
        visited,
        Object.keys(PAGES).filter((page) => page !== forgotten),
      );
      const set = Object.entries(preferencesOf(stage)).filter(([name]) => WATCHED.test(name));
      same(
        'The changed settings are',
        set.map(([name, value]) => shortened(stage, `${name}=${value}`)),
        settings,
      );
    },
    /** The id of the chosen search engine, which is empty until one is chosen. */
    engine: (): string => JSON.parse(unpacked(readFileSync(stage.path(SEARCH)))).metaData.defaultEngineId ?? '',
  };
}
