import { Argument, type Command } from 'commander';
import { type Confirmation, describeConfirmation } from '../../core/act/actor.ts';
import { Verb } from '../../core/act/verb.ts';
import { checkActRequest, OPERANDS, wrongOperands } from '../../host/requested-move.ts';
import type { ActRequest } from '../../host/service.ts';
import { appOption, jsonOption, yesOption } from '../options.ts';
import { EXIT, print, printJson } from '../output.ts';
import { describeEffect } from '../shapes.ts';
import { askYes, hasTerminal } from '../terminal.ts';
import { usingService } from '../using.ts';

const DIRECTION = /^(up|down|left|right|top|bottom)$/i;

/** Which of the words after a verb is the item, and which the value. */
export function readOperands(verb: Verb, words: string[]): ActRequest {
  const [first, ...rest] = words;
  if (verb === 'script') {
    const pairs = rest.map((word) => word.match(/^([^=]+)=(.*)$/s)?.slice(1, 3));
    if (pairs.includes(undefined)) throw wrongOperands(verb);
    return { verb, value: first, args: Object.fromEntries(pairs.flatMap((pair) => (pair ? [pair] : []))) };
  }
  if (rest.length > 1) throw wrongOperands(verb);
  if (first === undefined || rest.length === 1) return { verb, id: first, value: rest[0] };
  const isItem = verb === 'scroll' ? !DIRECTION.test(first) : OPERANDS[verb].id === 'needed';
  return isItem ? { verb, id: first } : { verb, value: first };
}

export function addAct(program: Command): void {
  const usage = Verb.options.map((verb) => `  ${verb} ${OPERANDS[verb].example}`).join('\n');
  program
    .command('act')
    .description('make one move')
    .addArgument(new Argument('<verb>').choices(Verb.options))
    .argument('[operands...]', 'an id from `observe`, then a value')
    .addOption(appOption())
    .addOption(yesOption())
    .addOption(jsonOption())
    .addHelpText('after', `\nMoves:\n${usage}\n\nPut -- before a value that starts with a dash.`)
    .action((verb: Verb, words: string[], { json, ...flags }: { app?: string; yes?: boolean; json?: boolean }) => {
      const request = { ...readOperands(verb, words), ...flags };
      checkActRequest(request);
      return usingService(async (service, caller) => {
        const confirm = (asked: Confirmation) => askYes(describeConfirmation(asked), caller.signal);
        const effect = await service.act(request, hasTerminal() ? { ...caller, confirm } : caller);
        if (json) printJson(effect);
        else print(describeEffect(effect));
        return effect.effect === 'refused' ? EXIT.refused : EXIT.ok;
      });
    });
}
