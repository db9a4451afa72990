import { appleScriptOf, osascriptArguments } from '../../core/script/applescript.ts';
import type { App } from '../../core/script/catalogue.ts';
import { automationRemedy } from '../../core/script/machine.ts';
import type { Param, RecipeStep } from '../../core/script/recipe.ts';
import { type Args, fill, optionLike } from '../../core/script/template.ts';
import { ScriptFailure } from './failure.ts';
import { runProgram } from './program.ts';
import { callBus } from './session-bus.ts';

export interface StepOptions {
  app: App;
  env: NodeJS.ProcessEnv;
  params?: Record<string, Param>;
  args?: Args;
  signal?: AbortSignal;
  timeoutMs: number;
  launches?: boolean;
}

/** By Apple's error numbers, which `osascript` prints last. */
function appleFailure({ message }: ScriptFailure, { name }: App): ScriptFailure {
  const code = /\((-?\d+)\)\.?$/.exec(message)?.[1];
  if (code === '-1743' || code === '-1744') return new ScriptFailure('denied', automationRemedy(name));
  if (code === '-600') return new ScriptFailure('absent', `${name} is not running`);
  if (code === '-1712') return new ScriptFailure('timeout', `${name} did not answer in time`);
  return new ScriptFailure('failed', message.replace(/^.*?(?:execution|syntax) error: /, ''));
}

/** A variant is written `[signature, value]`; one of a number type takes its parameter as a number. */
function busArgument(argument: unknown, args: Args): unknown {
  if (typeof argument === 'string') return fill(argument, args);
  if (!Array.isArray(argument)) return argument;
  const filled = argument.map((part) => busArgument(part, args));
  return filled.length === 2 && /^[ynqiud]$/.test(String(argument[0])) ? [filled[0], Number(filled[1])] : filled;
}

/** A reply as a line of text. Of a dictionary, only the values of `fields`. */
function replyText(reply: unknown, fields: string[] | undefined): string {
  if (!fields || !Array.isArray(reply)) {
    if (typeof reply === 'number') return String(Number(reply.toFixed(2)));
    return Array.isArray(reply) ? JSON.stringify(reply) : String(reply ?? '');
  }
  const values = new Map<unknown, unknown>(reply.filter(Array.isArray).map(([key, value]) => [key, value]));
  return fields.flatMap((field) => values.get(field) ?? []).join(', ');
}

async function send({ command, dbus, applescript = [] }: RecipeStep, options: StepOptions, signal: AbortSignal) {
  const { app, env, params = {}, args = {}, launches } = options;
  if (command) {
    const dashed = optionLike(command, args);
    if (dashed) throw new ScriptFailure('failed', `${command[0]} would take '${dashed}' for an option`);
    return runProgram(
      command.map((word) => fill(word, args)),
      { env, signal, launches },
    );
  }
  if (dbus) {
    const service = dbus.service ?? `${app.instances}.${args.instance}`;
    const sent = dbus.args.map((argument) => busArgument(argument, args)) as typeof dbus.args;
    return replyText(await callBus({ ...dbus, service, args: sent }, env, signal), dbus.fields);
  }
  const input = appleScriptOf(applescript, app.bundle, params);
  return runProgram(['osascript', ...osascriptArguments(params, args)], { env, signal, input }).catch((error) => {
    throw error instanceof ScriptFailure && error.kind === 'failed' ? appleFailure(error, app) : error;
  });
}

/** What the step printed. Throws a `ScriptFailure`, or the reason for which it was stopped. */
export async function runStep(step: RecipeStep, options: StepOptions): Promise<string> {
  const limit = new AbortController();
  const late = new ScriptFailure('timeout', `${options.app.name} did not answer in time`);
  const timer = setTimeout(() => limit.abort(late), options.timeoutMs);
  try {
    return await send(step, options, AbortSignal.any([limit.signal, ...(options.signal ? [options.signal] : [])]));
  } finally {
    clearTimeout(timer);
  }
}
