import dbus from '@homebridge/dbus-native';
import type { PrivateDesktop } from '../harness/desktop.ts';

const NAME = 'org.freedesktop.Notifications';

/** The private desktop's notification server. It draws nothing, and keeps what it was asked to show. */
export async function serveNotifications(desktop: PrivateDesktop) {
  const shown: { title: string; body: string }[] = [];
  const bus = dbus.sessionBus({ busAddress: desktop.variables.DBUS_SESSION_BUS_ADDRESS });
  bus.exportInterface(
    {
      Notify: (_app, _replaces, _icon, title, body) => shown.push({ title, body }),
      GetCapabilities: () => ['body'],
      GetServerInformation: () => ['test', 'test', '1', '1.2'],
      CloseNotification: () => null,
    },
    '/org/freedesktop/Notifications',
    {
      name: NAME,
      methods: {
        Notify: ['susssasa{sv}i', 'u'],
        GetCapabilities: ['', 'as'],
        GetServerInformation: ['', 'ssss'],
        CloseNotification: ['u', ''],
      },
    },
  );
  await new Promise((resolve) => bus.requestName(NAME, 0, resolve));
  return { shown, close: () => bus.connection.end() };
}
