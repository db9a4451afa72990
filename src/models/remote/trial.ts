/** The "test" button: one small made-up question, with nothing of the user's screen in it. */
import { z } from 'zod';
import type { Bill, Endpoint } from '../../core/planners/model/endpoint.ts';
import { malformed } from '../../core/planners/model/endpoint.ts';
import { answersOf } from '../../core/planners/system-one/answers.ts';
import { drawCrop } from '../../core/planners/vision/crop.ts';
import { askForJson, askForText } from './chat.ts';

const SIDE = 64;

/** Rejects with a `ModelFailure` unless the server gives an answer of the kind that its rung needs. */
export async function tryEndpoint(bill: Bill, endpoint: Endpoint): Promise<void> {
  const system = 'You are being tested. Be brief.';
  if (endpoint.rung === 'writer') {
    await askForText(bill, endpoint, { system, user: 'Say hello.' }, String);
  } else if (endpoint.rung === 'vision') {
    const bounds = { x: 0, y: 0, width: SIDE, height: SIDE };
    const pixels = new Uint8Array(new Uint32Array(SIDE * SIDE).fill(0x00b000).buffer);
    const png = drawCrop({ bounds, width: SIDE, height: SIDE, pixels }, bounds, []);
    const user = 'What colour is this picture? Reply as JSON: {"colour":…}';
    const { colour } = await askForJson(bill, endpoint, { system, user, png }, z.object({ colour: z.string() }));
    if (!/green/i.test(colour)) throw malformed('it does not seem to see pictures');
  } else {
    const criteria = { e1: 'e1', e2: 'e2', none: 'No listed item' };
    const questions = {
      item: { type: 'choice' as const, instructions: 'Which item advances the goal?', criteria },
      met: { type: 'noul' as const, instructions: 'Is the goal met?' },
    };
    const state = { goal: 'Save the note', items: ["e1 button 'Cancel'", "e2 button 'Save'"] };
    const request = { model: endpoint.model, state, questions };
    await bill.ask({ endpoint, request, longest: 0, read: (response) => answersOf(response, questions) });
  }
}
