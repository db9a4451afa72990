import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig } from 'vite';

/** Every `name.worker.ts` is built as `name.worker.js`, beside the other entries. */
const workers = ['src', 'native/linux'].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.worker.ts'))
    .map((file) => [basename(file, '.ts'), `${folder}/${file}`]),
);

/** Everything that plain Node runs: the command, the library, the Linux helper, the hotkey's holder and the workers. */
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  // Finding and reading their hundreds of files took most of a command's start. The last asks for Node 22, which its code
  // does not need, so it is not installed with Farthing at all.
  ssr: {
    noExternal: [
      'zod',
      'commander',
      'chrono-node',
      'compromise',
      'efrt',
      'grad-school',
      'suffix-thumb',
      '@secretlint/secretlint-rule-preset-recommend',
    ],
  },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'out/node',
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        library: 'src/cli/library.ts',
        'helper-linux': 'native/linux/main.ts',
        'hotkey-linux': 'native/linux/hotkey/main.ts',
        ...Object.fromEntries(workers),
      },
      output: { entryFileNames: '[name].js', chunkFileNames: 'chunk-[hash].js' },
    },
  },
});
