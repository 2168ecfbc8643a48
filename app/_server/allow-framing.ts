import { headers } from "next/headers";
import { getNodeResponse } from "@/lib/platform/telemetry/response-status";

/**
 * Lets `origins` frame this response. Every response starts with framing denied, by proxy.ts and
 * next.config.js, so it stays denied if the page fails before this call.
 */
export async function allowFraming(origins: string[]): Promise<void> {
  const policy = (await headers()).get("content-security-policy");
  const response = getNodeResponse();
  if (!policy || !response || origins.length === 0) return;
  response.setHeader(
    "content-security-policy",
    policy.replace("frame-ancestors 'none'", `frame-ancestors ${origins.join(" ")}`),
  );
  response.removeHeader("x-frame-options");
}
