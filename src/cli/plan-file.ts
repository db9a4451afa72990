import { z } from 'zod';
import type { Plan } from '../core/plan/schema.ts';
import { checkPlan } from '../core/run/request.ts';
import { readUserJson } from '../host/storage/user-json.ts';

export async function readPlanFile(path: string): Promise<Plan> {
  return checkPlan(await readUserJson(path, z.unknown()), () => path);
}
