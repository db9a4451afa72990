/** Gitea from conda-forge, holding sam's repository garden-app. */
import { ok } from 'node:assert';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { openBrowser } from '../../../e2e/harness/desktop.ts';
import { isRoot } from '../../../scripts/setup/shell.mjs';
import type { Stage } from '../../eval/stage/stage.ts';
import { fromConda, kept } from '../install.ts';
import { type Facts, sqliteRows, watchFacts } from './facts.ts';
import { freePort, handOver, listening, reachable, serverFolder, unprivileged } from './loopback-server.ts';

export const README = '# Garden App\nTracks your plnats.';
const REPOSITORY = 'repos/sam/garden-app';
const LABELS = { bug: '#ee0701', enhancement: '#84b6eb', question: '#cc317c' };
const ISSUES = [
  { title: 'Crash when adding a photo', labels: [1] },
  { title: 'Add dark mode' },
  { title: 'Wrong watering date', labels: [1] },
  { title: 'Install fails', labels: [1], closed: true },
];

/** Signs every request in as sam, as a company's reverse proxy would. */
const PROXY = `
const http = require('node:http');
const [from, port] = process.argv.slice(1).map(Number);
http.createServer((asked, answer) => {
  const headers = { ...asked.headers, 'x-webauth-user': 'sam' };
  const onward = http.request({ host: '127.0.0.1', port, path: asked.url, method: asked.method, headers }, (reply) =>
    reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
  asked.pipe(onward.on('error', () => answer.destroy()));
}).listen(from, '127.0.0.1');`;

const FACTS = `
SELECT '#' || "index" || iif(is_closed, ' closed: ', ' open: ') || name || iif(content = '', '', ' / ' || content) FROM issue;
SELECT '#' || "index" || ' label ' || label.name FROM issue_label JOIN issue ON issue.id = issue_id JOIN label ON label.id = label_id;
SELECT '#' || "index" || ' assigned to ' || user.name FROM issue_assignees JOIN issue ON issue.id = issue_id JOIN user ON user.id = assignee_id;
SELECT '#' || "index" || ' comment: ' || comment.content FROM comment JOIN issue ON issue.id = issue_id WHERE type = 0;
SELECT '#' || "index" || ' milestone ' || milestone.name FROM issue JOIN milestone ON milestone.id = milestone_id;
SELECT 'label ' || name || ' ' || color FROM label;
SELECT 'milestone ' || name || iif(is_closed, ' closed', ' open') FROM milestone;
SELECT 'repository ' || name FROM repository;
SELECT 'release ' || tag_name FROM release;`;

const seed = () => join(kept('gitea'), 'data');

/** Writes the settings for a server in `folder`, and gives a maker of its command lines. */
async function configure(folder: string, port: number, shownPort: number) {
  const settings = `RUN_USER = ${isRoot ? 'nobody' : userInfo().username}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${shownPort}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
ENABLE_REVERSE_PROXY_AUTHENTICATION = true
ENABLE_REVERSE_PROXY_AUTHENTICATION_API = true
[cron.update_checker]
ENABLED = false
`;
  writeFileSync(join(folder, 'app.ini'), settings);
  // Before the program is there: a hard link shares its owner with the install.
  handOver(folder);
  const installed = join(fromConda('gitea', ['gitea=1.25']), 'bin', 'gitea');
  const program = await reachable(installed, join(folder, 'gitea'));
  const place = ['--work-path', folder, '--config', join(folder, 'app.ini')];
  return (...args: string[]) => unprivileged('env', `HOME=${folder}`, 'PATH=/usr/bin:/bin', program, ...place, ...args);
}

async function call(port: number, method: string, path: string, body: object): Promise<void> {
  const headers = { 'content-type': 'application/json', 'x-webauth-user': 'sam' };
  const reply = await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  ok(reply.ok, `Gitea refused ${path}: ${await reply.text()}`);
}

async function fill(port: number): Promise<void> {
  const post = (path: string, body: object) => call(port, 'POST', path, body);
  await post('user/repos', { name: 'garden-app', default_branch: 'main' });
  await post(`${REPOSITORY}/contents/README.md`, { content: btoa(`${README}\n`), message: 'First commit' });
  for (const [name, color] of Object.entries(LABELS)) await post(`${REPOSITORY}/labels`, { name, color });
  for (const issue of ISSUES) await post(`${REPOSITORY}/issues`, issue);
}

export async function installGitea(): Promise<void> {
  if (existsSync(seed())) return;
  const folder = mkdtempSync(join(tmpdir(), 'farthing-gitea-'));
  try {
    const port = await freePort();
    const gitea = await configure(folder, port, port);
    const sam = ['--username=sam', '--email=sam@example.org', '--random-password', '--must-change-password=false'];
    execFileSync(...gitea('migrate'), { cwd: folder });
    execFileSync(...gitea('admin', 'user', 'create', ...sam), { cwd: folder });
    const server = spawn(...gitea('web'), { cwd: folder, stdio: 'ignore' });
    const ended = once(server, 'exit');
    try {
      await listening(port);
      await fill(port);
    } finally {
      server.kill();
      await ended;
    }
    cpSync(join(folder, 'data'), `${seed()}.part`, { recursive: true });
    renameSync(`${seed()}.part`, seed());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export interface Forge extends Facts {
  /** Where main was at the start. */
  firstCommit: string;
  git(...args: string[]): string;
  /** Calls Gitea's API at a path inside the repository. */
  api(method: string, path: string, body: object): Promise<void>;
}

/** Shows the repository's home page. Its facts are those of `FACTS`, each branch's commits, and main's files. */
export async function openGitea(stage: Stage): Promise<Forge> {
  const folder = serverFolder(stage, 'gitea');
  cpSync(seed(), join(folder, 'data'), { recursive: true });
  const [port, shownPort] = await Promise.all([freePort(), freePort()]);
  const gitea = await configure(folder, port, shownPort);
  stage.desktop.launch(...gitea('web'), { cwd: folder });
  stage.desktop.launch(process.execPath, ['-e', PROXY, String(shownPort), String(port)]);
  await Promise.all([listening(port), listening(shownPort)]);
  await openBrowser(stage.desktop, `http://127.0.0.1:${shownPort}/sam/garden-app`, /garden-app - .*Gitea/);

  const repository = join(folder, 'data/gitea-repositories/sam/garden-app.git');
  const git = (...args: string[]) =>
    execFileSync('git', [`--git-dir=${repository}`, ...args], { encoding: 'utf8' }).trim();
  const files = () => git('ls-tree', '-r', '--name-only', 'main').split('\n');
  const facts = watchFacts(() => [
    ...sqliteRows(join(folder, 'data/gitea.db'), FACTS),
    ...git('for-each-ref', '--format=branch %(refname:short) at %(objectname)').split('\n'),
    ...files().map((name) => `${name}: ${git('show', `main:${name}`)}`),
  ]);
  return {
    ...facts,
    firstCommit: git('rev-parse', 'main'),
    git,
    api: (method, path, body) => call(port, method, `${REPOSITORY}/${path}`, body),
  };
}
