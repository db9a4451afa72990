/** Debian's DokuWiki, with its settings and pages in the desktop's own folder. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { openBrowser } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Facts, watchFacts } from './facts.ts';
import { servePhp, serverFolder } from './loopback-server.ts';

const DATA_FOLDERS = 'pages attic media media_attic media_meta meta cache index locks log tmp'.split(' ');
const DAY_S = 86_400;
const PASSWORD = 'team-wiki';

export const digest = (content: string | Buffer) => createHash('sha1').update(content).digest('hex');

/** Writes a page's revisions, oldest first, a day apart. */
function writePage(data: string, id: string, revisions: string[]): void {
  const now = Math.floor(Date.now() / 1000);
  const file = join(data, 'pages', `${id}.txt`);
  const log = revisions.map((text, place) => {
    const time = now - (revisions.length - place) * DAY_S;
    const [kind, summary] = place === 0 ? ['C', 'created'] : ['E', ''];
    writeFileSync(join(data, 'attic', `${id}.${time}.txt.gz`), gzipSync(text));
    writeFileSync(file, text);
    utimesSync(file, time, time);
    const growth = text.length - (revisions[place - 1]?.length ?? 0);
    return `${[time, '127.0.0.1', kind, id, 'admin', summary, '', growth].join('\t')}\n`;
  });
  writeFileSync(join(data, 'meta', `${id}.changes`), log.join(''));
}

function writeSettings(conf: string, data: string): void {
  const local = { title: 'Team Wiki', license: 'cc-by-sa', useacl: 1, superuser: '@admin' };
  const php = (settings: object) =>
    `<?php\n${Object.entries(settings)
      .map(([key, value]) => `$conf['${key}'] = ${JSON.stringify(value)};\n`)
      .join('')}`;
  writeFileSync(join(conf, 'local.php'), php(local));
  writeFileSync(join(conf, 'local.protected.php'), php({ savedir: data, dnslookups: 0, updatecheck: 0 }));
  writeFileSync(join(conf, 'acl.auth.php'), '* @ALL 1\n* @user 8\n');
  writeFileSync(join(conf, 'users.auth.php'), `admin:${digest(PASSWORD)}:Admin:admin@example.org:admin,user\n`);
  for (const name of ['plugins.php', 'plugins.required.php', 'manifest.json']) {
    copyFileSync(join('/etc/dokuwiki', name), join(conf, name));
  }
}

/** The settings in force. The settings page rewrites its file, so the file's text would not do. */
function settingsOf(conf: string): string[] {
  const code = `include '/etc/dokuwiki/dokuwiki.php'; include '${conf}/local.php'; echo json_encode($conf);`;
  const settings = JSON.parse(execFileSync('php', ['-r', code], { encoding: 'utf8' }));
  // Saving also writes out an empty list for a plugin that is not in use.
  if (JSON.stringify(settings.plugin) === '{"authldap":{"attributes":[]}}') delete settings.plugin;
  return Object.entries(settings).map(
    ([key, value]) => `setting ${key}: ${typeof value === 'object' ? JSON.stringify(value) : value}`,
  );
}

export interface Wiki extends Facts {
  /** The summary of a page's latest change. */
  summary(id: string): string | undefined;
}

/** Shows the page `start`, signed in. Its facts are `page <id>: <text>`, `media <name>: <digest>` and `setting <key>: <value>`. */
export async function openWiki(stage: Stage, pages: Record<string, string[]>): Promise<Wiki> {
  const conf = serverFolder(stage, 'dokuwiki');
  const data = join(conf, 'data');
  for (const name of DATA_FOLDERS) mkdirSync(join(data, name), { recursive: true });
  for (const [id, revisions] of Object.entries(pages)) writePage(data, id, revisions);
  writeSettings(conf, data);
  const first = join(conf, 'first.php');
  // DokuWiki signs in whoever the web server vouches for.
  const signIn = `$_SERVER['PHP_AUTH_USER'] = 'admin'; $_SERVER['PHP_AUTH_PW'] = '${PASSWORD}';`;
  writeFileSync(first, `<?php define('DOKU_CONF', '${conf}/'); ${signIn}`);
  const origin = await servePhp(stage, '/usr/share/dokuwiki', conf, first);
  await openBrowser(stage.desktop, `${origin}/doku.php?id=start`, /^start \[Team Wiki\]/);

  const files = (folder: string) =>
    readdirSync(join(data, folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => basename(name).includes('.'))
      .map((name) => [name, readFileSync(join(data, folder, name))] as const);
  const facts = watchFacts(() => [
    ...files('pages').map(([name, text]) => `page ${name.replace(/\.txt$/, '')}: ${String(text).trim()}`),
    ...files('media').map(([name, content]) => `media ${name}: ${digest(content)}`),
    ...settingsOf(conf),
  ]);
  const changes = (id: string) => readFileSync(join(data, 'meta', `${id}.changes`), 'utf8').trim();
  return { ...facts, summary: (id) => changes(id).split('\n').at(-1)?.split('\t')[5] };
}
