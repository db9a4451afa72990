import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BIN } from '../../e2e/harness/cli.ts';
import type { PrivateDesktop } from '../../e2e/harness/desktop.ts';

export type Tool = (name: 'observe' | 'run', input?: Record<string, unknown>) => Promise<string>;

/** An MCP client of a new `farthing mcp`, whose home is new too. */
export async function asAgent<T>(desktop: PrivateDesktop, work: (tool: Tool) => Promise<T>): Promise<T> {
  const client = new Client({ name: 'bench', version: '1' });
  const env = { ...desktop.env, FARTHING_HOME: join(desktop.folder, 'agent') } as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env }));
  const tool: Tool = async (name, input = {}) => {
    const { content } = await client.callTool({ name, arguments: input });
    return (content as { text: string }[]).map(({ text }) => text).join('\n');
  };
  return work(tool).finally(() => client.close());
}
