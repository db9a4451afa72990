import type { Command } from 'commander';
import { EXIT } from '../output.ts';
import { usingService } from '../using.ts';

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve observe, act and run to an MCP client on standard input and output')
    .action(() =>
      usingService(async (service, { pids, signal }) => {
        const { serveMcp } = await import('../mcp/server.ts');
        await serveMcp(service, pids, signal);
        return EXIT.ok;
      }),
    );
}
