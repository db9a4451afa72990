import { defineConfig } from 'vitest/config';

/** Elsewhere only the simulated Mac runs, so that no test drives the user's screen. */
const desktopTests = process.platform === 'linux' ? '**' : '{mac,conformance}';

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
        test: { name: 'e2e', include: [`e2e/${desktopTests}/*.test.ts`], testTimeout: 120_000, hookTimeout: 120_000 },
      },
    ],
    // Desktop tests wait on their programs for much of the time, so two cores keep three going.
    maxWorkers: 3,
  },
});
