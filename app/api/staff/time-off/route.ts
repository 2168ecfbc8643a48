import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { Id, IdempotencyKey } from "@/app/_server/field-schemas";
import { DateInput, TimeInput } from "@/app/staff/_front-desk/date-schemas";
import { getTimeOffPath } from "@/app/staff/_front-desk/paths";
import { addTimeOff } from "@/lib/features/booking";

const form = z.object({
  nonce: IdempotencyKey,
  providerId: Id,
  firstDate: DateInput,
  startTime: TimeInput.optional(),
  lastDate: DateInput.optional(),
  endTime: TimeInput.optional(),
});

export const POST = defineRoute({ access: "staff", form }, async ({ context, input }) => {
  const result = await addTimeOff(context, input);
  return result.ok ? { json: result.data, page: getTimeOffPath(result.data.id) } : result;
});
