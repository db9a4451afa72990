import { main } from '../setup/shell.mjs';
import { checkRust } from './rust.mjs';

await main(checkRust);
