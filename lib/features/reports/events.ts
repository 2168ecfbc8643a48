import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import {
  defineEvent,
  emitEvent,
  type EventData,
  type EventType,
} from "@/lib/platform/events/domain-event";
import { SUCCESS } from "@/lib/shared/result";

/** The subject is the list's name. */
export const listExportedEvent = defineEvent("list.exported", z.object({}));

export const personExportedEvent = defineEvent("person.exported", z.object({}));

export const accountExportedEvent = defineEvent("account.exported", z.object({}));

export const profileExportedEvent = defineEvent(
  "profile.exported",
  z.object({ accountId: z.string().nullable() }),
);

/** An export changes no record, so its command only emits `event`. Call it before reading the data. */
export async function recordExport<Payload extends object>(
  root: RootContext,
  type: EventType<Payload>,
  event: EventData<NoInfer<Payload>>,
): Promise<void> {
  await executeCommand(root, async (context) => {
    await emitEvent(context, type, event);
    return SUCCESS;
  });
}
