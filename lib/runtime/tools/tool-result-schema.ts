import { z } from "zod";
import { VerificationMethod } from "@/lib/platform/context/identification";
import type { Json } from "@/lib/shared/json";
import type { ToolSuccess } from "./tool";

/** Parses a `ToolSuccess` from a JSON column. */
export const ToolSuccessSchema = z.object({
  ok: z.literal(true),
  data: z.custom<Json>().default(null),
  message: z.string().optional(),
  actions: z
    .object({ situation: z.string().optional(), resolve_situation: z.string().optional() })
    .optional(),
  grants: z
    .array(
      z.object({
        name: z.string(),
        value: z.custom<Json>(),
        ttlMs: z.number(),
        method: VerificationMethod.optional(),
      }),
    )
    .optional(),
}) satisfies z.ZodType<ToolSuccess>;
