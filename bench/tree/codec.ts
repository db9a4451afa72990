import { connect } from 'node:net';
import dbus from '@homebridge/dbus-native';
import { GetAll, GetApplicationBusAddress, GetChildren, REGISTRY, ROOT } from '../../native/linux/atspi/calls.ts';
import { Connection, socketPath } from '../../native/linux/dbus/connection.ts';

const CALLS = 6400;
const IN_FLIGHT = 128;
const ACCESSIBLE = 'org.a11y.atspi.Accessible';

async function microsecondsOfCpu(call: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  for (let sent = 0; sent < CALLS; sent += IN_FLIGHT) await Promise.all(Array.from({ length: IN_FLIGHT }, call));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / CALLS;
}

/** The client's CPU time for one `GetAll` on the socket of the bus's first app, with each codec. */
export async function codecCosts(busAddress: string): Promise<{ ours: number; library: number }> {
  const bus = await Connection.toBus(busAddress);
  const [[name]] = await bus.call(REGISTRY, ROOT, GetChildren);
  const address = await bus.call(name, ROOT, GetApplicationBusAddress);
  const peer = await Connection.toPeer(address);
  const ours = await microsecondsOfCpu(() => peer.call(null, ROOT, GetAll, ACCESSIBLE));
  const stream = connect(socketPath(address));
  const client = dbus.createClient({ stream, direct: true, authMethods: ['EXTERNAL'] });
  const message = {
    path: ROOT,
    interface: 'org.freedesktop.DBus.Properties',
    member: 'GetAll',
    signature: 's',
    body: [ACCESSIBLE],
  };
  const library = await microsecondsOfCpu(
    () =>
      new Promise((resolve, reject) =>
        client.invoke({ ...message }, (error, value) => (error ? reject(error) : resolve(value))),
      ),
  );
  stream.destroy();
  peer.close();
  bus.close();
  return { ours, library };
}
