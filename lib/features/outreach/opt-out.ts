import { createHmac } from "node:crypto";
import { stopContact } from "@/lib/features/billing";
import { isSameSecret } from "@/lib/platform/auth/bearer-token";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import type { DbClient } from "@/lib/platform/db/client";
import { SUCCESS, type Result } from "@/lib/shared/result";

interface OptOutRecipient {
  accountId: string;
  /**
   * The link's recipient. Links from version 0.1.0 omit it, which means the account's current
   * email.
   */
  email?: string;
}

function signPayload(secret: string, payload: string): string {
  const signature = createHmac("sha256", deriveKey(secret, "opt-out")).update(payload);
  return `${payload}_${signature.digest("hex").slice(0, 32)}`;
}

/** The token never expires, and only authorizes a contact stop. */
export function createOptOutToken(secret: string, accountId: string, email: string): string {
  return signPayload(secret, `${accountId}_${Buffer.from(email).toString("base64url")}`);
}

/** Null unless the signature is valid. */
export function parseOptOutToken(secret: string, token: string): OptOutRecipient | null {
  const payload = token.slice(0, token.lastIndexOf("_"));
  if (!isSameSecret(token, signPayload(secret, payload))) return null;
  const [accountId = "", encodedEmail] = payload.split(/_(.+)/);
  return { accountId, email: encodedEmail && Buffer.from(encodedEmail, "base64url").toString() };
}

export function getOptOutPath(token: string): string {
  return `/opt-out/${token}`;
}

/** If the account's email has changed, the stop covers only the recipient's address. */
async function buildStopRequest(
  db: DbClient,
  { accountId, email }: OptOutRecipient,
): Promise<Parameters<typeof stopContact>[1]> {
  const account = await db.account.findUnique({ where: { id: accountId } });
  const requesterEmail = email ?? account?.email ?? null;
  return {
    requesterEmail,
    phones: [],
    account: account?.email === requesterEmail ? account : null,
  };
}

export async function hasOptedOut(
  { db }: AppContext<unknown>,
  recipient: OptOutRecipient,
): Promise<boolean> {
  const { requesterEmail: address, account } = await buildStopRequest(db, recipient);
  if (address === null && account === null) return false;
  const where = { channel: "email", address, accountId: account?.id, liftedAt: null } as const;
  return (await db.contactStop.count({ where })) > 0;
}

/** The token is the only credential, so the stop is recorded as the system's. */
export function recordOptOut(
  context: RootContext<unknown>,
  recipient: OptOutRecipient,
): Promise<Result> {
  return executeCommand({ ...context, actor: SYSTEM_ACTOR }, async (command) => {
    await stopContact(command, await buildStopRequest(command.db, recipient));
    return SUCCESS;
  });
}
