import { ok } from 'node:assert';
import type { Stage } from '../../eval/stage/stage.ts';
import { addSettings, GTK4, KEYFILE } from './second.ts';

export interface Alarm {
  name: string;
  time: string;
  on: boolean;
  /** Monday is 1. */
  days: number[];
  snooze: number;
  ring: number;
}

export const WORK: Alarm = { name: 'Work', time: '07:00', on: true, days: [1, 2, 3, 4, 5], snooze: 10, ring: 5 };
export const GYM: Alarm = { name: 'Gym', time: '18:30', on: false, days: [2], snooze: 10, ring: 5 };

/** As libgweather stores a city: its weather station, then the places of both in radians. */
const CITIES = [
  "'London', 'EGWU', true, [(0.89971722940307675, -0.007272211034407213)], [(0.89884456477707964, -0.0020362232784242244)]",
  "'Tokyo', 'RJTI', true, [(0.62191898430954862, 2.4408429589140699)], [(0.62282074357417661, 2.4391218722853854)]",
];

function stored({ name, time, on, days, snooze, ring }: Alarm): string {
  const [hour, minute] = time.split(':').map(Number);
  const when = `'hour': <${hour}>, 'minute': <${minute}>, 'days': <[${days.join(', ')}]>`;
  return `{'name': <'${name}'>, 'id': <'${name}'>, 'active': <${on}>, ${when}, 'snooze_minutes': <${snooze}>, 'ring_minutes': <${ring}>}`;
}

const field = (entry: string, key: string) => new RegExp(`'${key}': <'?(.*?)'?>`).exec(entry)?.[1] ?? '';

function alarmOf(entry: string): Alarm {
  return {
    name: field(entry, 'name'),
    time: ['hour', 'minute'].map((key) => field(entry, key).padStart(2, '0')).join(':'),
    on: field(entry, 'active') === 'true',
    days: field(entry, 'days').match(/\d/g)?.map(Number) ?? [],
    snooze: Number(field(entry, 'snooze_minutes')),
    ring: Number(field(entry, 'ring_minutes')),
  };
}

function same(what: string, found: unknown[], expected: unknown[]): void {
  const [is, wanted] = [found, expected].map((all) =>
    all
      .map((one) => JSON.stringify(one))
      .sort()
      .join(),
  );
  ok(is === wanted, `The ${what} are [${is}], not [${wanted}].`);
}

export async function openClocks(stage: Stage) {
  addSettings(stage, 'org/gnome/desktop/interface', "clock-format='24h'");
  addSettings(
    stage,
    'org/gnome/clocks',
    'geolocation=false',
    `world-clocks=[${CITIES.map((city) => `{'location': <(uint32 2, <(${city})>)>}`).join(', ')}]`,
    `alarms=[${[WORK, GYM].map(stored).join(', ')}]`,
  );
  // In this zone it is just past noon, so that no alarm rings during a job.
  const zone = `TZ=LOC${new Date().getUTCHours() - 12}`;
  await stage.program([...GTK4, zone, 'gnome-clocks'], /^Clocks$/);

  const entries = (key: string) => new RegExp(`^${key}=.*`, 'm').exec(stage.read(KEYFILE))?.[0].match(/\{.*?\}/g) ?? [];
  return {
    /** Throws unless the settings differ from the start in exactly these ways. A timer is like `Tea 180`. */
    holds({ alarms = [WORK, GYM], cities = ['London', 'Tokyo'], timers = [] as string[] } = {}) {
      same('alarms', entries('alarms').map(alarmOf), alarms);
      const places = entries('world-clocks').map((entry) => /<\('([^']*)'/.exec(entry)?.[1]);
      same('world clocks', places, cities);
      const kept = entries('timers').map((entry) => `${field(entry, 'name')} ${field(entry, 'duration')}`);
      same('timers', kept, timers);
    },
  };
}
