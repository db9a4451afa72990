/** Which server each rung talks to, from the settings and the environment, and which key goes with it. */
import type { Endpoint } from '../../core/planners/model/endpoint.ts';
import {
  CHAT_PRESETS,
  DECISION_PRESETS,
  isServerAddress,
  type Preset,
  type ProviderSettings,
  presetsOf,
  RUNG_NAMES,
  type Rung,
  SETTING_OF,
} from '../../core/planners/model/providers.ts';
import { FREE, priceOf } from '../../models/remote/pricing.ts';

export const VARIABLES = {
  systemone: { url: 'TYPESAFE_BASE_URL', model: 'TYPESAFE_DEFAULT_MODEL', key: 'TYPESAFE_API_KEY' },
  writer: { url: 'FARTHING_WRITER_URL', model: 'FARTHING_WRITER_MODEL', key: 'FARTHING_WRITER_KEY' },
  vision: { url: 'FARTHING_VISION_URL', model: 'FARTHING_VISION_MODEL', key: 'FARTHING_VISION_KEY' },
} as const;

const TIMEOUT_SECONDS = { systemone: 10, writer: 60, vision: 60 };
const MOST_OPTIONS = 255;

export interface Server {
  endpoint: Endpoint;
  needsKey: boolean;
  /** The variable that chose it, if the settings did not. */
  setBy: string | null;
  /** The key that the environment gives for this very address. */
  key: string | null;
}

/** People paste the whole route as often as its base. */
function baseOf(url: string, protocol: Preset['protocol']): string {
  const base = new URL(url).href.replace(/\/+$/, '').replace(/\/(?:chat\/completions|messages|systemone)$/, '');
  if (protocol !== 'openai') return base.replace(/\/v1$/, '');
  return new URL(base).pathname === '/' ? `${base}/v1` : base;
}

function presetAt(rung: Rung, url: string): Preset {
  const { origin, pathname } = new URL(url);
  const home = (address: string) => address.replace('//127.0.0.1', '//localhost');
  const known = Object.values(presetsOf(rung)).find(
    (preset) => preset.url && home(new URL(preset.url).origin) === home(origin),
  );
  if (known) return known;
  if (rung === 'systemone') return DECISION_PRESETS.custom;
  return CHAT_PRESETS[/\/(?:anthropic|messages)\b/.test(pathname) ? 'custom-anthropic' : 'custom'];
}

/** Another model on the same server has its own price. */
function asModel(model: string, { url }: Endpoint): Partial<Endpoint> {
  return model ? { model, price: priceOf(url, model) } : {};
}

/** Null when the rung is not set up, and a sentence when it is set up wrongly. */
export function serverFor(rung: Rung, settings: ProviderSettings, env: NodeJS.ProcessEnv): Server | string | null {
  const names = VARIABLES[rung];
  const [key, model, given] = [names.key, names.model, names.url].map((name) => env[name]?.trim() || null);
  const chosen = settings[SETTING_OF[rung]];
  const off = `${RUNG_NAMES[rung]} is off:`;
  if (given && !isServerAddress(given))
    return `${off} ${names.url} must be an http or https address with no password or query.`;
  if (!given && chosen.provider === 'writer') {
    const writer = serverFor('writer', settings, env);
    if (typeof writer === 'string' || !writer) return `${off} it uses the writer, which is not set up.`;
    return {
      ...writer,
      setBy: null,
      endpoint: { ...writer.endpoint, rung, ...asModel(model ?? chosen.model, writer.endpoint) },
    };
  }

  const byKey = rung === 'systemone' && key && chosen.provider === 'off' ? DECISION_PRESETS.typesafe : undefined;
  const preset: Preset | undefined = given ? presetAt(rung, given) : (presetsOf(rung)[chosen.provider] ?? byKey);
  if (!preset) return key || (model && rung !== 'systemone') ? `${off} ${names.url} is not set.` : null;
  // What the settings say of one server does not hold for another that the environment names.
  const own = given || byKey ? { url: '', model: '' } : chosen;
  const address = given ?? (own.url || preset.url);
  if (!address) return `${off} it has no address.`;
  const url = baseOf(address, preset.protocol);
  const name = model ?? (own.model || preset.model);
  if (!name) return `${off} it has no model. Name one in Settings or in ${names.model}.`;
  const listed = preset.free ? FREE : priceOf(url, name);
  const endpoint: Endpoint = {
    rung,
    protocol: preset.protocol,
    url,
    model: name,
    price: { input: chosen.inputPrice ?? listed.input, output: chosen.outputPrice ?? listed.output },
    timeoutMs: Math.ceil(1000 * (chosen.timeoutSeconds ?? TIMEOUT_SECONDS[rung])),
    maxOptions: (rung === 'systemone' ? settings.systemOne.maxOptions : null) ?? preset.options ?? MOST_OPTIONS,
    bareOptions: preset.bareOptions === true,
    thinksUnlessTold: preset.thinksUnlessTold,
  };
  const itsOwnHost = given || (rung === 'systemone' && url === DECISION_PRESETS.typesafe.url);
  return {
    endpoint,
    needsKey: preset.needsKey === true && new URL(url).origin === new URL(preset.url).origin,
    setBy: given ? names.url : byKey ? names.key : null,
    key: itsOwnHost ? (key ?? null) : null,
  };
}
