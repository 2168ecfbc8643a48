import { PROBE_TIMEOUT_MS, type Probe } from "@/lib/platform/telemetry/probe";

/** Sends HEAD to `origin` without a credential, because no tool's request is known to be safe. */
export function createApiProbe(origin: string): Probe {
  return {
    id: origin,
    name: "Your API",
    detail: origin,
    async test() {
      const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
      const { status } = await fetch(origin, { method: "HEAD", redirect: "manual", signal });
      // 501 only means that HEAD is not implemented.
      return status >= 500 && status !== 501
        ? { ok: false, text: `It answered with HTTP ${status}.` }
        : { ok: true, text: "It answers. No tool was called, so its key was not tried." };
    },
  };
}
