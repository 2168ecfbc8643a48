const SIMULATION_HEADER = "x-studio-simulation";

const DISABLED_VALUES: unknown[] = [undefined, null, false, 0, "", "0", "false"];

/**
 * Whether Studio flagged the request as a simulation, by header or by one of `bodyFlags`. Any value
 * but an explicit false counts. The header is unsigned, which is safe: it only removes access.
 */
export function isSimulation(headers: Headers | undefined, ...bodyFlags: unknown[]): boolean {
  const flags = [headers?.get(SIMULATION_HEADER), ...bodyFlags];
  return flags.some((flag) => !DISABLED_VALUES.includes(flag));
}
