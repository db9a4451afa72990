/** Reads one window with another library. Usage: rival-read.mjs <library> <pid> <window>, from where it is installed. */
const [library, pid, window] = process.argv.slice(2);
const count = (node) => 1 + node.children.reduce((sum, child) => sum + count(child), 0);

const readers = {
  async xa11y() {
    const { App } = await import('@crowecawcaw/xa11y');
    return async () => count(await (await App.byPid(Number(pid))).tree());
  },
  async cua() {
    const { CuaDriver, GetWindowStateInput } = await import('@trycua/cua-driver');
    const driver = CuaDriver.create(undefined);
    const input = { pid: Number(pid), windowId: BigInt(window), includeScreenshot: false, timeoutMs: 60_000 };
    return async () => (await driver.getWindowState(GetWindowStateInput.new(input))).elements?.length ?? 0;
  },
};

const read = await readers[library]();
const start = performance.now();
const nodes = await read();
console.log(JSON.stringify({ ms: performance.now() - start, nodes }));
process.exit(0);
