import type { z } from "zod";
import { getActorKey } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { createSingleton } from "@/lib/shared/singleton";

/** A kind of change. Events are kept for good, so a payload holds codes and values, not prose. */
export interface EventType<Payload extends object, Snapshot = unknown> {
  /** `noun.verb`, such as `appointment.booked`. It is stored, so it never changes. */
  name: `${string}.${string}`;
  payload: z.ZodType<Payload>;
  snapshot?: z.ZodType<Snapshot>;
}

export interface EventData<Payload, Snapshot = unknown> {
  /** The reference or id of the record that changed. */
  subject: string;
  payload: Payload;
  /** Passed to handlers and not stored, which saves them a query for rows that were just read. */
  snapshot?: Snapshot;
}

/** Runs in the transaction of the command that emits the event, so it must not use the network. */
export interface EventHandler {
  eventName: string;
  handle(context: CommandContext, event: EventData<unknown>): Promise<unknown>;
}

export function defineEvent<Payload extends object, Snapshot = unknown>(
  name: EventType<Payload>["name"],
  payload: z.ZodType<Payload>,
  snapshot?: z.ZodType<Snapshot>,
): EventType<Payload, Snapshot> {
  return { name, payload, snapshot };
}

export function defineEventHandler<Payload extends object, Snapshot>(
  type: EventType<Payload, Snapshot>,
  handle: (context: CommandContext, event: EventData<Payload, Snapshot>) => Promise<unknown>,
): EventHandler {
  return {
    eventName: type.name,
    handle: (context, { subject, payload, snapshot }) =>
      handle(context, {
        subject,
        payload: type.payload.parse(payload),
        snapshot: type.snapshot?.parse(snapshot),
      }),
  };
}

const getRegistry = createSingleton(
  "event handlers",
  (): { handlersByName?: Map<string, EventHandler[]> } => ({}),
);

/** Sets the process's event handlers. `lib/bootstrap` calls it before any command runs. */
export function setEventHandlers(handlers: EventHandler[]): void {
  getRegistry().handlersByName = Map.groupBy(handlers, ({ eventName }) => eventName);
}

/** Stores the event, which the audit log lists, and runs its handlers in the same transaction. */
export async function emitEvent<Payload extends object, Snapshot>(
  context: CommandContext,
  type: EventType<Payload, Snapshot>,
  event: EventData<NoInfer<Payload>, NoInfer<Snapshot>>,
): Promise<void> {
  const { handlersByName } = getRegistry();
  // Otherwise the change would commit without its notifications.
  if (!handlersByName) throw new Error(`${type.name} was emitted before setEventHandlers.`);
  await context.db.domainEvent.create({
    select: { id: true },
    data: {
      type: type.name,
      subject: event.subject,
      payload: toJsonColumn(event.payload),
      actor: getActorKey(context.actor),
      at: new Date(context.now),
    },
  });
  for (const handler of handlersByName.get(type.name) ?? []) await handler.handle(context, event);
}
