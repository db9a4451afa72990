import { parseArgs } from 'node:util';
import { main, say } from './setup/shell.mjs';
import { setUp } from './setup/steps.mjs';

await main(async () => {
  const { values } = parseArgs({ options: { tests: { type: 'boolean' }, desktop: { type: 'boolean' } } });
  await setUp(values);
  say('Ready.');
});
