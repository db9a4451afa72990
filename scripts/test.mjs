import { checkRust } from './mac/rust.mjs';
import { main, run, SetupError, say } from './setup/shell.mjs';
import { setUp } from './setup/steps.mjs';

await main(async () => {
  await setUp({ tests: true });
  try {
    run('npm', ['run', '--silent', 'lint']);
    run('npm', ['run', '--silent', 'typecheck']);
    await checkRust();
    const linux = process.platform === 'linux';
    if (!linux) say('The desktop tests need Linux and are skipped. Nothing here drives your screen.');
    run('npx', ['vitest', 'run', ...process.argv.slice(2)]);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
});
