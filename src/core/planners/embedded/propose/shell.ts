import { moveOf } from '../../../act/move.ts';
import { windowNamed } from '../ground/windows.ts';
import { textOf } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { propose, whole } from './proposal.ts';

/** `run make test`: the command is typed at the prompt as it was written, and then entered. */
export function proposeShell(task: Task): Proposal[] {
  const { clause, scene, soFar, situation } = task;
  const terminal = scene.fields.find(({ item }) => item.role === 'terminal')?.item;
  const verb = clause.verb[0]?.lower ?? '';
  const runs = /^(?:run|execute|exec)$/.test(verb) || (verb === 'enter' && clause.words[1]?.lower === 'command');
  if (!terminal || !runs) return [];
  if (soFar.count > 0)
    return [propose(task, moveOf('key', null, 'Enter'), { spelledOut: 1 }, { ...whole(task), quiet: true })];
  const last = clause.segments.at(-1);
  const place = last?.kind === 'place' && windowNamed(last.words, task)?.byApp ? last.linkWords[0]?.at : undefined;
  const said = clause.words.filter(({ at }) => at < (place ?? Infinity));
  const start = said.findIndex((word) => word.literal || !/^(?:the|this|following|command|:)$/.test(word.lower));
  const quoted = said[start]?.literal?.kind === 'quoted' ? said[start]?.literal?.text : undefined;
  const command = quoted ?? (start < 0 ? '' : textOf(situation.goal, said.slice(start)));
  // `run the tests` describes a command, and does not spell one.
  const described = !quoted && start === 1 && said[0]?.lower === 'the';
  if (!command || described) return [];
  return [propose(task, moveOf('type', terminal, command), { spelledOut: 1 }, { advances: true, quiet: true })];
}
