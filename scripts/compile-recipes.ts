/** Compiles every AppleScript recipe against its app's own dictionary. Only a Mac can, and only for the apps it has. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { appleScriptOf } from '../src/core/script/applescript.ts';
import { stepsOf } from '../src/core/script/recipe.ts';
import { MacApps } from '../src/host/script/mac-apps.ts';
import { scriptParams } from '../src/host/script/perform.ts';
import { loadCatalogue } from '../src/host/script/recipe-files.ts';

/** Every Mac has these, so one that is not found is a fault in the search. */
const ALWAYS_THERE = /^com\.apple\.(?!Pages|Numbers|Keynote)/;

/** The ids of other apps that must not be skipped. */
const required = process.argv.slice(2);
const { apps, problems } = await loadCatalogue(null, 'darwin');
const folder = mkdtempSync(join(tmpdir(), 'farthing-recipes-'));
const macApps = new MacApps(join(folder, 'probes.json'), process.env);
const failures = [...problems];

for (const app of apps) {
  if (app.bundle && !(await macApps.find(app.bundle))?.scriptable) {
    if (ALWAYS_THERE.test(app.bundle) || required.includes(app.id))
      failures.push(`${app.name} was not found, or has no dictionary.`);
    else console.log(`skipped   ${app.name}: it is not installed`);
    continue;
  }
  const scripts = [
    ...[app.probe, app.folder, app.active].map((step) => ({ id: app.id, step, params: {} })),
    ...app.recipes.flatMap((recipe) =>
      stepsOf(recipe.way).map((step) => ({ id: `${app.id}.${recipe.id}`, step, params: scriptParams(recipe) })),
    ),
  ];
  for (const { id, step, params } of scripts) {
    if (!step?.applescript) continue;
    const input = appleScriptOf(step.applescript, app.bundle, params);
    const output = join(folder, 'recipe.scpt');
    const { status, stderr, error } = spawnSync('osacompile', ['-o', output], {
      input,
      encoding: 'utf8',
      timeout: 60_000,
    });
    if (status === 0) console.log(`compiled  ${id}`);
    else failures.push(`${id}: ${error?.message ?? stderr.trim()}`);
  }
}

rmSync(folder, { recursive: true });
for (const failure of failures) console.error(`FAILED    ${failure}`);
process.exitCode = failures.length > 0 ? 1 : 0;
