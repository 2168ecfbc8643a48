import { expect, onTestFinished, vi } from "vitest";
import {
  getConnectionDetails,
  removeConnection,
  saveMailConnection,
  saveOidcConnection,
} from "@/lib/features/settings";
import { readConnection } from "@/lib/platform/settings/connections";
import { test as base, MAIL_FROM, PORTAL_URL } from "@/tests/support/fixtures";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";
import { OIDC_CLIENT, startFakeIssuer } from "./fake-issuer";

const CONFLICT = { ok: false, error: { code: "RECORD_CHANGED" } };

const test = base.extend("context", async ({ db, clock }, { onCleanup }) => {
  vi.stubGlobal(Symbol.for("duebook.config"), {
    AUTH_URL: PORTAL_URL,
    AUTH_SECRET: TEST_AUTH_SECRET,
  });
  onCleanup(() => void vi.unstubAllGlobals());
  return { db, actor: await createTestUser(db, { role: "owner" }), now: clock.now() };
});

test("a stale mail form changes nothing, and saves with the current version", async ({
  context,
  smtp,
}) => {
  const readVersion = async () => (await getConnectionDetails(context, "mail")).version;
  const first = {
    host: "127.0.0.1",
    port: smtp.port,
    username: "",
    secret: "",
    from: MAIL_FROM,
    oauthTokenUrl: "",
    oauthClientId: "",
    oauthScope: "",
  };
  const second = { ...first, from: "billing@clinic.example" };
  const staleVersion = await readVersion();
  expect(await saveMailConnection(context, first, staleVersion)).toMatchObject({ ok: true });

  expect(await saveMailConnection(context, second, staleVersion)).toMatchObject(CONFLICT);
  expect(await removeConnection(context, "mail", staleVersion)).toMatchObject(CONFLICT);
  expect(await readConnection(context.db, "mail")).toEqual(first);

  await saveMailConnection(context, second, await readVersion());
  expect(await readConnection(context.db, "mail")).toEqual(second);
});

test("a single sign-on form is stale after a change of only the secret", async ({ context }) => {
  const issuer = await startFakeIssuer();
  onTestFinished(() => void issuer.stop());
  const readVersion = async () => (await getConnectionDetails(context, "oidc")).version;
  const original = { label: "Acme", issuer: issuer.url, ...OIDC_CLIENT };
  const rotated = { ...original, secret: "rotated-secret" };
  const renamed = { ...original, label: "Acme staff" };
  await saveOidcConnection(context, original, await readVersion());
  const staleVersion = await readVersion();
  expect(await saveOidcConnection(context, rotated, staleVersion)).toMatchObject({ ok: true });

  expect(await saveOidcConnection(context, renamed, staleVersion)).toMatchObject(CONFLICT);
  expect(await removeConnection(context, "oidc", staleVersion)).toMatchObject(CONFLICT);
  expect(await readConnection(context.db, "oidc")).toEqual(rotated);

  await saveOidcConnection(context, renamed, await readVersion());
  expect(await readConnection(context.db, "oidc")).toEqual(renamed);
});
