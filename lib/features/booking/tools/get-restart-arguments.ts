import type { PendingFlow } from "@/lib/runtime/session/session-view";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import type { IntakeInput } from "../intake/intake-questions";
import { IntakeAnswersInput, timeWindowFields } from "./input-fields";

/** Merges the flow's `arguments` and `picked` values into arguments that restart it. */
export function getRestartArguments({ arguments: flowArguments, picked }: PendingFlow): JsonObject {
  const { search_services: service, my_appointments: appointment } = picked;
  // Drops `timeWindowFields`, because no form lets the user edit them.
  const visibleEntries = Object.entries(flowArguments).filter(
    ([name]) => !Object.hasOwn(timeWindowFields, name),
  );
  return {
    ...Object.fromEntries(visibleEntries),
    ...(isJsonObject(service) && { service: service.id }),
    ...(isJsonObject(appointment) && { appointment: appointment.reference }),
  };
}

/** Arguments that restart a `book` flow at its selected slot, with the `answers` given so far. */
export function getIntakeArguments(pending: PendingFlow): JsonObject & { answers: IntakeInput } {
  const { availability: slot } = pending.picked;
  return {
    ...getRestartArguments(pending),
    ...(isJsonObject(slot) && { time: slot.time }),
    answers: IntakeAnswersInput.parse(pending.arguments.answers ?? {}),
  };
}
