import { z } from "zod";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import type { DeliveryOptions } from "../tools/tool";

/** What a case needs, stored with the claim because the tool and the session may not outlive it. */
export type DispatchMetadata = DeliveryOptions & {
  title: string;
  customer: { name: string; email: string | null; phone?: string | null };
};

/** Parses `Execution.dispatch`, which only a remote write has. */
export const DispatchMetadataSchema: z.ZodType<DispatchMetadata> = z.object({
  transport: z.string(),
  timeLimitMs: z.number(),
  redacted: z.custom<JsonObject>(isJsonObject),
  canLookUp: z.boolean(),
  settleMs: z.number().optional(),
  resendWithinMs: z.number().optional(),
  title: z.string(),
  customer: z.object({
    name: z.string(),
    email: z.string().nullable(),
    phone: z.string().nullish(),
  }),
});
