import { expect } from "vitest";
import {
  findStoppedAccountIds,
  listOwnContactStopIds,
  resumeOwnContact,
} from "@/lib/features/billing/holds/contact-stops";
import { liftStaffContactStop } from "@/lib/features/billing/holds/staff-hold-commands";
import {
  createOptOutToken,
  hasOptedOut,
  parseOptOutToken,
  recordOptOut,
} from "@/lib/features/outreach/opt-out";
import { EMAIL, PHONE } from "../billing/fixtures";
import { test as base } from "./fixtures";

const test = base
  .extend("listStoppedChannels", ({ db }) => async ({ id }) => {
    const channels = [];
    for (const channel of ["email", "call"])
      if ((await findStoppedAccountIds(db, [id], channel)).has(id)) channels.push(channel);
    return channels;
  })
  /** Submits the id of every contact stop in the database, as a forged form would. */
  .extend("resumeAll", ({ app, db, clock }) => async ({ actor }) => {
    const { grants } = await app.runtime.view(actor);
    const stopIds = (await db.contactStop.findMany()).map(({ id }) => id);
    await resumeOwnContact({ db, actor, grants, now: clock.now() }, stopIds);
  });

test("an unverified caller stops calls to a number, on later accounts too, and no email", async ({
  call,
  openOverdueAccount,
  updateSettings,
  runJobsOn,
  listOutcomes,
}) => {
  const reply = await (await call()).use("stop_contact", { phone: PHONE });
  expect(reply.next_step).toContain("We will not call that number");
  await openOverdueAccount();
  await updateSettings({ sendsReminders: true, placesCalls: true });
  await runJobsOn("2027-03-10");
  expect((await listOutcomes()).sort()).toEqual(["contact_stopped", "sent"]);
});

test("a stranger's login stops only calls to the number that it names", async ({
  account,
  signIn,
  listStoppedChannels,
}) => {
  await (await signIn("stranger@example.com")).complete("stop_contact", { phone: PHONE });
  expect(await listStoppedChannels(account)).toEqual(["call"]);
});

test("a verified customer's stop covers the account at a new address", async ({
  account,
  onCall,
  db,
  listStoppedChannels,
}) => {
  await onCall.use("stop_contact");
  await db.account.updateMany({ data: { email: "new@example.com", phone: "+16175550177" } });
  expect(await listStoppedChannels(account)).toEqual(["email", "call"]);
});

test("a hold from staff covers a later account with the same address", async ({
  account,
  placeHold,
  openAccount,
  listStoppedChannels,
}) => {
  await placeHold(account, "stop_contact");
  expect(await listStoppedChannels(await openAccount({ number: "5555", email: EMAIL }))).toEqual([
    "email",
  ]);
  expect(await listStoppedChannels(await openAccount({ number: "6666" }))).toEqual([]);
});

test("a link that went to a mistyped address stops only that address", async ({
  account,
  app,
  db,
  listStoppedChannels,
}) => {
  const recipient = parseOptOutToken(
    app.secret,
    createOptOutToken(app.secret, account.id, "a_???@example.com"),
  );
  expect(recipient).toEqual({ accountId: account.id, email: "a_???@example.com" });
  expect(await hasOptedOut({ db }, recipient)).toBe(false);
  for (let count = 0; count < 2; count++) await recordOptOut({ db, now: app.clock() }, recipient);
  expect([await hasOptedOut({ db }, recipient), await db.contactStop.count()]).toEqual([true, 1]);
  expect(await listStoppedChannels(account)).toEqual([]);
});

test("a customer can undo their opt-out, and a stranger cannot", async ({
  account,
  app,
  db,
  signIn,
  resumeAll,
  listStoppedChannels,
}) => {
  await recordOptOut({ db, now: app.clock() }, { accountId: account.id, email: EMAIL });
  const stranger = await signIn("stranger@example.com");
  await stranger.complete("stop_contact", { phone: PHONE });
  await resumeAll(stranger);
  expect(await listStoppedChannels(account)).toEqual(["email", "call"]);
  await resumeAll(await signIn(EMAIL));
  expect(await listStoppedChannels(account)).toEqual([]);
});

test("a stop made by phone is shown and undone only after verification", async ({
  account,
  call,
  signIn,
  db,
  resumeAll,
  listStoppedChannels,
}) => {
  await (await call({ number: PHONE })).use("stop_contact");
  const customer = await signIn(EMAIL);
  expect(await listOwnContactStopIds({ db, actor: customer.actor })).toEqual([]);
  await customer.verify();
  await resumeAll(customer);
  expect(await listStoppedChannels(account)).toEqual([]);
});

test("only staff can lift a caller's stop on a shared number", async ({
  account,
  user,
  call,
  openAccount,
  db,
  staff,
  clock,
  resumeAll,
  listStoppedChannels,
}) => {
  await openAccount({ number: "5555", phone: PHONE });
  const unrelated = await openAccount({ number: "6666" });
  await (await call({ number: PHONE })).use("stop_contact");
  await resumeAll(user);
  const context = { db, actor: staff, now: clock.now() };
  const input = { stopId: (await db.contactStop.findFirst()).id, note: "Both asked" };
  expect(await liftStaffContactStop(context, unrelated.id, input)).toMatchObject({
    error: { code: "RECORD_CHANGED" },
  });
  expect(await listStoppedChannels(account)).toEqual(["call"]);
  expect(await liftStaffContactStop(context, account.id, input)).toMatchObject({ ok: true });
  expect(await listStoppedChannels(account)).toEqual([]);
});
