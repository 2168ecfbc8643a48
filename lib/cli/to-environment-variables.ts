import { Config } from "@/lib/platform/config/config";

/** Includes every variable, empty if unset, so that it overrides any inherited value. */
export function toEnvironmentVariables(settings: Partial<Config>): Record<string, string> {
  const names = Object.keys(Config.shape) as (keyof Config)[];
  return Object.fromEntries(names.map((name) => [name, String(settings[name] ?? "")]));
}
