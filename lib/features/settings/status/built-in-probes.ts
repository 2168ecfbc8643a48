import { isDeepStrictEqual } from "node:util";
import type { StripeClient } from "@/lib/features/payments";
import { getPublicKeySet } from "@/lib/platform/auth/api-token-signer";
import { getConfig } from "@/lib/platform/config/config";
import type { RootContext } from "@/lib/platform/context/app-context";
import { checkDatabaseHealth } from "@/lib/platform/db/check-health";
import { getOldestQueuedRunAt } from "@/lib/platform/jobs/job-monitoring";
import type { Mailer } from "@/lib/platform/notifications/mailer";
import { readConnection } from "@/lib/platform/settings/connections";
import { fetchJson, type Probe, type ProbeResult } from "@/lib/platform/telemetry/probe";
import { formatAge } from "@/lib/shared/time/format-age";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createStripeProbes } from "../stripe-probes";
import { checkOidcIssuer } from "./check-oidc-issuer";
import { checkProxy } from "./check-proxy";

async function checkDatabaseLatency({ db }: RootContext): Promise<ProbeResult> {
  const startedAt = performance.now();
  await checkDatabaseHealth({ db });
  return { ok: true, text: `It answered in ${Math.ceil(performance.now() - startedAt)} ms.` };
}

/** Workers poll every second, so a lag over `MINUTE_MS` means that none is running. */
async function checkJobLag({ db, now }: RootContext): Promise<ProbeResult> {
  const lagMs = now - ((await getOldestQueuedRunAt(db)) ?? Infinity);
  return lagMs > MINUTE_MS
    ? {
        ok: false,
        text: `A job has been due for ${formatAge(lagMs)}, and no server has taken it.`,
      }
    : { ok: true, text: "No job is overdue." };
}

/** Runs the checks that contact no external service. `headers` are the current request's. */
export async function runLocalChecks(
  context: RootContext,
  headers: Headers,
): Promise<{ name: string; result: ProbeResult }[]> {
  return [
    { name: "Database", result: await checkDatabaseLatency(context) },
    { name: "Background jobs", result: await checkJobLag(context) },
    { name: "Proxy", result: checkProxy(headers, getConfig().TRUSTED_PROXIES) },
  ];
}

/** The key set is derived from `secret`, so it identifies this installation. */
async function checkPublicOrigin(url: string, secret: string): Promise<ProbeResult> {
  const keySet = await fetchJson(`${url}/.well-known/jwks.json`);
  return isDeepStrictEqual(keySet, getPublicKeySet(secret))
    ? { ok: true, text: "From the server, this address leads to this Duebook." }
    : { ok: false, text: "Something answers at this address, but it is not this Duebook." };
}

/** Lists a probe for each configured connection. */
export async function listBuiltInProbes(
  { db }: RootContext,
  { mailer, secret, stripe }: { mailer: Mailer; secret: string; stripe: StripeClient | null },
): Promise<Probe[]> {
  const { from, portalUrl } = await mailer.addresses();
  const oidc = await readConnection(db, "oidc");
  const mail: Probe = {
    id: "mail",
    name: "Email",
    detail: from ? `From ${from}` : "Not set up, so customers cannot sign in",
    async test() {
      await mailer.verify();
      return { ok: true, text: "The mail server let Duebook in. Nothing was sent." };
    },
  };
  return [
    mail,
    {
      id: "address",
      name: "Web address",
      detail: portalUrl,
      test: () => checkPublicOrigin(portalUrl, secret),
    },
    ...(oidc
      ? [
          {
            id: "oidc",
            name: "Single sign-on",
            detail: oidc.issuer,
            test: () => checkOidcIssuer(oidc.issuer),
          },
        ]
      : []),
    ...createStripeProbes(stripe),
  ];
}
