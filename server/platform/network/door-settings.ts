import { z } from 'zod';
import { type BindAddress, readBindAddress } from '../config.ts';
import type { Context } from '../context.ts';
import { type Environment, readVariable } from '../data-dir.shared.ts';
import { defineSetting, portInput } from '../settings/setting.ts';
import { setupComplete } from '../setup/setup-link.ts';

interface Field {
  key: string;
  label: string;
  help?: string;
}

interface DoorSettingsSpec {
  /** Holds `host:port` or `off`, and so fixes both settings. */
  variable: string;
  enabled: Field & { fallback?: boolean };
  port: Field & { fallback: number };
}

/** The switch and the port of a door on the main one's host. By default it is closed until asked for. */
export function defineDoorSettings(spec: DoorSettingsSpec) {
  const { variable } = spec;
  const isFixedOff = (env: Environment) => readVariable(env, variable)?.toLowerCase() === 'off';
  const fixedBind = (env: Environment) =>
    isFixedOff(env) ? undefined : readBindAddress(env, variable);

  const enabled = defineSetting({
    key: spec.enabled.key,
    variable,
    fromEnvironment: (env) => (isFixedOff(env) ? false : fixedBind(env) && true),
    schema: z.boolean(),
    fallback: spec.enabled.fallback ?? false,
    ofThisMachine: true,
    form: { input: 'switch', label: spec.enabled.label, help: spec.enabled.help },
  });

  const port = defineSetting({
    key: spec.port.key,
    variable,
    fromEnvironment: (env) => fixedBind(env)?.port,
    schema: z.int().min(0).max(65535),
    fallback: spec.port.fallback,
    ofThisMachine: true,
    form: { ...portInput, label: spec.port.label, help: spec.port.help },
  });

  function wantedBind({ settings, config, door }: Context): BindAddress | undefined {
    if (!settings.get(enabled) || !settings.get(setupComplete)) return undefined;
    return fixedBind(config.env) ?? { host: door.host, port: settings.get(port) };
  }

  return { enabled, port, wantedBind };
}
