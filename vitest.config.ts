import { defineConfig } from 'vitest/config';

/** Elsewhere only the simulated Mac runs, so that no test drives the user's screen. */
const desktopTests = process.platform === 'linux' ? '**' : '{mac,conformance}';

/** `npm run test:all` adds these, with which `npm test` would take too long. */
const slow = process.env.FARTHING_TEST_ALL
  ? []
  : ['e2e/jobs/*', 'e2e/mac/goals.test.ts', 'e2e/app/demo.test.ts', 'e2e/act/long-text.test.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{src,native,scripts,bench}/**/*.test.{ts,tsx}'],
          testTimeout: 120_000,
          isolate: false,
        },
      },
      {
        // Each file has a private desktop of its own. The limits only end a hang: no test measures time.
        test: {
          name: 'e2e',
          include: [`e2e/${desktopTests}/*.test.ts`],
          exclude: slow,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
    // Desktop tests wait on their programs for much of the time, so two cores keep three going.
    maxWorkers: 3,
  },
});
