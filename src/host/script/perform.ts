/** Runs one recipe, and finds out from outside it whether it worked. */
import { lstat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ScriptResult } from '../../core/act/scripts.ts';
import { Fault } from '../../core/errors.ts';
import { isPath } from '../../core/planners/recipe/values.ts';
import type { Progress } from '../../core/ports.ts';
import type { App, AppRecipe } from '../../core/script/catalogue.ts';
import type { Disk } from '../../core/script/machine.ts';
import { joinPath, nameOf } from '../../core/script/posix-path.ts';
import type { Param, RecipeStep } from '../../core/script/recipe.ts';
import { type Args, fill } from '../../core/script/template.ts';
import { ScriptFailure } from './failure.ts';
import { runStep } from './step.ts';

export interface Job {
  app: App;
  recipe: AppRecipe;
  args: Args;
}

/** Apps answer a command before they have carried it out. */
const TAKES_EFFECT_MS = 3000;
const POLL_MS = 25;
/** The first Apple event waits for the user to answer the consent dialog. */
export const CONSENT_MS = 120_000;

/** The parameters as the scripts know them. */
export function scriptParams({ params, creates }: AppRecipe): Record<string, Param> {
  return creates ? { ...params, target: { type: 'path' } } : params;
}

function changeOf({ recipe, args }: Job): string {
  const shown = Object.entries(args).map(([name, value]) => {
    const param = recipe.params[name];
    const plain = param?.type === 'choice' || param?.type === 'number';
    return [name, plain ? value : `'${param && isPath(param) ? nameOf(value) : value}'`];
  });
  return fill(recipe.did ?? recipe.does, Object.fromEntries(shown));
}

/** Why the files are not as the recipe needs them, or null. */
async function obstacleOnDisk({ app, recipe, args }: Job, target: string | null, disk: Disk): Promise<string | null> {
  for (const [name, param] of Object.entries(recipe.params)) {
    const path = args[name];
    if (!isPath(param) || path === undefined) continue;
    const kind = await disk.kindOf(path);
    if (!kind) return `'${path}' does not exist.`;
    if (param.type !== 'path' && kind !== param.type) return `'${path}' is not a ${param.type}.`;
    if (param.type !== 'path') continue;
    if (target?.startsWith(`${path}/`)) return `'${nameOf(path)}' cannot go inside itself.`;
    // An alias to a link is an alias to what it leads to.
    if (app.bundle && recipe.removes && (await lstat(path)).isSymbolicLink())
      return `'${nameOf(path)}' is a link, and ${app.name} would act on what it leads to.`;
  }
  const removed = recipe.removes && joinPath(fill(recipe.removes, args));
  if (removed && `${disk.home}/`.startsWith(removed.replace(/\/?$/, '/')))
    return `'${removed}' holds your home folder.`;
  return target && (await disk.kindOf(target)) ? `'${target}' already exists, and nothing is overwritten.` : null;
}

export async function perform(
  job: Job,
  { env, disk, mayAskConsent }: { env: NodeJS.ProcessEnv; disk: Disk; mayAskConsent: boolean },
  { signal, checkpoint }: Pick<Progress, 'signal' | 'checkpoint'>,
): Promise<ScriptResult> {
  const { app, recipe } = job;
  const { way, creates, removes, opens } = recipe;
  const spelled = Object.entries(job.args).map(([name, value]) => [name, way.values?.[name]?.[value] ?? value]);
  const target = creates ? joinPath(fill(creates, job.args)) : null;
  const args: Args = { ...Object.fromEntries(spelled), ...(target && { target }) };
  const timeoutMs = recipe.timeoutSeconds * 1000 + (mayAskConsent ? CONSENT_MS : 0);
  const step = (one: RecipeStep, launches = false) =>
    runStep(one, { app, env, params: scriptParams(recipe), args, signal, timeoutMs, launches });
  const already: ScriptResult = { ok: true, changes: [], verified: true };

  if (target && recipe.keepsFolder && (await disk.kindOf(target)) === 'folder') return already;
  const obstacle = await obstacleOnDisk(job, target, disk);
  if (obstacle) return { ok: false, reason: obstacle };

  const expected = way.expect === undefined ? undefined : fill(way.expect, args);
  const checked = Boolean(way.check || creates || removes);
  let before: string | undefined;
  const happened = async () => {
    if (target && !(await disk.kindOf(target))) return false;
    if (removes && (await disk.kindOf(joinPath(fill(removes, job.args))))) return false;
    if (!way.check) return true;
    const now = await step(way.check).catch(() => signal.throwIfAborted());
    return now !== undefined && (expected === undefined ? now !== before : now === expected);
  };
  const comesAbout = async () => {
    for (const deadline = Date.now() + TAKES_EFFECT_MS; !(await happened()); await sleep(POLL_MS)) {
      signal.throwIfAborted();
      if (Date.now() > deadline) return false;
    }
    return true;
  };
  const done: ScriptResult = { ok: true, changes: [changeOf(job)], verified: checked, opens };

  let sent = false;
  try {
    before = way.check && (await step(way.check));
    if (expected !== undefined && before === expected) return already;
    await checkpoint();
    sent = true;
    const output = await step(way.run, opens).catch((error) => {
      if (way.otherwise && error instanceof ScriptFailure && error.kind === 'absent') return step(way.otherwise, opens);
      throw error;
    });
    if (recipe.answers) {
      const answer = output || (way.otherwise && (await step(way.otherwise)));
      return { ok: true, changes: [], verified: true, output: answer || 'nothing' };
    }
    if (!checked || (await comesAbout())) return done;
    // Music cannot name a streamed song, so the check is blank before and after. Called a failure, it would be done again.
    if (app.bundle && expected === undefined && before === '') return { ...done, verified: false };
    return { ok: false, reason: `${app.name} took the command, but nothing was seen to come of it.` };
  } catch (error) {
    if (!(error instanceof ScriptFailure)) throw error;
    if (error.kind !== 'timeout' || !sent || recipe.answers) return { ok: false, reason: error.message };
    // A copy that was cut short leaves a file too, so a new file alone proves nothing.
    if ((way.check || removes || recipe.keepsFolder) && (await comesAbout())) return done;
    // Asking for a state twice does no harm. Anything else would be done twice if the app caught up.
    if (expected !== undefined && recipe.undoable) return { ok: false, reason: error.message };
    throw new Fault('refused', `${error.message} It may still be done, or be half done: look before trying again.`);
  }
}
