import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { createConfiguredMailer } from "@/lib/platform/notifications/configured-mailer";
import {
  getConnectionReadOnlyReason,
  getPublicOrigin,
  readConnection,
  writeConnection,
  type Connection,
  type ConnectionName,
} from "@/lib/platform/settings/connections";
import { withSettingsLock } from "@/lib/platform/settings/update-settings";
import { toProbeFailure } from "@/lib/platform/telemetry/probe";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { connectionRemoved, connectionSaved } from "./events";
import { sendTestEmail } from "./notifications";
import { checkOidcIssuer } from "./status/check-oidc-issuer";
import { retryFailingJobs } from "./status/failing-jobs";

/** Covers the secret's ciphertext, so the version reveals nothing about its plaintext. */
async function getConnectionVersion(
  { db }: AppContext<unknown>,
  name: ConnectionName,
): Promise<string> {
  const select = { value: true, encryptedSecret: true };
  return calculateVersion(await db.connection.findUnique({ where: { name }, select }));
}

interface ConnectionDetails<Name extends ConnectionName> {
  /** The stored connection, with `secret` blank. */
  saved: Connection<Name> | null;
  version: string;
  publicOrigin: string;
}

export async function getConnectionDetails<Name extends ConnectionName>(
  context: AppContext,
  name: Name,
): Promise<ConnectionDetails<Name>> {
  // Read first: a change between the two queries then causes a conflict, not a lost update.
  const version = await getConnectionVersion(context, name);
  const saved = await readConnection(context.db, name);
  return {
    saved: saved && { ...saved, secret: "" },
    version,
    publicOrigin: await getPublicOrigin(context.db),
  };
}

function validateEditable(name: ConnectionName): Result {
  const reason = getConnectionReadOnlyReason(name);
  return reason ? toFailure("BAD_REQUEST", reason) : SUCCESS;
}

/** Reuses the stored secret only if all `identityKeys` match, so it cannot reach another server. */
async function withStoredSecret<Name extends ConnectionName>(
  { db }: AppContext,
  name: Name,
  input: Connection<Name>,
  identityKeys: (keyof Connection<Name>)[],
): Promise<Connection<Name>> {
  const stored = input.secret ? null : await readConnection(db, name);
  return stored && identityKeys.every((key) => stored[key] === input[key])
    ? { ...input, secret: stored.secret }
    : input;
}

function saveConnection<Name extends ConnectionName>(
  context: RootContext,
  name: Name,
  connection: Connection<Name>,
  version: string,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      await writeConnection(command.db, name, connection);
      await emitEvent(command, connectionSaved, {
        subject: name,
        payload: { ...connection, secret: undefined },
      });
      return SUCCESS;
    },
    withSettingsLock(version, (command) => getConnectionVersion(command, name)),
  );
}

export function removeConnection(
  context: RootContext,
  name: ConnectionName,
  version: string,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      await command.db.connection.deleteMany({ where: { name } });
      await emitEvent(command, connectionRemoved, { subject: name, payload: {} });
      return SUCCESS;
    },
    withSettingsLock(version, (command) => getConnectionVersion(command, name)),
  );
}

export async function saveAddress(
  context: RootContext,
  url: string,
  version: string,
): Promise<Result> {
  const editable = validateEditable("address");
  return editable.ok ? saveConnection(context, "address", { url, secret: "" }, version) : editable;
}

/** Sign-in depends on email, so `input` is stored only if its server accepts a test email. */
export async function saveMailConnection(
  context: RootContext<UserActor>,
  input: Connection<"mail">,
  version: string,
): Promise<Result> {
  const editable = validateEditable("mail");
  if (!editable.ok) return editable;
  if (!input.oauthTokenUrl !== !input.oauthClientId) {
    const field = input.oauthTokenUrl ? "oauthClientId" : "oauthTokenUrl";
    return toFieldFailure(field, "OAuth 2 needs both a token URL and a client ID.");
  }
  const connection = await withStoredSecret(context, "mail", input, [
    "host",
    "username",
    "oauthTokenUrl",
    "oauthClientId",
  ]);
  const delivery = await sendTestEmail(context, createConfiguredMailer(context.db, connection));
  if (!delivery.ok) return delivery;
  const result = await saveConnection(context, "mail", connection, version);
  if (result.ok) await retryFailingJobs(context);
  return result;
}

export async function saveOidcConnection(
  context: RootContext<UserActor>,
  input: Connection<"oidc">,
  version: string,
): Promise<Result> {
  const editable = validateEditable("oidc");
  if (!editable.ok) return editable;
  const connection = await withStoredSecret(context, "oidc", input, ["issuer", "clientId"]);
  if (!connection.secret) return toFieldFailure("secret", "Enter the client secret.");
  const { ok, text } = await checkOidcIssuer(connection.issuer).catch(toProbeFailure);
  return ok ? saveConnection(context, "oidc", connection, version) : toFieldFailure("issuer", text);
}
