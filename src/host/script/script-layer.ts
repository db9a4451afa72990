import { join } from 'node:path';
import type { Move } from '../../core/act/move.ts';
import type { ScriptPlan, ScriptResult, Scripts } from '../../core/act/scripts.ts';
import { Fault, messageOf } from '../../core/errors.ts';
import type { Snapshot } from '../../core/perceive/snapshot.ts';
import { windowsNamed } from '../../core/perceive/target/naming.ts';
import type { OfferSource } from '../../core/planners/recipe/offer.ts';
import { checkedArgs } from '../../core/planners/recipe/values.ts';
import { PUT_BACK } from '../../core/planners/undo/change.ts';
import type { Desktop, Progress } from '../../core/ports.ts';
import type { FileWatch } from '../../core/run/traces.ts';
import { appsOf, isAllowed, recipeNamed, usageOf } from '../../core/script/catalogue.ts';
import { commandBook, DICTIONARY } from '../../core/script/dictionary.ts';
import { pickInstance } from '../../core/script/instances.ts';
import type { AppListing } from '../../core/script/listing.ts';
import { obstacleOf } from '../../core/script/machine.ts';
import { extensionOf } from '../../core/script/posix-path.ts';
import { BundleId } from '../../core/script/recipe.ts';
import { isWebAddress, siteNamed } from '../../core/script/sites.ts';
import { foldersTitled, watchFiles } from './file-watch.ts';
import { LocalMachine } from './local-machine.ts';
import { linuxOpener } from './open-url.ts';
import { type Job, perform } from './perform.ts';
import { PriorityFile } from './priority-file.ts';
import { runProgram } from './program.ts';
import { putBack } from './put-back.ts';
import { type Loaded, loadCatalogue, requireReadable } from './recipe-files.ts';

const OPENS_WITHIN_MS = 20_000;

/** Recipes for the deciders to choose and the actor to run. */
export class ScriptLayer implements Scripts {
  /** Where the user's own recipes go. */
  readonly folder: string;
  readonly priority: PriorityFile;
  readonly #desktop: Desktop;
  readonly #home: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #machine: LocalMachine;
  /** Each run or act reads the user's files once, and is told each thing once. */
  readonly #calls = new WeakMap<Progress, { catalogue: Promise<Loaded>; told: Set<string> }>();

  constructor(desktop: Desktop, home: string, env: NodeJS.ProcessEnv) {
    this.folder = join(home, 'recipes');
    this.priority = new PriorityFile(this.folder);
    this.#desktop = desktop;
    this.#home = home;
    this.#env = env;
    this.#machine = new LocalMachine(desktop, home, env);
  }

  readonly offers: OfferSource = async (clause, situation, progress) => {
    // It needs the goal reader, which `observe` and `act` never load.
    const [{ offersFor }, catalogue] = await Promise.all([
      import('../../core/planners/recipe/offers.ts'),
      this.#load(progress),
    ]);
    const once: Progress = {
      signal: progress.signal,
      checkpoint: () => progress.checkpoint(),
      notice: (text) => this.#tell(progress, text),
    };
    return offersFor(clause, situation, { catalogue, machine: this.#machine, progress: once });
  };

  async plan(move: Move, progress: Progress): Promise<ScriptPlan> {
    if (move.value === PUT_BACK) return { app: { app: 'Files', appId: 'files' }, irreversible: null };
    const { app, recipe, args } = await this.#jobOf(move, progress);
    const reason = recipe.warning ?? `This cannot be undone: ${recipe.does}.`;
    const instance = app.instances && pickInstance(await this.#machine.instances(app), args.instance ?? null);
    const program = instance ? instance.name.replace(/\.instance.*/, '') : null;
    return {
      app: { app: program ?? app.name, appId: program ?? app.bundle ?? app.id },
      irreversible: recipe.undoable ? null : { reason, covers: [] },
    };
  }

  async run(move: Move, progress: Progress): Promise<ScriptResult> {
    if (move.value === PUT_BACK) return putBack(move.args ?? {}, this.#trash);
    const job = await this.#jobOf(move, progress);
    const { app, args } = job;
    const refuse = (reason: string) => ({ ok: false as const, reason });
    const catalogue = await this.#load(progress);
    if (!isAllowed(catalogue, app.id))
      return refuse(catalogue.priorityFault ?? `priority.json says never to script ${app.name}.`);
    const probe = await this.#machine.probe(app);
    const obstacle = obstacleOf(app, probe);
    if (app.instances && !obstacle) {
      const instances = await this.#machine.instances(app);
      const instance = pickInstance(instances, args.instance ?? null);
      const names = instances.map(({ name }) => name).join(', ');
      if (!instance) return refuse(names ? `Choose with instance= among ${names}.` : `No ${app.name} is running.`);
      job.args = { ...args, instance: instance.name };
    }
    const setting = { env: this.#env, disk: this.#machine, mayAskConsent: probe.consent === 'unknown' };
    const control = { signal: progress.signal, checkpoint: () => progress.checkpoint() };
    const result = obstacle ? refuse(obstacle) : await perform(job, setting, control);
    // The panel gives a notice its button to the settings.
    if (!result.ok && result.reason.endsWith('Automation.')) this.#tell(progress, result.reason);
    return result;
  }

  /** For one run, so that what it moves or renames can be put back. */
  watchFiles(progress: Progress): FileWatch {
    const disk = this.#machine;
    const foldersShown = async (snapshot: Snapshot) => {
      const { folderShown, isWindowOf } = await import('../../core/planners/recipe/front.ts');
      const app = (await this.#load(progress)).apps.find(({ id }) => id === 'files' || id === 'finder');
      const listsFiles =
        snapshot.items.filter(({ label, role }) => role !== 'tab' && extensionOf(label) !== '' && !label.includes(' '))
          .length > 1;
      if (
        !app ||
        !snapshot.target ||
        !(isWindowOf(app, snapshot.target) || (listsFiles && !app.bundle && snapshot.url === null))
      )
        return [];
      // On a Mac, looking through the home would bring up a consent dialog for each of its folders.
      if (app.bundle)
        return [
          (await disk.probe(app)).consent === 'granted' ? await disk.read(app, 'folder', progress) : null,
        ].flatMap((one) => one?.replace(/(?<=.)\/$/, '') ?? []);
      const shown = await folderShown(snapshot, disk);
      return shown ? [shown] : foldersTitled(snapshot, disk.home);
    };
    return watchFiles({ disk, trash: this.#trash, foldersShown });
  }

  get #trash(): string {
    const { home } = this.#machine;
    if (this.#desktop.platform === 'darwin') return join(home, '.Trash');
    return join(this.#env.XDG_DATA_HOME || join(home, '.local', 'share'), 'Trash', 'files');
  }

  async siteNamed(name: string, progress: Progress): Promise<string | null> {
    return siteNamed((await this.#load(progress)).sites, name);
  }

  async openUrl(url: string, progress: Progress): Promise<boolean> {
    const catalogue = await this.#load(progress);
    if (!isWebAddress(url) || !isAllowed(catalogue, '*')) return false;
    const { windows } = await this.#desktop.call('windows', {}, { signal: progress.signal });
    const [browser] = windowsNamed('browser', windows).filter(({ kind }) => kind === 'normal');
    const options = {
      env: this.#env,
      signal: AbortSignal.any([progress.signal, AbortSignal.timeout(OPENS_WITHIN_MS)]),
    };
    const known = catalogue.apps.find(({ bundle }) => bundle && bundle === browser?.appId);
    if (known && !isAllowed(catalogue, known.id)) return false;
    // Launch Services needs no consent, and reaches browsers that have no dictionary.
    const onMac = ['open', ...(browser ? ['-b', browser.appId] : []), url];
    const command = this.#desktop.platform === 'darwin' ? onMac : await linuxOpener(url, browser, options);
    if (!command) return false;
    try {
      await runProgram(command, { ...options, launches: true });
      return true;
    } catch (error) {
      progress.signal.throwIfAborted();
      progress.notice(`The address could not be handed to a browser, so it is typed in. ${messageOf(error)}`);
      return false;
    }
  }

  async isOn(progress: Progress): Promise<boolean> {
    return isAllowed(await this.#load(progress), '*');
  }

  /** Every app in the order in which it is tried, or the `only` one, as it is probed now. */
  async list(progress: Progress, only?: string): Promise<AppListing[]> {
    const catalogue = await this.#load(progress);
    const apps = catalogue.apps.filter(({ id }) => only === undefined || id === only);
    if (only !== undefined && apps.length === 0) {
      requireReadable(catalogue, only);
      throw new Fault(
        'usage',
        `There is no app '${only}': choose from ${catalogue.apps.map(({ id }) => id).join(', ')}.`,
      );
    }
    const listings = apps.map(async (app) => ({
      id: app.id,
      name: app.name,
      allowed: isAllowed(catalogue, app.id),
      ...(await this.#machine.probe(app)),
      recipes: app.recipes.map((recipe) => {
        const { id, does, undoable } = recipe;
        return { id: `${app.id}.${id}`, usage: usageOf(app, recipe), does, undoable };
      }),
    }));
    return Promise.all(listings);
  }

  async #jobOf({ value, args = {} }: Move, progress: Progress): Promise<Job> {
    if (value === DICTIONARY && this.#desktop.platform === 'darwin') return this.#commandJob(args);
    const catalogue = await this.#load(progress);
    const found = recipeNamed(catalogue, value ?? '');
    if (found) return { ...found, args: checkedArgs(found.app, found.recipe, args, this.#machine.home) };
    requireReadable(catalogue, value ?? '');
    const ids = catalogue.apps.flatMap(({ id, recipes }) => recipes.map((recipe) => `${id}.${recipe.id}`));
    throw new Fault('usage', `There is no recipe '${value}': \`farthing recipes\` explains ${ids.join(', ')}.`);
  }

  async #commandJob({ app: bundle = '', command: name }: Record<string, string>): Promise<Job> {
    const commands = BundleId.safeParse(bundle).success ? await this.#machine.commandsOf(bundle) : [];
    const command = commands.find((one) => one.name === name);
    const [app] = command ? appsOf([commandBook(bundle, command)], 'darwin', []) : [];
    if (app?.recipes[0]) return { app, recipe: app.recipes[0], args: {} };
    const names = commands.map((one) => one.name).join(', ') || 'none';
    throw new Fault('usage', `Write \`dictionary app=<bundle id> command=<name>\`. That app's commands: ${names}.`);
  }

  async #load(progress: Progress): Promise<Loaded> {
    const call = this.#calls.get(progress) ?? {
      catalogue: loadCatalogue(this.#home, this.#desktop.platform).then(async (loaded) => ({
        ...loaded,
        apps: await Promise.all(loaded.apps.map((app) => this.#machine.located(app))),
      })),
      told: new Set<string>(),
    };
    this.#calls.set(progress, call);
    const catalogue = await call.catalogue;
    for (const problem of catalogue.problems) this.#tell(progress, problem);
    return catalogue;
  }

  #tell(progress: Progress, text: string): void {
    const told = this.#calls.get(progress)?.told;
    if (!told?.has(text)) progress.notice(text);
    told?.add(text);
  }
}
