import { Fault } from '../core/errors.ts';
import { Plan } from '../core/plan/schema.ts';
import { planFlaw } from '../core/plan/validate.ts';
import { checkPlan } from '../core/run/request.ts';
import { describeFlaws, lineOf, parseUserJson, readUserText } from '../host/storage/user-json.ts';

export async function readPlanFile(path: string): Promise<Plan> {
  const text = await readUserText(path);
  if (text === null) throw new Fault('usage', `There is no file ${path}.`);
  const { raw, flaws } = parseUserJson(text, Plan);
  const inSteps = flaws.map((flaw) => {
    const problem = flaw.text.replace(`'${flaw.path.join('.')}'`, '').replace(/^: /, '').replace(/^ /, 'the key ');
    return flaw.key === null ? flaw : { ...flaw, text: planFlaw(flaw.path, flaw.value, problem).text };
  });
  if (flaws.length > 0) throw new Fault('usage', describeFlaws(path, inSteps));
  return checkPlan(raw, (flaw) => `${path}, line ${lineOf(text, flaw.path)}`);
}
