import { getApplication } from "@/lib/bootstrap/application";
import { getPaymentPlanPath } from "@/lib/features/billing";
import { AppointmentOutput, getAppointmentPath } from "@/lib/features/booking";
import { getCustomerCasePath } from "@/lib/features/cases";
import { getPaymentPath, PaymentToolData } from "@/lib/features/payments";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";

// A replay after its grant has expired has empty `data`.
function toAppointmentPath(data: JsonObject): string | false {
  const output = AppointmentOutput.safeParse(data).data;
  return output !== undefined && getAppointmentPath(output.appointment.reference);
}

function toPaymentPath(data: JsonObject): string | false {
  const { payment } = PaymentToolData.parse(data);
  return payment !== undefined && getPaymentPath(payment);
}

function toPlanPath({ reference }: JsonObject): string | false {
  return typeof reference === "string" && getPaymentPlanPath(reference);
}

/**
 * By tool id, the permanent URL of a completed result. Each function reads its tool's data type.
 */
const resultPathsByToolId = new Map<string, (data: JsonObject) => string | false>([
  ["book", toAppointmentPath],
  ["reschedule", toAppointmentPath],
  ["cancel_appointment", toAppointmentPath],
  ["pay", toPaymentPath],
  ["start_autopay", toPaymentPath],
  ["verify_identity", ({ verified }) => verified === true && "/billing"],
  ["record_agreement", toPlanPath],
  ["reschedule_installment", toPlanPath],
]);

/** The redirect target after a form post. `/step` can render any result. */
export function getResultPath(result: TurnResult): string {
  const caseReference = result.status === "error" && result.error.details?.reference;
  if (caseReference) return getCustomerCasePath(caseReference);
  const id = result.tool?.id ?? "";
  if (result.status !== "completed" || getApplication().fileTools.some((tool) => tool.id === id))
    return "/step";
  return (
    (isJsonObject(result.data) && (resultPathsByToolId.get(id)?.(result.data) ?? false)) || "/step"
  );
}
