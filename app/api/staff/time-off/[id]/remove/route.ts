import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { IdempotencyKey } from "@/app/_server/field-schemas";
import { TIME_OFF_PATH } from "@/app/staff/_front-desk/paths";
import { removeTimeOff } from "@/lib/features/booking";

const form = z.object({ nonce: IdempotencyKey });

export const POST = defineRoute({ access: "staff", form }, async ({ context, input, params }) => {
  const result = await removeTimeOff(context, String(params.id), input);
  return result.ok ? { json: result.data, page: TIME_OFF_PATH } : result;
});
