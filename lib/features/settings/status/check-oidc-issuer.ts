import { z } from "zod";
import { fetchJson, type ProbeResult } from "@/lib/platform/telemetry/probe";

const DiscoveryDocument = z.object({
  issuer: z.string(),
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
});

export async function checkOidcIssuer(issuer: string): Promise<ProbeResult> {
  const url = `${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`;
  const discovery = DiscoveryDocument.safeParse(await fetchJson(url)).data;
  if (!discovery) return { ok: false, text: `There is no OpenID Connect description at ${url}.` };
  // Entra's multi-tenant endpoints (common, organizations) publish a template, which no ID token matches.
  if (discovery.issuer.includes("{tenantid}")) {
    const template = discovery.issuer.slice(0, 200);
    return {
      ok: false,
      text: `Use your own organization's issuer: ${template}, with your Directory (tenant) ID in place of {tenantid}.`,
    };
  }
  return discovery.issuer === issuer
    ? { ok: true, text: "The provider answers. Only a sign-in can prove the client ID and secret." }
    : {
        ok: false,
        text: `The provider gives its issuer as ${discovery.issuer.slice(0, 200)}. Use exactly that.`,
      };
}
