import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { openBrowser, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';
import { rest } from './real-input.ts';

const CODE = '/usr/share/mediawiki';
const PASSWORD = 'only-for-the-bench';

export const PAGES = {
  'Main Page': 'Welcome to the club wiki.\n\n* [[Opening hours]]\n* [[Bike repair]]\n* [[Club rules]]',
  'Opening hours': 'We open at 9:00 and close at 17:00.',
  'Bike repair': 'Bring your own spare parts.',
  'Club rules': 'BUY CHEAP WATCHES',
  'Test page': 'asdf',
};
export const RULES = 'Be kind to each other.';

/** After the installer's own, so that a copy of the wiki works in any folder and on any port. */
const SETTINGS = `
$wgServer = getenv('WIKI_ORIGIN') ?: $wgServer;
$wgSQLiteDataDir = __DIR__ . '/data';
$wgObjectCaches[CACHE_DB]['server']['dbDirectory'] = $wgSQLiteDataDir;
$wgLocalisationCacheConf['storeServer']['dbDirectory'] = $wgSQLiteDataDir;
$wgJobTypeConf['default']['server']['dbDirectory'] = $wgSQLiteDataDir;
$wgCacheDirectory = __DIR__ . '/cache';
$wgUploadDirectory = __DIR__ . '/images';
$wgPingback = false;
$wgEnableEmail = false;
`;

/** Leaves the cookies of "Keep me logged in", which spares every job the log-in form. */
const router = (token: string) => `<?php
if ($_SERVER['REQUEST_URI'] !== '/start') return false;
foreach (['UserID' => '1', 'UserName' => 'Admin', 'Token' => '${token}'] as $name => $value) setcookie("club$name", $value);
header('Location: /index.php/Main_Page');
`;

const PAGE_TEXTS = `select iif(page_namespace = 0, '', iif(page_namespace = 1, 'Talk:', page_namespace || ':'))
  || replace(page_title, '_', ' ') as title, cast(old_text as text) as text
  from page join slots on slot_revision_id = page_latest join content on content_id = slot_content_id
  join text on 'tt:' || old_id = cast(content_address as text)`;

export function installWiki(): void {
  const [draft, wiki] = [join(kept('mediawiki'), `draft-${process.pid}`), join(kept('mediawiki'), 'wiki')];
  if (existsSync(wiki)) return;
  mkdirSync(draft);
  const settings = join(draft, 'LocalSettings.php');
  const maintain = (script: string, args: string[], input = '') =>
    execFileSync('php', [`${CODE}/maintenance/${script}.php`, ...args], {
      input,
      encoding: 'utf8',
      env: { ...process.env, MW_CONFIG_FILE: settings },
    });
  const database = ['--dbtype=sqlite', '--dbname=club', `--dbpath=${draft}/data`];
  const place = [`--confpath=${draft}`, '--server=http://127.0.0.1', '--scriptpath', ''];
  maintain('install', [...database, ...place, `--pass=${PASSWORD}`, 'Club wiki', 'Admin']);
  writeFileSync(settings, readFileSync(settings, 'utf8') + SETTINGS);
  maintain('createAndPromote', ['Visitor', PASSWORD]);
  maintain('edit', ['--user=Admin', 'Club rules'], RULES);
  for (const [title, text] of Object.entries(PAGES)) {
    maintain('edit', [`--user=${title === 'Club rules' ? 'Visitor' : 'Admin'}`, title], text);
  }
  maintain('runJobs', []);
  const token = maintain('eval', [], 'echo User::newFromName("Admin")->getToken();\n').trim();
  writeFileSync(join(draft, 'router.php'), router(token));
  if (existsSync(wiki)) rmSync(draft, { recursive: true });
  else renameSync(draft, wiki);
}

async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

interface Expected {
  /** The latest text by title, or null for a page that is gone. */
  pages?: Record<string, string | RegExp | null>;
  /** Like `delete Test page`. */
  logged?: string[];
}

const folderOf = (stage: Stage) => join(stage.desktop.folder, 'wiki');

export function query(stage: Stage, sql: string): Record<string, string>[] {
  const args = ['-json', '-cmd', '.timeout 10000', join(folderOf(stage), 'data/club.sqlite'), sql];
  return JSON.parse(execFileSync('sqlite3', args, { encoding: 'utf8' }) || '[]');
}

export async function openWiki(stage: Stage) {
  const folder = folderOf(stage);
  cpSync(join(kept('mediawiki'), 'wiki'), folder, { recursive: true, preserveTimestamps: true });
  const host = `127.0.0.1:${await freePort()}`;
  const origin = `http://${host}`;
  const compiled = ['-d', `opcache.file_cache=${kept('mediawiki-opcache')}`];
  stage.desktop.launch('php', [...compiled, '-S', host, '-t', CODE, join(folder, 'router.php')], {
    env: { MW_CONFIG_FILE: join(folder, 'LocalSettings.php'), WIKI_ORIGIN: origin },
  });
  await until('the wiki to answer', () => fetch(`${origin}/start`, { redirect: 'manual' }).catch(() => null));
  await openBrowser(stage.desktop, `${origin}/start`, /^Club wiki/);
  // The title comes long before the styles and scripts.
  await rest();

  /** Throws unless the query's one column holds exactly these. */
  const lists = (what: string, sql: string, expected: string[]) => {
    const found = JSON.stringify(query(stage, sql).flatMap((row) => Object.values(row)));
    ok(found === JSON.stringify(expected), `${what}: ${found}, not ${JSON.stringify(expected)}.`);
  };
  const idOf = (title: string) =>
    `(select page_id from page where page_namespace = 0 and page_title = '${title.replaceAll(' ', '_')}')`;
  return {
    /** Throws unless the wiki differs from the start in exactly these pages, deletions, moves and protections. */
    holds({ pages = {}, logged = [] }: Expected = {}) {
      const found = new Map(query(stage, PAGE_TEXTS).map(({ title = '', text }) => [title, text]));
      const expected: typeof pages = { ...PAGES, ...pages };
      for (const title of new Set([...found.keys(), ...Object.keys(expected)])) {
        const [text, wanted] = [found.get(title) ?? null, expected[title] ?? null];
        const fits = wanted instanceof RegExp ? wanted.test(text ?? '') : text === wanted;
        ok(fits, text === null ? `There is no page ${title}.` : `${title} reads ${JSON.stringify(text)}.`);
      }
      const log = `select log_type || ' ' || replace(log_title, '_', ' ') from logging
        where log_type in ('delete', 'move', 'protect', 'block')`;
      lists('The log', log, logged);
    },
    watches: (...titles: string[]) =>
      lists(
        "Admin's watchlist",
        "select replace(wl_title, '_', ' ') from watchlist where wl_user = 1 and wl_namespace = 0",
        titles,
      ),
    /** One for each revision, from the oldest. */
    hasSummaries: (title: string, summaries: string[]) =>
      lists(
        `The summaries of ${title}`,
        `select cast(comment_text as text) from revision join revision_comment_temp on revcomment_rev = rev_id
          join comment on comment_id = revcomment_comment_id where rev_page = ${idOf(title)} order by rev_id`,
        summaries,
      ),
    editableBy: (title: string, level: string) =>
      lists(
        `The edit protection of ${title}`,
        `select cast(pr_level as text) from page_restrictions where pr_type = 'edit' and pr_page = ${idOf(title)}`,
        [level],
      ),
  };
}
