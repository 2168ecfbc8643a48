import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { SetupError } from "@/lib/platform/config/environment";

const CallScript = z.strictObject({
  /** The caller's number, which is reported in a call event. */
  from: z.string().optional(),
  steps: z
    .array(
      z.strictObject({
        caller: z.string().optional(),
        tool: z.string(),
        arguments: z.record(z.string(), z.json()).default({}),
      }),
    )
    .min(1),
});
export type CallScript = z.infer<typeof CallScript>;

const THREE_PAYMENTS_STEP = { tool: "record_agreement", arguments: { plan: "3_payments" } };

/** Studio's own example, on the demo's account for Jordan Lee. */
export const DEFAULT_CALL_SCRIPT: CallScript = {
  from: "+16175550101",
  steps: [
    { caller: "Just put me down for three payments.", ...THREE_PAYMENTS_STEP },
    {
      caller: "It ends in 4321, and the ZIP code is 02138.",
      tool: "verify_identity",
      arguments: { account_last4: "4321", zip: "02138" },
    },
    {
      caller: "Sorry, oh two one three nine.",
      tool: "verify_identity",
      arguments: { account_last4: "4321", zip: "oh two one three nine" },
    },
    { caller: "Yes, I agree to those payments.", ...THREE_PAYMENTS_STEP },
    { caller: "Did that go through?", ...THREE_PAYMENTS_STEP },
  ],
};

export function readCallScript(file: string): CallScript {
  try {
    return CallScript.parse(parse(readFileSync(file, "utf8")));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new SetupError(`${file} is not a call script: ${reason}`);
  }
}
