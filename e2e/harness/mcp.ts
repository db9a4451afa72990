import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

/** Calls `observe` as a client started from the Dock would: by a printed entry alone, in `/`, with no Node on its path. */
export async function observeByConfig(printed: string, home: string): Promise<{ text: string; isError: boolean }> {
  const { command, args, env } = JSON.parse(printed).mcpServers.farthing;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, cwd: '/', env: { HOME: home, PATH: '', ...env } }));
  try {
    const { content, isError } = await client.callTool({ name: 'observe', arguments: { ocr: 'never' } });
    return { text: content[0].text, isError: isError === true };
  } finally {
    await client.close();
  }
}
