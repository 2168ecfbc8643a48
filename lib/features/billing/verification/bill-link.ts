// A bill link's token is signed and not stored, so printing a statement writes nothing.
import { createHmac } from "node:crypto";
import { isSameSecret } from "@/lib/platform/auth/bearer-token";
import type { AppContext } from "@/lib/platform/context/app-context";
import { deriveKey } from "@/lib/platform/crypto/encryptor";
import type { RateLimit } from "@/lib/platform/rate-limit/rate-limit";
import { getSettings, type BusinessSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS, SECOND_MS } from "@/lib/shared/time/units";

/** Covers a monthly statement cycle and postal delivery. */
export const BILL_LINK_LIFETIME_MS = 45 * DAY_MS;

/** The medium that carries the link, which determines the facts that its reader already has. */
export type BillLinkSource = "email" | "statement";

export type BillLinkFact = "date_of_birth" | "phone" | "zip";

type LinkedAccount = { id: string; email: string | null };

export interface BillLink {
  account: LinkedAccount;
  source: BillLinkSource;
  /** Null if the account has no usable fact. `expected` must never be rendered. */
  challenge: { fact: BillLinkFact; expected: string } | null;
}

const TOKEN_PATTERN = /^([\w-]+)_(email|statement)_(\d{1,12})_[0-9a-f]{32}$/;

/** The signature covers `email`, so a change of address invalidates the token. */
function signToken(
  secret: string,
  { id, email }: LinkedAccount,
  source: BillLinkSource,
  expirySeconds: number,
): string {
  const payload = `${id}_${source}_${expirySeconds}`;
  const signature = createHmac("sha256", deriveKey(secret, "bill links"))
    .update(JSON.stringify([payload, email]))
    .digest("hex");
  return `${payload}_${signature.slice(0, 32)}`;
}

/** The token is in the query, which request logs omit. */
export function createBillLinkPath(
  secret: string,
  account: LinkedAccount,
  source: BillLinkSource,
  now: number,
): string {
  const expirySeconds = Math.floor((now + BILL_LINK_LIFETIME_MS) / SECOND_MS);
  return `/bill?token=${signToken(secret, account, source, expirySeconds)}`;
}

/** The window equals a link's lifetime, so a link that was locked expires before the lock does. */
export function getBillLinkFailureLimit(accountId: string): RateLimit {
  return { key: `misses:bill-link:${accountId}`, max: 3, windowMs: BILL_LINK_LIFETIME_MS };
}

/**
 * Selects the first fact that does not accompany the link. Both media show the business's phone
 * number and address, and a statement's envelope shows the account's ZIP code.
 */
function selectChallenge(
  { dateOfBirth, phone, zip }: Record<"dateOfBirth" | "phone" | "zip", string | null>,
  source: BillLinkSource,
  business: BusinessSettings,
): BillLink["challenge"] {
  const printedText = [business.phone, business.address, business.paymentInstructions].join(" ");
  if (dateOfBirth) return { fact: "date_of_birth", expected: dateOfBirth };
  if (phone && !printedText.replace(/\D/g, "").includes(phone.slice(-7)))
    return { fact: "phone", expected: phone };
  if (zip && source === "email" && !printedText.includes(zip))
    return { fact: "zip", expected: zip };
  return null;
}

/** Read-only. Null if `token` is malformed, forged, expired, or signed for a previous email. */
export async function findBillLink(
  context: AppContext<unknown>,
  secret: string,
  token: string,
): Promise<BillLink | null> {
  const [, id, sourceName, expiry] = TOKEN_PATTERN.exec(token) ?? [];
  const expirySeconds = Number(expiry);
  if (id === undefined || expirySeconds * SECOND_MS <= context.now) return null;
  const source = sourceName === "email" ? "email" : "statement";
  const row = await context.db.account.findUnique({
    where: { id },
    select: { email: true, phone: true, zip: true, holder: { select: { dateOfBirth: true } } },
  });
  if (!row) return null;
  const account = { id, email: row.email };
  if (!isSameSecret(token, signToken(secret, account, source, expirySeconds))) return null;
  // A login with `email` can read and replace its people's phone numbers without verification.
  const isPhoneExposed =
    source === "email" &&
    row.email !== null &&
    (await context.db.person.count({ where: { email: row.email } })) > 0;
  const facts = {
    dateOfBirth: row.holder?.dateOfBirth ?? null,
    phone: isPhoneExposed ? null : row.phone,
    zip: row.zip,
  };
  return { account, source, challenge: selectChallenge(facts, source, await getSettings(context)) };
}

export async function isBillLinkLocked(
  { db, now }: AppContext<unknown>,
  accountId: string,
): Promise<boolean> {
  const { key, max } = getBillLinkFailureLimit(accountId);
  const where = { key, count: { gte: max }, resetsAt: { gt: new Date(now) } };
  return (await db.rateLimit.count({ where })) > 0;
}
