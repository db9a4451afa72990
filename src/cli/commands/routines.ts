import type { Command } from 'commander';
import { Fault } from '../../core/errors.ts';
import { valueInWords } from '../../core/plan/in-words.ts';
import type { Step, Value } from '../../core/plan/schema.ts';
import { keysOf } from '../../core/plan/schema.ts';
import { escapeTemplate, fill } from '../../core/planners/routine/routine.ts';
import { count } from '../../core/run/format.ts';
import { homeFolder } from '../../host/paths.ts';
import { RoutineStore } from '../../host/storage/routine-store.ts';
import { jsonOption } from '../options.ts';
import { describeRoutine, print, printJson, tell } from '../output.ts';
import { type RunFlags, runGoal, withRunFlags } from './run.ts';

/** New values are quoted, so that one holding `and` or `then` stays a value. */
function goalWith(template: string, values: string[], quote: boolean): string {
  if (!quote) return fill(template, values);
  const bare = template.replace(/["“'‘](\{\d+\})["”'’]/g, '$1');
  return fill(
    bare,
    values.map((value) => (value.includes('"') ? `“${value}”` : `"${value}"`)),
  );
}

function templateOf(value: Value): string {
  if (typeof value === 'string') return escapeTemplate(value);
  if ('from' in value) return `{${value.from}}`;
  return 'join' in value ? value.join.map(templateOf).join('') : valueInWords(value);
}

/** A step in the fields that `--json` has always listed for a routine's moves. */
function asStoredMove({ do: action, on, value, args }: Step) {
  const isCommand = action === 'command';
  const {
    name,
    cell,
    role,
    in: within,
  } = isCommand
    ? {
        name: templateOf(value ?? '')
          .split(' > ')
          .at(-1),
        role: 'menuitem',
        cell: undefined,
        in: undefined,
      }
    : keysOf(on ?? '');
  const byRole: Record<string, string> = { textfield: 'type', textarea: 'type', combobox: 'select', listbox: 'select' };
  const verb = isCommand ? 'press' : action === 'set' ? (cell ? 'type' : (byRole[role ?? ''] ?? action)) : action;
  return {
    verb,
    target:
      on || isCommand
        ? {
            role: cell ? 'cell' : role,
            label: templateOf(name ?? cell ?? ''),
            row: within && [within].flat().map(templateOf),
          }
        : undefined,
    value: value === undefined || isCommand ? undefined : templateOf(value),
    args: args && Object.fromEntries(Object.entries(args).map(([key, given]) => [key, templateOf(given)])),
    effect: 'changed',
    changes: [],
  };
}

export function addRoutines(program: Command): void {
  const store = new RoutineStore(homeFolder());
  const routines = program.command('routines').description('list, run and manage what has been learned');
  routines
    .command('list', { isDefault: true })
    .description('last used first')
    .addOption(jsonOption())
    .action(async ({ json }: { json?: boolean }) => {
      const all = await store.list();
      for (const problem of store.problems) tell(problem);
      if (all.length + store.problems.length === 0)
        tell('There are no routines yet. A run that ends done becomes one.');
      for (const { id, example, routine, written } of all) {
        const { name, goal, app, plan, slots, unproved, unreviewed } = routine;
        const steps = written?.steps ?? (plan.steps ?? []).map(asStoredMove);
        const shown = JSON.stringify(
          fill(
            goal,
            slots.map((value) => `‹${value}›`),
          ),
        );
        if (json) printJson({ id, example, ...routine, ...written, steps });
        else
          print(
            `${id}  ${name ? `${name}: ` : ''}${shown} in ${app}, ${count(steps.length, 'step')}${unproved ? ', unproved' : ''}${unreviewed ? ', imported and not yet confirmed' : ''}`,
          );
      }
    });
  routines
    .command('show')
    .description("show a routine's plan")
    .argument('<routine>', 'its id or name')
    .action(async (called: string) => print(describeRoutine((await store.find(called)).routine)));
  routines
    .command('phrase')
    .description('give a routine another phrase')
    .argument('<routine>', 'its id or name')
    .argument('<goal>', 'in other words, with the values that it was learned with')
    .action((called: string, words: string) => store.addPhrase(called, words));
  routines
    .command('export')
    .description('print a routine as a file for another Farthing')
    .argument('<routine>', 'its id or name')
    .action(async (called: string) => void process.stdout.write(await store.text(called)));
  routines
    .command('import')
    .description('add a routine that was exported')
    .argument('<file>')
    .action(async (file: string) => {
      const { id, routine } = await store.import(file);
      print(
        `${describeRoutine(routine)}\nImported as ${id}. Its first run asks you, unless you \`farthing routines confirm ${id}\`.`,
      );
    });
  routines
    .command('name')
    .description('give a routine a name')
    .argument('<routine>', 'its id or name')
    .argument('<name>')
    .action((called: string, name: string) => store.rename(called, name));
  routines
    .command('confirm')
    .description('say that an unproved or imported routine does what its goal asks')
    .argument('<routine>', 'its id or name')
    .action((called: string) => store.confirm(called));
  routines
    .command('delete')
    .description('forget a routine')
    .argument('<routine>', 'its id or name')
    .action((called: string) => store.remove(called));
  const run = routines
    .command('run')
    .description("run a routine's goal")
    .argument('<routine>', 'its id or name')
    .argument('[values...]', 'new values for its slots, in order');
  withRunFlags(run).action(async (called: string, values: string[], flags: RunFlags) => {
    const { goal, slots, app } = (await store.find(called)).routine;
    if (values.length > 0 && values.length !== slots.length) {
      throw new Fault('usage', `That routine has ${count(slots.length, 'slot')}: give that many values, or none.`);
    }
    await runGoal(goalWith(goal, values.length > 0 ? values : slots, values.length > 0), {
      app: app || undefined,
      ...flags,
    });
  });
}
