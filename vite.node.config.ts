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
  // Its package asks for Node 22, which its code does not need, so it is built in rather than installed with Farthing.
  ssr: { noExternal: ['@secretlint/secretlint-rule-preset-recommend'] },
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
