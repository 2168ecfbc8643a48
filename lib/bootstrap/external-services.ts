import type { ChatModel } from "@/lib/channels/chat/model/interpret-with-model";
import type { StripeClient } from "@/lib/features/payments";
import type { Database } from "@/lib/platform/db/client";
import type { Mailer } from "@/lib/platform/notifications/mailer";
import type { AssembledTools } from "./assemble-tools";
import type { PhoneApis } from "./phone-apis";

/** The application's external dependencies, which tests replace. */
export interface ExternalServices extends AssembledTools, PhoneApis {
  db: Database;
  mailer: Mailer;
  clock: () => number;
  secret: string;
  /** Interprets the chat messages that the rules cannot parse. */
  model: ChatModel | null;
  /** Null if `STRIPE_SECRET_KEY` is not set. */
  stripe: StripeClient | null;
}
