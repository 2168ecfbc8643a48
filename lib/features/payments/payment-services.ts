import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { Database } from "@/lib/platform/db/client";
import type { Mailer } from "@/lib/platform/notifications/mailer";
import type { StripeClient } from "./stripe/stripe-client";

/** The dependencies of the Stripe transport and jobs. */
export interface PaymentServices {
  stripe: StripeClient;
  db: Database;
  mailer: Mailer;
  clock: () => number;
}

/** Reads `clock`, so call it after each Stripe request and do not reuse the result. */
export function createSystemContext({
  db,
  clock,
}: Pick<PaymentServices, "db" | "clock">): RootContext {
  return { db, actor: SYSTEM_ACTOR, now: clock() };
}
