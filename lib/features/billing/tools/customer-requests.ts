import { z } from "zod";
import { getCallerNumber, listActorPeople } from "@/lib/features/people";
import {
  isCustomerRequestOpen,
  requestUpdatedEvent,
  type CustomerRequestKind,
} from "@/lib/features/requests";
import { getActorKey } from "@/lib/platform/context/actor";
import type { CustomerRequest, Prisma } from "@/lib/platform/db/generated/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { createErrorWithReason } from "@/lib/runtime/errors";
import type {
  ToolCommandContext,
  ToolContext,
  ToolFailure,
  ToolSuccess,
} from "@/lib/runtime/tools/tool";
import { createInputError } from "@/lib/runtime/tools/validate-input";
import type { Json } from "@/lib/shared/json";
import { INVALID_PHONE_MESSAGE, parsePhone } from "@/lib/shared/text/contact-details";
import { formatHolderName, getAccountWithSettings } from "../accounts/account-snapshot";
import { getVerifiedAccountId } from "../verification/account-grant";

export const MAX_REASON_LENGTH = 2000;

export const REQUEST_APPENDED_MESSAGE = "That is noted on the request that is already open.";

/** Limits the emails that one requester can cause, since each request notifies all staff. */
const MAX_OPEN_REQUESTS = 5;

export function buildRequestRecordedResult(reference: string, nextStep: string): ToolSuccess {
  return { ok: true, data: { recorded: true, reference, next_step: nextStep }, message: nextStep };
}

/** The stored result of a tool that created a record. */
export const RecordedResult = z.object({ reference: z.string() });

export function isRecordedRequestOpen(data: Json, { db }: ToolContext): Promise<boolean> {
  return isCustomerRequestOpen(db, RecordedResult.parse(data).reference);
}

/** Appends each of `lines` that the request's details do not contain. */
export async function appendRequestDetails(
  context: ToolCommandContext,
  { id, reference, details }: CustomerRequest,
  lines: string[],
): Promise<void> {
  for (const line of lines.filter((each) => !details.includes(each))) {
    await emitEvent(context, requestUpdatedEvent, { subject: reference, payload: {} });
    await context.db.$executeRaw`
      UPDATE "CustomerRequest" SET details = concat_ws(chr(10), nullif(details, ''), ${line}::text) WHERE id = ${id}`;
  }
}

/**
 * Appends `details` and `name` to this call's open request that matches `filter`, so a reworded
 * repeat creates no duplicate. Returns its reference, or null if there is none.
 */
export async function appendToOpenRequest(
  context: ToolCommandContext,
  filter: Prisma.CustomerRequestWhereInput,
  { details, name }: { details: string; name?: string },
): Promise<string | null> {
  const { db, actor } = context;
  if (actor.kind !== "call") return null;
  const customerRequest = await db.customerRequest.findFirst({
    where: { ...filter, actor: getActorKey(actor), closedAt: null },
  });
  if (!customerRequest) return null;
  await appendRequestDetails(context, customerRequest, [
    details,
    name === undefined || name === customerRequest.name ? "" : `Name given: ${name}`,
  ]);
  return customerRequest.reference;
}

/** Counts per account, or per actor if `accountId` is null. */
export async function checkOpenRequestLimit(
  { db, actor }: ToolContext,
  { kind, accountId }: { kind: CustomerRequestKind; accountId: string | null },
): Promise<ToolFailure | null> {
  const ownerFilter = accountId === null ? { actor: getActorKey(actor) } : { accountId };
  if (
    (await db.customerRequest.count({ where: { kind, closedAt: null, ...ownerFilter } })) <
    MAX_OPEN_REQUESTS
  )
    return null;
  const message = "We already have several such requests from you, and will answer those first.";
  return { ok: false, error: createErrorWithReason("TOOL_REJECTED", message) };
}

type Requester = {
  accountId: string | null;
  name: string;
  phone: string | null;
  email: string | null;
};

export const INVALID_PHONE_FAILURE: ToolFailure = {
  ok: false,
  error: createInputError([{ pointer: "/phone", message: INVALID_PHONE_MESSAGE }]),
};

/** The requester's details, with `input` overriding stored values. Null if `input.phone` is invalid. */
export async function identifyRequester(
  context: ToolContext,
  input: { name?: string; phone?: string },
): Promise<Requester | null> {
  const { db, actor } = context;
  const inputPhone =
    input.phone === undefined
      ? undefined
      : parsePhone(input.phone, (await getSettings(context)).country);
  if (inputPhone === null) return null;
  const accountId = getVerifiedAccountId(context);
  const account =
    accountId === null ? undefined : (await getAccountWithSettings(db, accountId)).account;
  const [self] = await listActorPeople(context);
  return {
    accountId,
    name: input.name ?? self?.name ?? (account ? formatHolderName(account) : "A caller"),
    phone: inputPhone ?? (await getCallerNumber(context)) ?? self?.phone ?? account?.phone ?? null,
    email: actor.kind === "call" ? null : actor.email,
  };
}
