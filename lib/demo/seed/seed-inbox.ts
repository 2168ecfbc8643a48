import { randomUUID } from "node:crypto";
import { generateAccountIdentifiers, insertLedgerEntry } from "@/lib/features/billing";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import type { Database, DbTransaction } from "@/lib/platform/db/client";
import type { CustomerRequest, Prisma } from "@/lib/platform/db/generated/client";
import { generateReference } from "@/lib/shared/text/reference";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { runSeed } from "./run-seed";
import { seedLostReplyCase, seedUnknownOrderCase, type SampleOrderApi } from "./seed-cases";

// These people appear nowhere else in the demo, so their holds and cases block no walkthrough.

const SAMPLE_DEBTORS = [
  {
    holder: { number: "00112871", firstName: "Helen", lastName: "Okafor", zip: "02144" },
    contact: { email: "helen.okafor@example.com", phone: "+16175550161" },
    charge: { amountMinor: 285_00, description: "Filling and X-rays" },
    request: {
      kind: "dispute",
      channel: "web",
      details: "I was charged $75 for X-rays, but none were taken that day.",
    },
    disputedMinor: 75_00,
    ageMs: 27 * HOUR_MS,
  },
  {
    holder: { number: "00113406", firstName: "Victor", lastName: "Almeida", zip: "02155" },
    contact: { email: null, phone: "+16175550162" },
    charge: { amountMinor: 940_00, description: "Root canal" },
    request: {
      kind: "hardship",
      channel: "phone",
      details: "My hours were cut last month. I could manage $30 a month for now.",
    },
    disputedMinor: null,
    ageMs: 2 * HOUR_MS,
  },
] as const;

function insertRequest(
  db: DbTransaction,
  fields: Omit<Prisma.CustomerRequestUncheckedCreateInput, "reference" | "actor">,
): Promise<CustomerRequest> {
  const webActor = fields.accountId ? `bill_link:${fields.accountId}` : `user:${randomUUID()}`;
  const actor = fields.channel === "phone" ? `call:${randomUUID()}` : webActor;
  return db.customerRequest.create({
    data: { ...fields, actor, reference: generateReference("REQ") },
  });
}

async function seedRequestsWithHolds(db: DbTransaction, now: number): Promise<void> {
  const today = getLocalDate(now, "America/New_York");
  for (const { holder, contact, charge, request, disputedMinor, ageMs } of SAMPLE_DEBTORS) {
    const name = `${holder.firstName} ${holder.lastName}`;
    const createdAt = new Date(now - ageMs);
    const { id: accountId } = await db.account.create({
      data: { ...holder, ...contact, ...generateAccountIdentifiers(holder.number) },
    });
    const person = await db.person.create({
      data: { name, ...contact, zip: holder.zip, accountId },
    });
    await db.account.update({ where: { id: accountId }, data: { holderId: person.id } });
    await insertLedgerEntry(
      { db, now, actor: SYSTEM_ACTOR },
      {
        ...{ accountId, type: "charge", ...charge },
        sourceKey: `sample:${holder.number}:0`,
        effectiveDate: addDays(today, -45),
        charge: { dueDate: addDays(today, -15) },
      },
    );
    const inserted = await insertRequest(db, {
      ...request,
      ...contact,
      name,
      accountId,
      createdAt,
    });
    await db.hold.create({
      data: {
        ...{ accountId, kind: request.kind, amountMinor: disputedMinor, placedAt: createdAt },
        reason: inserted.reference,
        customerRequestId: inserted.id,
      },
    });
    if (request.channel === "phone") await seedLostReplyCase(db, inserted, holder.number);
  }
}

/** The answer to a closed callback. A retry delivers it to the demo's mailbox. */
async function seedFailedMessage(db: DbTransaction, now: number): Promise<void> {
  const [name, email, phone] = ["Ruth Kaplan", "ruth.kaplan@example.com", "+16175550164"];
  const failedAt = new Date(now - 5 * HOUR_MS);
  const { reference, kind, outcome } = await insertRequest(db, {
    ...{ name, email, phone, kind: "callback", channel: "web" },
    details: "Do you take Delta Dental?",
    createdAt: new Date(now - DAY_MS),
    ...{
      closedAt: failedAt,
      closedBy: "Sam Patel",
      outcome: "unreachable",
      note: "No answer, twice.",
    },
  });
  const { id } = await db.job.create({
    data: {
      ...{ type: "request_closed_email", subject: reference, state: "failed", attempts: 1 },
      payload: { to: email, reference, kind, outcome, hasHold: false },
      runAt: failedAt,
    },
  });
  await db.failedMessage.create({
    data: {
      ...{ id, name, phone, failedAt, address: email },
      heading: "We have answered your request",
      rejection: "552 5.2.2 Mailbox full",
    },
  });
}

/** Inserts sample cases, requests and a failed message, unless any case or request exists. */
export async function seedSampleInbox(
  database: Database,
  orderApi: SampleOrderApi,
  now = Date.now(),
): Promise<void> {
  await runSeed(database, async (db) => {
    if ((await db.case.count()) + (await db.customerRequest.count()) > 0) return;
    await seedUnknownOrderCase(db, orderApi, now);
    await seedRequestsWithHolds(db, now);
    await insertRequest(db, {
      ...{ kind: "callback", channel: "phone", name: "Tomás Ferreira", phone: "+16175550163" },
      details: "Chipped a tooth, and wants to know whether it can wait a week.",
      createdAt: new Date(now - 25 * MINUTE_MS),
    });
    await seedFailedMessage(db, now);
  });
}
