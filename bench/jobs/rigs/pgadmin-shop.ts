/** pgAdmin's desktop program from conda-forge, connected to a PostgreSQL that holds the database shop. */
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { openProgram, until } from '../../../e2e/harness/desktop.ts';
import { isRoot, outputOf, run, SetupError } from '../../../scripts/setup/shell.mjs';
import type { Stage } from '../../eval/stage/stage.ts';
import { fromConda, kept } from '../install.ts';
import { type Facts, sqliteRows, watchFacts } from './facts.ts';
import { freePort, handOver, serverFolder, unprivileged } from './loopback-server.ts';

const VERSION = '9.11';
const WEB = 'lib/python3.12/site-packages/pgadmin4';
const SHOP = `
CREATE TABLE customers(id serial PRIMARY KEY, name text, city text);
INSERT INTO customers(name, city) VALUES ('Ana Silva', 'Porto'), ('Tom Reed', 'Leeds'), ('Mei Lin', 'Leeds');
CREATE TABLE orders(id serial PRIMARY KEY, customer_id integer, amount numeric, status text);
INSERT INTO orders(customer_id, amount, status) VALUES (1, 40, 'paid'), (2, 75, 'pending'), (2, 20, 'cancelled'), (3, 110, 'paid');
CREATE TABLE tmp_import(id integer);
`;
/** Ends in `\gexec`, which runs each query that it gives. */
const FACTS = `
SELECT 'database ' || datname FROM pg_database;
SELECT lower(table_type) || ' ' || table_name || '(' || string_agg(column_name || ' ' || data_type, ', ' ORDER BY ordinal_position) || ')'
  FROM information_schema.tables JOIN information_schema.columns USING (table_schema, table_name)
  WHERE table_schema = 'public' GROUP BY table_type, table_name;
SELECT format('SELECT %L || one::text FROM %I one', table_name || ': ', table_name)
  FROM information_schema.tables WHERE table_schema = 'public' \\gexec
`;

/** PostgreSQL runs only where it was installed, and `nobody` cannot reach root's cache. */
const postgresql = () => join(isRoot ? '/var/cache/farthing' : kept('conda'), 'postgresql');
const python = () => fromConda('pgadmin-server', ['python=3.12', 'pip']);
const runtime = () => join(kept('conda'), 'pgadmin-desktop');
const seed = () => join(kept('pgadmin'), 'seed');

/** Installing pgAdmin by name does not solve. By its address, a package comes without its dependencies. */
function addressOf(name: string): string {
  const found = outputOf('micromamba', ['search', '-c', 'conda-forge', `${name}=${VERSION}`]);
  const url = found?.match(/https:\/\/\S+\.conda/)?.[0];
  if (!url) throw new SetupError(`micromamba cannot find ${name}: check the network and try again.`);
  return url;
}

function installPrograms(): void {
  if (!existsSync(join(postgresql(), 'bin'))) {
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', postgresql(), '-c', 'conda-forge', 'postgresql=18']);
  }
  if (!existsSync(join(runtime(), 'usr'))) {
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', runtime(), addressOf('pgadmin4-desktop')]);
  }
  // The Python part is its makers' own. conda-forge's build of it shows a blank page.
  run(join(python(), 'bin/python'), ['-m', 'pip', 'install', '--quiet', `pgadmin4==${VERSION}`]);
}

/** Writes pgAdmin's settings into `folder`, and gives the variables that lead it to them. */
function configure(folder: string) {
  const settings = [
    `DATA_DIR = '${join(folder, 'pgadmin')}'`,
    'SERVER_MODE = False',
    'UPGRADE_CHECK_ENABLED = False',
    'MASTER_PASSWORD_REQUIRED = False',
    'USE_OS_SECRET_STORAGE = False',
    `DEFAULT_BINARY_PATHS = {'pg': '${join(postgresql(), 'bin')}', 'ppas': ''}`,
  ];
  writeFileSync(join(folder, 'settings.py'), settings.join('\n'));
  return {
    CONFIG_DISTRO_FILE_PATH: join(folder, 'settings.py'),
    PYTHON_KEYRING_BACKEND: 'keyring.backends.fail.Keyring',
    CONDA_PREFIX: python(),
    PGADMIN4_PY_EXEC: 'bin/python',
    PGADMIN4_PY_HOME: `${WEB}/pgAdmin4.py`,
  };
}

/** Hands `folder` to the server's user, and gives a maker of the server's command lines. */
function serverIn(folder: string) {
  handOver(folder);
  // The server trusts whoever reaches its socket, which is in here.
  chmodSync(folder, 0o700);
  return (program: string, ...args: string[]) =>
    unprivileged('env', `PGDATA=${join(folder, 'data')}`, join(postgresql(), 'bin', program), ...args);
}

function psql(folder: string, database: string, input: string): string[] {
  const args = ['-XAt', '--set=ON_ERROR_STOP=1', '-h', folder, '-U', 'postgres', database];
  return execFileSync(join(postgresql(), 'bin/psql'), args, { input, encoding: 'utf8' }).split('\n').filter(Boolean);
}

export function installPgAdmin(): void {
  if (existsSync(seed()) && existsSync(postgresql())) return;
  installPrograms();
  const folder = mkdtempSync(join(tmpdir(), 'farthing-pgadmin-'));
  try {
    const server = serverIn(folder);
    const cluster = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync'];
    execFileSync(...server('initdb', ...cluster, '--wal-segsize=1'), { cwd: folder });
    const control = (...args: string[]) => execFileSync(...server('pg_ctl', ...args), { cwd: folder, stdio: 'ignore' });
    // Not in single-user mode: pgAdmin hides what is made there as the system's own.
    control('start', '-o', `-F -k ${folder} -h ''`);
    try {
      psql(folder, 'postgres', 'CREATE DATABASE shop;');
      psql(folder, 'shop', SHOP);
    } finally {
      control('stop');
    }

    // With a password file named, pgAdmin asks for no password.
    const access = { Username: 'postgres', MaintenanceDB: 'postgres', ConnectionParameters: { passfile: '.pgpass' } };
    const local = { Name: 'Local', Group: 'Servers', Host: '/', Port: 5432, ...access };
    writeFileSync(join(folder, 'servers.json'), JSON.stringify({ Servers: { 1: local } }));
    const env = { ...process.env, ...configure(folder), HOME: folder };
    for (const args of [['setup-db'], ['load-servers', join(folder, 'servers.json')]]) {
      execFileSync(join(python(), 'bin/python'), [join(python(), WEB, 'setup.py'), ...args], { env });
    }
    for (const name of ['data', 'pgadmin'])
      cpSync(join(folder, name), join(`${seed()}.part`, name), { recursive: true });
    rmSync(seed(), { recursive: true, force: true });
    renameSync(`${seed()}.part`, seed());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Opens the tree down to shop over DevTools, which then lets go of the page. */
async function expandToShop(port: number): Promise<void> {
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  try {
    const pages = () => browser.contexts().flatMap((context) => context.pages());
    const page = await until("pgAdmin's page", () => pages().find((one) => one.url().includes('/browser')));
    page.setDefaultTimeout(90_000);
    const row = (name: string) =>
      page.locator('.file-entry', { has: page.locator('.file-name', { hasText: new RegExp(`^${name}\\b`) }) });
    const path = ['Servers', 'Local', 'Databases', 'shop'];
    // A branch with one child opens that child by itself.
    for (const name of path) {
      const toggle = row(name).locator('.directory-toggle');
      await toggle.waitFor();
      await page.waitForTimeout(500);
      if (!(await toggle.getAttribute('class'))?.includes('open')) await row(name).locator('.file-name').dblclick();
    }
    await row('Schemas').waitFor();
  } finally {
    await browser.close();
  }
}

export interface Shop extends Facts {
  query(database: string, sql: string): string[];
}

/** Its facts are `database <name>`, `base table <name>(<columns>)`, `view <name>(<columns>)` and `<name>: (<row>)`. */
export async function openPgAdmin(stage: Stage): Promise<Shop> {
  const folder = serverFolder(stage, 'postgresql');
  cpSync(seed(), folder, { recursive: true });
  chmodSync(join(folder, 'data'), 0o700);
  const server = serverIn(folder);
  stage.desktop.launch(...server('postgres', '-F', '-k', folder, '-h', ''), { cwd: folder });
  sqliteRows(join(folder, 'pgadmin/pgadmin4.db'), `UPDATE server SET host = '${folder}'`);
  mkdirSync(stage.path('Documents'));
  chmodSync(stage.write('.pgpass', ''), 0o600);
  stage.write('.config/pgadmin4/config.json', JSON.stringify({ bounds: { x: 0, y: 0, width: 1270, height: 860 } }));

  const port = await freePort();
  const flags = ['--force-renderer-accessibility', '--disable-gpu', `--remote-debugging-port=${port}`];
  const command = [join(runtime(), 'usr/pgadmin4/bin/pgadmin4'), ...flags, ...(isRoot ? ['--no-sandbox'] : [])];
  await openProgram(stage.desktop, command, /^pgAdmin 4/, { env: configure(folder) });
  await expandToShop(port);

  const query = (database: string, sql: string) => psql(folder, database, sql);
  return { ...watchFacts(() => query('shop', FACTS)), query };
}
