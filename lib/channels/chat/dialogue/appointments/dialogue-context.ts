import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  ANY_PROVIDER,
  AppointmentOutput,
  getRestartArguments,
  listServiceProviders,
} from "@/lib/features/booking";
import type { InterpreterContext } from "@/lib/runtime/chat/interpreter";
import { filterByNameOrId } from "@/lib/shared/text/match-name";
import { normalizeCode } from "@/lib/shared/text/reference";
import { MINUTE_MS } from "@/lib/shared/time/units";
import type { ParsedMessage } from "../../parsed-message";
import type { NamedRecord } from "../../parsing/chat-request";
import type { AppointmentDraft, AppointmentMemory, DraftState } from "./appointment-draft";
import type { CustomerRecords, UpcomingAppointment } from "./customer-records";

export const TOOL_IDS_BY_ACTION = {
  book: "book",
  reschedule: "reschedule",
  cancel: "cancel_appointment",
} as const;

const FOCUS_TTL_MS = 30 * MINUTE_MS;

type PendingChatFlow = NonNullable<InterpreterContext["pending"]>;

/** What a request is interpreted against. */
export interface DialogueContext {
  records: CustomerRecords;
  /** The request in progress. */
  current?: DraftState;
  /** The appointment that was just booked, rescheduled or shown. */
  focus?: UpcomingAppointment;
}

const FlowArguments = z
  .object({
    appointment: z.string(),
    service: z.string(),
    provider: z.string(),
    person: z.string(),
    name: z.string(),
    notes: z.string(),
    date: z.string(),
    time: z.string(),
    earliest_time: z.string(),
    before_time: z.string(),
  })
  .partial();

export function getFlowAction(toolId: string | undefined): AppointmentDraft["action"] {
  return (["book", "reschedule", "cancel"] as const).find(
    (action) => TOOL_IDS_BY_ACTION[action] === toolId,
  );
}

function findRecordId(records: NamedRecord[], query: string | undefined): string | undefined {
  const matches = query === undefined ? [] : filterByNameOrId(records, query);
  return matches.length === 1 ? matches[0]?.id : undefined;
}

/** A form or a model can start a flow, and gives names where the policy gives ids. */
function convertFlowToDraft(pending: PendingChatFlow, records: CustomerRecords): AppointmentDraft {
  const input = FlowArguments.parse({ ...pending.arguments, ...getRestartArguments(pending) });
  const code = normalizeCode(input.appointment ?? "");
  return {
    action: getFlowAction(pending.toolId),
    reference: records.appointments.find(
      ({ reference }) => code !== "" && normalizeCode(reference).endsWith(code),
    )?.reference,
    serviceId: findRecordId(records.services, input.service),
    providerId:
      input.provider === ANY_PROVIDER
        ? ANY_PROVIDER
        : findRecordId(listServiceProviders(records.services), input.provider),
    personId: input.person === "me" ? undefined : findRecordId(records.people, input.person),
    newPersonName: input.name,
    notes: input.notes,
    when: {
      dates: input.date === undefined ? undefined : [input.date],
      time: input.time?.padStart(5, "0"),
      earliestTime: input.earliest_time?.padStart(5, "0"),
      beforeTime: input.before_time?.padStart(5, "0"),
    },
  };
}

export function toFlowIdentity(pending: InterpreterContext["pending"]): AppointmentMemory["flow"] {
  return pending && { toolId: pending.toolId, arguments: pending.arguments };
}

/** Returns the remembered draft if it is current, or else the draft of the pending flow. */
export function getCurrentDraft(
  { pending, last }: InterpreterContext,
  memory: AppointmentMemory | undefined,
  records: CustomerRecords,
): DraftState | undefined {
  const flowDraft =
    pending && getFlowAction(pending.toolId) ? convertFlowToDraft(pending, records) : undefined;
  const hasInvocationFailed =
    !pending && last?.status === "error" && memory?.flow?.toolId === last.tool?.id;
  if (!memory || !(hasInvocationFailed || isDeepStrictEqual(memory.flow, toFlowIdentity(pending))))
    return flowDraft && { draft: flowDraft, questions: [] };
  const { draft, questions } = memory;
  if (!flowDraft || flowDraft.action !== draft.action || questions.length > 0)
    return { draft, questions };
  // A button in the flow's own list selects without changing `arguments`.
  const { serviceId = draft.serviceId, reference = draft.reference } = flowDraft;
  return { draft: { ...draft, serviceId, reference }, questions };
}

/** The time that is previewed, or that waits for intake answers. */
export function getSelectedTime({ pending }: InterpreterContext): string | undefined {
  return z.object({ time: z.string() }).safeParse(pending?.picked.availability).data?.time;
}

/** The appointment that was last shown, or recently written. A write clears `memory.shown`. */
export function getFocusReference({
  memory,
  session: { completed, context },
}: ParsedMessage): string | undefined {
  const isRecent = completed !== null && context.now - completed.completedAt < FOCUS_TTL_MS;
  const written = isRecent ? AppointmentOutput.safeParse(completed.data).data : undefined;
  return memory.shown?.reference ?? written?.appointment.reference;
}
