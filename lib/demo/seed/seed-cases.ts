import { randomUUID } from "node:crypto";
import { HTTP_TRANSPORT, type HttpRequest } from "@/lib/connectors/http/http-request";
import type { DbTransaction } from "@/lib/platform/db/client";
import type { CustomerRequest, Prisma } from "@/lib/platform/db/generated/client";
import { NO_RESPONSE_CAUSE } from "@/lib/runtime/journal/await-execution";
import { createTransportRegistry } from "@/lib/runtime/journal/transport-registry";
import { generateReference } from "@/lib/shared/text/reference";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import type { SampleApi } from "../sample-api/start-sample-api";

export interface SampleOrderApi extends Omit<SampleApi, "stop"> {
  /** AUTH_SECRET, which encrypts the stored request. */
  secret: string;
}

const ORDER_TOOL_ID = "demo_order_whitening_kit";
const ORDER_TIMEOUT_MS = 2000;

async function insertOpenCase(
  db: DbTransaction,
  fields: Omit<Prisma.CaseUncheckedCreateInput, "reference" | "urgency">,
): Promise<void> {
  const event = { at: fields.openedAt, kind: "opened", code: "opened", text: fields.cause };
  await db.case.create({
    data: {
      ...fields,
      reference: generateReference("CHK"),
      urgency: "needs_person",
      events: { create: event },
    },
  });
}

/** An order whose reply was lost, two days after an identical one that went through. */
export async function seedUnknownOrderCase(
  db: DbTransaction,
  api: SampleOrderApi,
  now: number,
): Promise<void> {
  const customer = { name: "Grace Whitfield", email: "grace.whitfield@example.com" };
  const phone = "+16175550160";
  const user = await db.user.create({ data: customer });
  await db.person.create({ data: { ...customer, phone, userId: user.id, isSelf: true } });
  const [actor, title] = [`user:${user.id}`, "Order a whitening kit"];
  const lockKey = `${actor}:${ORDER_TOOL_ID}`;
  const preview = { strength: "gentle", quantity: 2 };
  const body = { ...preview, customer: customer.email };
  const request = {
    ...{ toolId: ORDER_TOOL_ID, method: "POST", url: `${api.url}/orders` },
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    auth: { type: "none" },
    timeoutMs: ORDER_TIMEOUT_MS,
    maxResponseBytes: 10_000,
    retry: { attempts: 1, backoffMs: 0, multiplier: 1, jitter: false },
    breaker: { threshold: 5, resetMs: 30_000 },
    hidden: { names: [], paths: [], values: [] },
  } satisfies HttpRequest;

  async function insertOrder(
    createdAt: Date,
    fields: Pick<
      Prisma.ExecutionUncheckedCreateInput,
      "id" | "state" | "outcome" | "settledAt" | "encryptedRequest"
    >,
  ): Promise<void> {
    await db.execution.create({
      data: {
        ...{ ...fields, actor, lockKey, preview, createdAt, toolId: ORDER_TOOL_ID, channel: "web" },
        approvalKey: randomUUID(),
        sessionId: randomUUID(),
        deadlineAt: new Date(createdAt.getTime() + ORDER_TIMEOUT_MS),
        dispatch: {
          ...{ title, customer, transport: HTTP_TRANSPORT, canLookUp: false },
          timeLimitMs: ORDER_TIMEOUT_MS,
          redacted: { method: request.method, url: request.url, body },
        },
      },
    });
    await api.addOrder({ key: fields.id, body });
  }

  const settledAt = new Date(now - 2 * DAY_MS);
  const outcome = { ok: true, data: preview };
  await insertOrder(settledAt, { id: randomUUID(), state: "happened", outcome, settledAt });

  const [executionId, openedAt] = [randomUUID(), new Date(now - 3 * HOUR_MS)];
  const registry = createTransportRegistry([], api.secret);
  const { encryptedRequest } = registry.encrypt(executionId, HTTP_TRANSPORT, request);
  await insertOrder(openedAt, { id: executionId, state: "unknown", encryptedRequest });
  await insertOpenCase(db, {
    ...{ executionId, lockKey, actor, title, openedAt, cause: NO_RESPONSE_CAUSE },
    ...{ customerName: customer.name, customerEmail: customer.email, customerPhone: phone },
  });
}

/** The call that made the hardship `request`, whose caller never heard the confirmation. */
export async function seedLostReplyCase(
  db: DbTransaction,
  request: CustomerRequest,
  accountNumber: string,
): Promise<void> {
  const { actor, channel, createdAt, reference } = request;
  const [id, sessionId] = [randomUUID(), actor.replace("call:", "")];
  const message = "Someone will get in touch about what you can afford.";
  await db.call.create({
    data: {
      id: sessionId,
      channel,
      startedAt: createdAt,
      direction: "inbound",
      number: request.phone,
    },
  });
  await db.execution.create({
    data: {
      ...{ id, actor, sessionId, channel, createdAt, settledAt: createdAt, state: "happened" },
      approvalKey: randomUUID(),
      lockKey: `account:${request.accountId ?? ""}`,
      toolId: "request_hardship",
      preview: { account: `Ending in ${accountNumber.slice(-4)}`, your_situation: request.details },
      outcome: { ok: true, data: { recorded: true, reference }, message },
    },
  });
  await insertOpenCase(db, {
    ...{ kind: "unheard_write", executionId: id, lockKey: `unheard:${id}`, actor },
    ...{ customerName: request.name, customerPhone: request.phone, openedAt: createdAt },
    title: "Ask for help with this bill",
    cause: "It went through, but the answer did not reach the phone agent.",
  });
}
