import { openDiscrepancyCase } from "@/lib/features/cases";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database } from "@/lib/platform/db/client";
import { describeStripeError } from "./stripe-client";

/** A retry cannot fix a key. Opens at most one case per `idPrefix` per day, and none while one is open. */
export async function openStripeKeyCase(
  db: Database,
  { idPrefix, title, cause }: Record<"idPrefix" | "title" | "cause", string>,
  now: number,
): Promise<void> {
  if (await db.case.count({ where: { state: "open", id: { startsWith: idPrefix } } })) return;
  const id = idPrefix + new Date(now).toISOString().slice(0, 10);
  await openDiscrepancyCase(
    { db, actor: SYSTEM_ACTOR, now },
    { id, title, cause, customerName: "card payments" },
  );
}

export function reportStripeKeyError(db: Database, error: unknown, now: number): Promise<void> {
  const keyCase = {
    idPrefix: "stripe-key-",
    title: "Stripe refused the key",
    cause: `${describeStripeError(error)} The key has been revoked, or lacks a permission, so payments, autopay and the daily comparison may all fail. Set a working STRIPE_SECRET_KEY and restart. Autopay then goes on by itself.`,
  };
  return openStripeKeyCase(db, keyCase, now);
}
