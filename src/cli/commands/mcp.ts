import type { Command } from 'commander';
import { mcpConfig, nodeLaunch } from '../mcp/config.ts';
import { EXIT, print } from '../output.ts';
import { usingService } from '../using.ts';

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve observe, act and run to an MCP client on standard input and output')
    .option('--config', "print the entry for a client's configuration, with full paths, and serve nothing")
    .action(async ({ config }: { config?: boolean }) => {
      if (config) return print(mcpConfig(nodeLaunch()));
      await usingService(async (service, { pids, signal }) => {
        const { serveMcp } = await import('../mcp/server.ts');
        await serveMcp(service, pids, signal);
        return EXIT.ok;
      });
    });
}
