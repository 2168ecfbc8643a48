import { getClientAddresses } from "@/lib/platform/auth/client-address";
import type { ProbeResult } from "@/lib/platform/telemetry/probe";

/** Compares the proxy hops in `headers` with `trustedProxies`. */
export function checkProxy(headers: Headers, trustedProxies: number): ProbeResult {
  const { verified, untrustedHopCount } = getClientAddresses(headers, trustedProxies);
  if (untrustedHopCount === 0) {
    return {
      ok: true,
      text: `Duebook sees you at ${verified}. If that is your proxy's address, have it send X-Forwarded-For, or all customers share one sign-in limit.`,
    };
  }
  return {
    ok: false,
    text: `Your request came through a proxy at ${verified} that Duebook does not trust, so its customers share a sign-in limit. If it is yours and is the only way in, set TRUSTED_PROXIES=${trustedProxies + untrustedHopCount} and restart.`,
  };
}
