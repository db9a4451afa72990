import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { openBrowser } from '../../../e2e/harness/desktop.ts';
import { run } from '../../../scripts/setup/shell.mjs';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';
import { sqliteRows, watchFacts } from './facts.ts';
import { freePort, listening, serverFolder } from './loopback-server.ts';
import { rest } from './real-input.ts';

const python = () => join(kept('trac'), 'python/bin/python');
const seed = () => join(kept('trac'), 'seed');

const SEED = `
import sys
from datetime import datetime, timedelta, timezone
from trac.admin.console import run
from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket
from trac.wiki.model import WikiPage

run([sys.argv[1], 'initenv', 'Fernwick Bike Hire', 'sqlite:db/trac.db'])
env = Environment(sys.argv[1])
env.config.set('header_logo', 'src', '')
env.config.save()
PermissionSystem(env).grant_permission('nadia', 'TRAC_ADMIN')
for table in ('component', 'milestone', 'version'): env.db_transaction('DELETE FROM ' + table)
owners = {'Booking': 'tomas', 'Payments': 'priya', 'Website': 'owen'}
for name, owner in owners.items():
    component = Component(env)
    component.name, component.owner = name, owner
    component.insert()
for name, month in [('Spring Release', 4), ('Summer Release', 7), ('Backlog', None)]:
    milestone = Milestone(env)
    milestone.name, milestone.due = name, month and datetime(2031, month, 15, 12, tzinfo=timezone.utc)
    milestone.insert()
for day, (summary, kind, component, priority, milestone, status) in enumerate([
    ('Card charged twice on retry', 'defect', 'Payments', 'critical', 'Spring Release', 'accepted'),
    ('Calendar allows return date before pickup', 'defect', 'Booking', 'major', 'Spring Release', 'assigned'),
    ('Add child seat option', 'enhancement', 'Booking', 'minor', 'Summer Release', 'assigned'),
    ('Footer shows old opening hours', 'defect', 'Website', 'trivial', 'Spring Release', 'assigned'),
    ('Customer billed two times after timeout', 'defect', 'Payments', 'major', 'Backlog', 'assigned'),
    ('Station map blank on phones', 'defect', 'Website', 'major', 'Spring Release', 'closed'),
    ('Renew site certificate', 'task', 'Website', 'major', 'Summer Release', 'assigned'),
    ('Refund stuck as pending', 'defect', 'Payments', 'major', 'Summer Release', 'assigned'),
]):
    ticket = Ticket(env)
    ticket.populate(dict(
        summary=summary, type=kind, component=component, priority=priority, milestone=milestone, status=status,
        owner=owners[component], reporter='nadia', resolution='fixed' if status == 'closed' else '',
        description='', keywords='', cc=''))
    ticket.insert(datetime.now(timezone.utc) - timedelta(days=10 - day))
page = WikiPage(env, 'ReleaseChecklist')
page.text = '= Release checklist =\\n * Run the tests\\n * Deploy to live\\n * Tell the shop staff\\n'
page.save('nadia', '')
`;

/** Every request is nadia's, as behind a web server that has authenticated her. */
const SERVE = `
import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from trac.web.main import dispatch_request

def application(environ, respond):
    environ.update({'trac.env_path': sys.argv[1], 'REMOTE_USER': 'nadia'})
    return dispatch_request(environ, respond)

class Server(ThreadingMixIn, WSGIServer):
    request_queue_size = 32

make_server('127.0.0.1', int(sys.argv[2]), application, Server).serve_forever()
`;

const FIELDS = ['summary', 'description', 'type', 'component', 'priority', 'milestone', 'owner', 'cc', 'keywords'];
const FACTS = `
${FIELDS.map((field) => `SELECT '#' || id || ' ${field}: ' || ${field} FROM ticket WHERE ${field} != '';`).join('\n')}
SELECT '#' || id || ' is ' || trim(status || ' ' || ifnull(resolution, '')) FROM ticket;
SELECT '#' || ticket || ' comment ' || oldvalue || ': ' || newvalue FROM ticket_change
  WHERE field = 'comment' AND newvalue != '';
SELECT 'milestone ' || name || iif(due, ' due ' || date(due / 1000000, 'unixepoch'), '')
  || iif(completed, ' completed', '') || ifnull(description, '') FROM milestone;
SELECT 'component ' || name || ' of ' || ifnull(owner, '') FROM component;
SELECT 'page ' || name || ': ' || replace(text, char(13), '') FROM wiki
  WHERE (name, version) IN (SELECT name, max(version) FROM wiki GROUP BY name);
SELECT 'attachment ' || filename FROM attachment;
SELECT 'report ' || title FROM report;
SELECT username || ' may ' || action FROM permission;
SELECT sid || ' has ' || name || ' ' || value FROM session_attribute
  WHERE authenticated AND name IN ('tz', 'name', 'email', 'language', 'lc_time', 'dateinfo') AND value != '';`;

export function installTrac(): void {
  if (existsSync(seed())) return;
  run('/usr/bin/python3', ['-m', 'venv', join(kept('trac'), 'python')]);
  // Trac imports pkg_resources, which later setuptools lack. With pytz it offers time zones by name.
  run(python(), ['-m', 'pip', 'install', '--quiet', 'Trac==1.6', 'setuptools<80', 'pytz']);
  const draft = `${seed()}-draft`;
  rmSync(draft, { recursive: true, force: true });
  execFileSync(python(), ['-c', SEED, draft]);
  renameSync(draft, seed());
}

export async function openTracker(stage: Stage) {
  const folder = serverFolder(stage, 'trac');
  cpSync(seed(), folder, { recursive: true });
  const port = await freePort();
  stage.desktop.launch(python(), ['-c', SERVE, folder, String(port)], { env: { TZ: 'UTC' } });
  await listening(port);
  await openBrowser(stage.desktop, `http://127.0.0.1:${port}/wiki`, /^Fernwick Bike Hire/);
  await rest();
  return watchFacts(() => sqliteRows(join(folder, 'db/trac.db'), FACTS));
}
