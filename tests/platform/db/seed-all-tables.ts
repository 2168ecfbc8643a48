// Seeds at least one row in every table, through the product's own functions where practical.
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { seedSampleBusiness } from "@/lib/demo/seed/seed-business";
import { placeHold } from "@/lib/features/billing/holds/hold-repository";
import { claimAccount } from "@/lib/features/billing/verification/linked-accounts";
import { ImportOptions } from "@/lib/features/imports/import-options";
import { storeImportPart } from "@/lib/features/imports/import-part-repository";
import { runImport } from "@/lib/features/imports/run-import";
import { receiveStripeEvent } from "@/lib/features/payments/stripe/receive-stripe-event";
import { hashSessionToken } from "@/lib/platform/auth/session-token";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import { createEncryptor } from "@/lib/platform/crypto/encryptor";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import { createCallClient, EMAIL, PHONE, VALID_ANSWERS } from "@/tests/features/billing/fixtures";
import { addRooms, bookCheckup } from "@/tests/features/booking/fixtures";
import { setupRemoteShop } from "@/tests/features/cases/fixtures";
import { createFakeMailer } from "@/tests/features/payments/fake-mailer";
import { startFakeStripe } from "@/tests/features/payments/fake-stripe";
import { createFakeClock } from "@/tests/support/fake-clock";
import { createTestApp } from "@/tests/support/fixtures";
import { createRuntimeClient } from "@/tests/support/runtime-client";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";

/** Unicode, separators and quotes that a serialization format could corrupt. */
export const SPECIAL_CHARACTERS = 'محمد 李小龍 Ζωή 🦷 "q" \\N \\ \t\r\n\u2028[1,{}]';
export const STAFF_NOTE = "Seemed evasive on the phone";
export const TRANSCRIPT_TEXT = "I would like to talk about my bill";
export const RESEND_OPTIONS = { resendWithinMs: HOUR_MS };

const ALL_BYTE_VALUES = Uint8Array.from({ length: 256 }, (_, byte) => byte);

export async function seedAllTables(db, clock = createFakeClock()) {
  await seedSampleBusiness(db);
  await seedSampleAccounts(db, clock.now());
  await addRooms(db, 1);
  const stripe = await startFakeStripe(clock.now);
  const mailer = createFakeMailer(clock.now);
  const app = createTestApp({ db, clock: clock.now, mailer, stripe: stripe.client });
  const owner = await createTestUser(db, {
    name: "Alex Morgan",
    email: "alex@example.com",
    role: "owner",
  });
  const jordan = createRuntimeClient(app.runtime, await createTestUser(db, { email: EMAIL }));
  const account = await db.account.findFirstOrThrow({ where: { email: EMAIL } });
  const as = (actor) => ({ db, actor, now: clock.now() });

  await bookCheckup(jordan, { notes: "Ζωή 李小龍" });
  await claimAccount(as(jordan.actor), account.claimCode);
  await jordan.invoke("verify_identity", VALID_ANSWERS);
  await payAndEnableAutopay(app, jordan, stripe, clock).finally(stripe.stop);

  const call = await createCallClient(app, { number: "+16175550102" });
  await call.verify({ account_last4: "7788", zip: "02134" });
  await call.use("business_info");
  const result = { tools: [], transcript: [{ speaker: "caller", text: TRANSCRIPT_TEXT }] };
  await db.call.update({ where: { id: call.actor.sessionId }, data: { result } });
  const maria = await db.account.findUniqueOrThrow({ where: { number: "00107788" } });
  await placeHold(as(SYSTEM_ACTOR), { accountId: maria.id, kind: "hardship", reason: STAFF_NOTE });

  const bytes = Buffer.from("Account,Name,ZIP,Balance\n5000,Ζωή Παπαδοπούλου,02134,80.50");
  await runImport(as(owner), { kind: "accounts", bytes, options: ImportOptions.parse({}) });
  await seedRemainingTables(db, { account, owner, jordan: jordan.actor, now: clock.now() });

  const shop = await setupRemoteShop({ db, clock }, RESEND_OPTIONS);
  await shop.deliver("reply_lost");
  return { app, owner, jordan, account, maria };
}

async function payAndEnableAutopay(app, customer, stripe, clock) {
  async function finishAtStripe({ url }) {
    stripe.completeCheckout(url, { last4: "4242" });
    clock.advance(1);
    for (const event of stripe.takeEvents())
      await receiveStripeEvent({ db: app.db, now: clock.now() }, event);
    await runDueJobs(app.jobs);
  }
  await finishAtStripe(await customer.complete("pay", { amount: 40.5 }));
  clock.advance(1);
  const plan = { plan: "3_payments", first_payment_date: "2027-03-31" };
  await customer.complete("record_agreement", plan);
  await finishAtStripe(await customer.complete("start_autopay", {}));
}

async function seedRemainingTables(db, { account: { id: accountId }, owner, jordan, now }) {
  const [at, expires] = [new Date(now), new Date(now + DAY_MS)];
  const { id: providerId } = await db.provider.findFirstOrThrow();
  const imported = await db.importedAccount.findFirstOrThrow();
  const mail = { host: "smtp.example.com", port: 465, username: "desk", from: "desk@example.com" };
  const encryptedSecret = createEncryptor(TEST_AUTH_SECRET, "connections").encrypt(
    "mail-password",
    "mail",
  );
  const requesterFields = {
    name: "Jordan Lee",
    phone: PHONE,
    channel: "web",
    actor: `user:${jordan.id}`,
  };
  const closed = { closedAt: at, closedBy: owner.name, outcome: "called", note: STAFF_NOTE };
  const contact = { accountId, at, channel: "call", about: "First call", address: PHONE };
  const dialled = await db.outreachAttempt.create({ data: { ...contact, outcome: "dialled" } });
  const rows = {
    emailDelivery: {
      jobId: "job-sample",
      at,
      subject: accountId,
      recipient: jordan.email,
      title: "Your receipt",
      isSent: true,
    },
    outreachAttempt: { ...contact, outcome: "not_placed", followsId: dialled.id },
    customerRequest: {
      reference: "R-SAMPLE",
      kind: "callback",
      accountId,
      details: SPECIAL_CHARACTERS,
      createdAt: at,
      ...requesterFields,
      ...closed,
      messages: { create: { at, accountId, sender: "customer", text: SPECIAL_CHARACTERS } },
    },
    failedMessage: { id: "failed-job", address: EMAIL, heading: "Your receipt", failedAt: at },
    contactStop: { channel: "call", address: PHONE, accountId, placedAt: at, liftedAt: at },
    person: {
      name: SPECIAL_CHARACTERS,
      otherPhones: { create: { phone: "+16175550177", label: "work" } },
    },
    session: { tokenHash: hashSessionToken("sample-session-token"), userId: jordan.id, expires },
    calendarFeed: {
      userId: owner.id,
      tokenHash: hashSessionToken("sample-feed-token"),
      createdAt: expires,
    },
    linkedLogin: { issuer: "https://id.example.com", subject: "1001", userId: jordan.id },
    verificationToken: { identifier: EMAIL, token: "sample-code-hash", expires },
    connection: { name: "mail", value: mail, encryptedSecret },
    logo: { mediaType: "image/png", bytes: ALL_BYTE_VALUES },
    providerPhoto: { providerId, mediaType: "image/png", bytes: ALL_BYTE_VALUES },
    holiday: { date: "2027-12-25", name: "Christmas" },
    dateOverride: { providerId, date: "2027-12-24", hours: [] },
    timeOff: {
      providerId,
      startsAt: new Date(now + 60 * DAY_MS),
      endsAt: new Date(now + 61 * DAY_MS),
    },
    importReview: {
      accountId: imported.accountId,
      importId: imported.importId,
      reasons: [],
      withheldMinor: 0,
      decidedBy: owner.name,
    },
    importedAppointment: { key: "sample-visit" },
  };
  for (const [model, data] of Object.entries(rows)) await db[model].create({ data });
  await storeImportPart({ db, now }, "sample-upload", 0, Buffer.from(ALL_BYTE_VALUES));
}
