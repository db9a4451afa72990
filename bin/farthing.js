#!/usr/bin/env node
import { existsSync } from 'node:fs';

const built = new URL('../out/node/cli.js', import.meta.url);
if (existsSync(built)) {
  await import(built.href);
} else {
  console.error('Farthing is not built yet: run `npm run setup` in its folder.');
  process.exitCode = 3;
}
