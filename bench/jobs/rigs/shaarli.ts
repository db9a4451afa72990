/** Debian's Shaarli, with its settings and bookmarks in the desktop's own folder. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openBrowser } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { type Facts, watchFacts } from './facts.ts';
import { freePort, listening, serverFolder } from './loopback-server.ts';
import { rest } from './real-input.ts';

const CODE = '/usr/share/shaarli';
const [LOGIN, PASSWORD, SALT] = ['robin', 'only-for-the-bench', 'bench-salt'];
/** Shaarli would otherwise visit the address of a new bookmark for its title. */
const OFFLINE = ['allow_url_fopen=0', 'disable_functions=curl_init'];

/** Title, address, tags, visibility and description, from the top of the list. */
export const LINKS = [
  'Lentil soup|https://example.org/lentil-soup|recipes|public|Simmer for 35 minutes',
  'Easy flatbread|https://example.org/flatbread|baking recipes|public|',
  'Fixing a puncture|https://example.org/puncture|bike toread|public|',
  'Coast cycle route|https://example.org/coast-route|bike travel|public|',
  'Staff rota|https://example.com/rota|work|public|',
  'Spring sale|https://example.net/sale|shopping|public|Ended in April',
  'Pension guide|https://example.com/pension|money toread|private|',
];

const WRITE_LINKS = String.raw`
require '${CODE}/autoload.php';
require_once '${CODE}/application/Utils.php';
require_once '${CODE}/application/http/UrlUtils.php';
require_once '${CODE}/application/bookmark/LinkUtils.php';
$all = new Shaarli\Bookmark\BookmarkArray();
foreach (array_slice($argv, 2) as $id => $link) {
  [$title, $url, $tags, $visibility, $description] = explode('|', $link);
  $all[$id] = (new Shaarli\Bookmark\Bookmark())->setCreated(new DateTime("2024-05-20 10:00 -$id days"))->setId($id)
    ->setTitle($title)->setUrl($url)->setTagsString($tags)->setPrivate($visibility === 'private')
    ->setDescription($description);
}
file_put_contents($argv[1], '<?php /* ' . base64_encode(gzdeflate(serialize($all))) . ' */ ?>');
`;

const READ_LINKS = `
require '${CODE}/autoload.php';
require_once '${CODE}/application/Utils.php';
$lines = [];
foreach (unserialize(gzinflate(base64_decode(substr(file_get_contents($argv[1]), 9, -6)))) as $one) {
  $tags = $one->getTags();
  sort($tags);
  $visibility = ($one->isPrivate() ? 'private' : 'public') . ($one->isSticky() ? ' pinned' : '');
  $url = $one->isNote() ? 'note' : $one->getUrl();
  $lines[] = implode('|', [$one->getTitle(), $url, implode(' ', $tags), $visibility, trim($one->getDescription())]);
}
echo json_encode($lines);
`;

const sha1 = (text: string) => createHash('sha1').update(text).digest('hex');
const php = (code: string, ...args: string[]) => execFileSync('php', ['-r', code, '--', ...args], { encoding: 'utf8' });
const HASH = sha1(PASSWORD + LOGIN + SALT);

const settings = (data: string) => ({
  credentials: { login: LOGIN, salt: SALT, hash: HASH },
  general: { title: 'My links', timezone: 'Europe/London', header_link: '/', retrieve_description: false },
  privacy: { default_private_links: false, hide_public_links: false },
  security: { session_protection_disabled: false, open_shaarli: false },
  updates: { check_updates: false },
  thumbnails: { mode: 'none' },
  feed: { rss_permalinks: true },
  api: { enabled: false, secret: 'only-for-the-bench' },
  resource: {
    data_dir: data,
    config: `${data}/config.php`,
    datastore: `${data}/datastore.php`,
    ban_file: `${data}/ipbans.php`,
    updates: `${data}/updates.txt`,
    log: `${data}/log.txt`,
    update_check: `${data}/lastupdatecheck.txt`,
    history: `${data}/history.php`,
    raintpl_tmp: `${data}/tmp/`,
    thumbnails_cache: `${data}/cache`,
    page_cache: `${data}/pagecache`,
  },
});

/** Of the settings, only those that the scene fixes: saving them also writes out every default. */
function settingsOf(data: string): string[] {
  const saved = JSON.parse(
    readFileSync(join(data, 'config.json.php'), 'utf8').replace(/^<\?php \/\*|\*\/ \?>\s*$/g, ''),
  );
  return Object.entries(settings(data)).flatMap(([group, values]) =>
    Object.keys(values).map((key) => `${group}.${key}: ${saved[group]?.[key]}`),
  );
}

/** Debian's entry page names the settings' place, so the site is links to its code around a changed copy of that page. */
function writeSite(site: string, data: string): void {
  for (const name of readdirSync(CODE).filter((one) => one !== 'index.php')) {
    symlinkSync(join(CODE, name), join(site, name));
  }
  const signedIn = `$_COOKIE['shaarli_staySignedIn'] = '${sha1(`${HASH}127.0.0.1${SALT}`)}';`;
  const entry = readFileSync(join(CODE, 'index.php'), 'utf8');
  writeFileSync(
    join(site, 'index.php'),
    entry.replace('new ConfigManager();', `new ConfigManager('${data}/config'); ${signedIn}`),
  );
}

/** Shows the list, logged in. Its facts are bookmarks as in `LINKS`, and `<group>.<setting>: <value>`. */
export async function openLinks(stage: Stage): Promise<Facts> {
  const [site, data] = [serverFolder(stage, 'shaarli'), serverFolder(stage, 'shaarli-data')];
  for (const name of ['tmp', 'cache', 'pagecache']) mkdirSync(join(data, name));
  mkdirSync(stage.path('Downloads'));
  writeSite(site, data);
  writeFileSync(join(data, 'config.json.php'), `<?php /*\n${JSON.stringify(settings(data))}\n*/ ?>`);
  php(WRITE_LINKS, join(data, 'datastore.php'), ...LINKS);
  const port = await freePort();
  const flags = [...OFFLINE, `session.save_path=${data}`].flatMap((one) => ['-d', one]);
  stage.desktop.launch('php', [...flags, '-S', `127.0.0.1:${port}`, '-t', site]);
  await listening(port);
  await openBrowser(stage.desktop, `http://127.0.0.1:${port}/`, /^My links/);
  await rest();
  return watchFacts(() => [...JSON.parse(php(READ_LINKS, join(data, 'datastore.php'))), ...settingsOf(data)]);
}
