import { Fault } from '../core/errors.ts';
import { Plan } from '../core/plan/schema.ts';
import { excessOf, planFlaw } from '../core/plan/validate.ts';
import { checkPlan } from '../core/run/request.ts';
import { describeFlaws, lineOf, parseUserJson, readUserText } from '../host/storage/user-json.ts';

export async function readPlanFile(path: string): Promise<Plan> {
  const text = await readUserText(path);
  if (text === null) throw new Fault('usage', `There is no file ${path}.`);
  const { raw, flaws } = parseUserJson(text, Plan, (written) => excessOf(written)?.text);
  // What is wrong with the text itself is gone from `raw`. The plan's own check has better words for the rest.
  const ofText = flaws.flatMap((flaw) => {
    if (flaw.key === null) return flaw;
    return flaw.stray ? { ...flaw, text: planFlaw(flaw.path, flaw.value, `the key ${flaw.stray}`).text } : [];
  });
  if (ofText.length > 0) throw new Fault('usage', describeFlaws(path, ofText));
  return checkPlan(raw, (flaw) => `${path}, line ${lineOf(text, flaw.path)}`);
}
