import { z } from "zod";

const JsonText = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue("payment must be JSON.");
    return z.NEVER;
  }
});

/** The fields of the bill page's Pay form. `payment` is the value of the pressed button. */
export const PayForm = z.object({
  accountId: z.string().min(1).max(200),
  nonce: z.string().min(1).max(200),
  payment: JsonText.pipe(
    z.object({ amount: z.number().positive(), preview: z.record(z.string(), z.string()) }),
  ),
  autopay: z.literal("true").optional(),
});
export type PayForm = z.infer<typeof PayForm>;
