import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Push } from './channels.ts';
import { PUSH_CHANNEL, REQUEST_CHANNEL } from './wires.ts';

const bridge: Bridge = {
  request: (name, payload) => ipcRenderer.invoke(REQUEST_CHANNEL, name, payload),
  listen(listener) {
    ipcRenderer.on(PUSH_CHANNEL, (_event, push: Push) => listener(push));
  },
};

contextBridge.exposeInMainWorld('farthing', bridge);
