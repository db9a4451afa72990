/** The program that the demonstration works on: a page in a plain Electron window, in a process of its own. */
import { join } from 'node:path';
import { app, BrowserWindow } from 'electron';

app.setName('Postcards');
app.whenReady().then(async () => {
  const window = new BrowserWindow({ x: 60, y: 90, width: 640, height: 480, show: false });
  window.removeMenu();
  window.webContents.on('console-message', ({ message }) => console.log(message));
  await window.loadFile(join(import.meta.dirname, 'page.html'));
  window.show();
  console.log('ready');
});
