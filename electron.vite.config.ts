import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const page = (name: string) => [name, `src/renderer/${name}.html`];

/** The Electron app. The helper and the workers are plain Node, and are built by `vite.node.config.ts`. */
export default defineConfig({
  main: {
    build: {
      rolldownOptions: {
        input: { index: 'src/main/index.ts', 'mac-access': 'src/main/permissions/mac-access.ts' },
        preserveEntrySignatures: 'strict',
      },
    },
  },
  // A sandboxed preload script cannot be a module.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      modulePreload: { polyfill: false },
      rolldownOptions: { input: Object.fromEntries(['panel', 'library', 'practice'].map(page)) },
    },
  },
});
