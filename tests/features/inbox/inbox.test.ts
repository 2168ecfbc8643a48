import { expect } from "vitest";
import { seedSampleInbox } from "@/lib/demo/seed/seed-inbox";
import { closeCustomerRequest, updateAccount } from "@/lib/features/billing";
import { describeDecisionEffects, getCaseDetails, resolveCase } from "@/lib/features/cases";
import {
  assignInboxItem,
  closeFailedMessage,
  countInboxItems,
  findInboxItem,
  getFailedMessageDetails,
  InboxFilter,
  listInboxItems,
  MAX_INBOX_COUNT,
} from "@/lib/features/inbox";
import { changeStaffRole, listStaffRoles, retryFailingJobs } from "@/lib/features/settings";
import { getAssigneeVersion } from "@/lib/platform/auth/assignment";
import { PermanentJobError } from "@/lib/platform/jobs/job";
import { countFailingJobs } from "@/lib/platform/jobs/job-monitoring";
import { MAX_ATTEMPTS, MAX_EXPIRED_LEASES, runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { prerenderedEmailNotification } from "@/lib/platform/notifications/prerendered-email";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { HOUR_MS } from "@/lib/shared/time/units";
import { createFakeMailer } from "@/tests/features/payments/fake-mailer";
import { isPostgresServer } from "@/tests/support/database";
import { createTestApp, test as base } from "@/tests/support/fixtures";
import { TEST_AUTH_SECRET } from "@/tests/support/server";
import { createTestUser } from "@/tests/support/sign-up";
import { dumpBusinessRecords } from "@/tests/support/tables";

const ADDRESS = "ana@example.com";
const PRIVATE_LINK = "/bill/private-token-4471";
const REJECTION = new PermanentJobError("550 5.1.1 No such user");

const test = base.extend("inbox", async ({ db, clock }) => {
  const [sam, olivia] = [
    await createTestUser(db, { name: "Sam Support", role: "support" }),
    await createTestUser(db, { name: "Olivia Owner", role: "owner" }),
  ];
  const mailer = createFakeMailer(clock.now);
  const server = { error: null };
  const send = (email) => (server.error ? Promise.reject(server.error) : mailer.send(email));
  const app = createTestApp({ db, clock: clock.now, mailer: { ...mailer, send } });
  const getContext = (actor = sam) => ({ db, actor, now: clock.now() });
  const listItems = async (query = {}) =>
    (await listInboxItems(getContext(), InboxFilter.parse(query))).rows;
  async function runJobs(error = null) {
    server.error = error;
    await runDueJobs({ ...app.jobs, periodicJobs: [] });
  }
  return {
    ...{ app, sam, olivia, mailer, getContext, listItems, runJobs },
    listNames: async (query) => (await listItems(query)).map(({ name }) => name),
    async seedSamples() {
      const api = {
        url: "https://shop.example",
        secret: TEST_AUTH_SECRET,
        addOrder: async () => {},
      };
      await seedSampleInbox(db, api, clock.now());
    },
    /** Queues an email whose first attempt throws `error`, and returns its job id. */
    async failEmail(error) {
      await db.person.create({
        data: { name: "Ana Silva", email: ADDRESS, phone: "+16175550123" },
      });
      const link = { label: "Pay", path: PRIVATE_LINK };
      const params = { to: ADDRESS, subject: "Bill", heading: "Your bill", paragraphs: [], link };
      await sendNotification(getContext(), prerenderedEmailNotification, { subject: "X", params });
      await runJobs(error);
      return (await db.job.findFirstOrThrow()).id;
    },
  };
});

test("items are sorted by urgency and then age, and filtered by kind, state and text", async ({
  inbox,
  db,
}) => {
  await inbox.seedSamples();
  await inbox.seedSamples();
  const listLabels = async () => (await inbox.listItems()).map(({ label }) => label);
  const laterLabels = ["Callback", "Dispute", "Hardship", "Failed email"];
  expect(await listLabels()).toEqual(["Needs a person", "Not told", ...laterLabels]);
  expect(await countInboxItems({ db })).toBe(6);
  await db.case.updateMany({ where: { kind: "unknown_write" }, data: { urgency: "checking" } });
  expect(await listLabels()).toEqual(["Not told", ...laterLabels, "Being checked"]);

  expect(await inbox.listNames({ kind: "dispute" })).toEqual(["Helen Okafor"]);
  expect(await inbox.listNames({ kind: "request" })).toHaveLength(3);
  expect(await inbox.listNames({ state: "closed" })).toEqual(["Ruth Kaplan"]);
  expect(await inbox.listNames({ q: "ALMEIDA" })).toEqual(["Victor Almeida", "Victor Almeida"]);
  expect(await inbox.listNames({ q: "%" })).toEqual([]);
  expect(await inbox.listNames({ kind: "unknown", page: "x" })).toHaveLength(6);
});

test("pages list each item once, in order, and the count is capped", async ({ inbox, db }) => {
  const requests = Array.from({ length: 120 }, (_, index) => ({
    ...{ id: `request-${1000 + index}`, reference: `REQ-${index}`, name: "Ana", details: "" },
    ...{ channel: "web", actor: "user:ana", createdAt: new Date((index % 7) * HOUR_MS) },
    kind: ["dispute", "callback", "hardship"][index % 3],
  }));
  await db.customerRequest.createMany({ data: requests });
  const pages = await Promise.all([1, 2, 3].map((page) => inbox.listItems({ page })));
  const getRank = ({ kind }) => (kind === "callback" ? 0 : 1);
  const expected = requests.toSorted(
    (a, b) => getRank(a) - getRank(b) || a.createdAt - b.createdAt,
  );
  expect(pages.flat().map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
  expect(await countInboxItems({ db })).toBe(MAX_INBOX_COUNT);
});

test("every kind is assigned with an event, and unassigned when its assignee is removed", async ({
  inbox,
  db,
}) => {
  const { app, sam, olivia, getContext } = inbox;
  await inbox.seedSamples();
  for (const { id } of await inbox.listItems())
    expect(await assignInboxItem(app, olivia, id, { assigneeId: sam.id })).toMatchObject({
      ok: true,
    });
  expect(await db.domainEvent.count({ where: { type: { endsWith: ".assigned" } } })).toBe(6);
  expect(await inbox.listNames({ assignee: "me" })).toHaveLength(6);
  expect(await inbox.listNames({ assignee: "nobody" })).toEqual([]);

  const member = (await listStaffRoles(getContext())).find(({ id }) => id === sam.id);
  await changeStaffRole(getContext(olivia), { ...member, role: "customer" });
  expect(await inbox.listNames({ assignee: "nobody" })).toHaveLength(6);
});

test("a stale or invalid assignment changes nothing", async ({ inbox, db }) => {
  const { app, sam, olivia } = inbox;
  await inbox.seedSamples();
  const customer = await createTestUser(db);
  const [{ id }] = await inbox.listItems({ kind: "dispute" });
  await assignInboxItem(app, olivia, id, { assigneeId: olivia.id });
  const before = await dumpBusinessRecords(db);
  const assigneeVersion = getAssigneeVersion({ assigneeId: null });
  const stale = await assignInboxItem(app, sam, id, { assigneeId: sam.id, assigneeVersion });
  expect(stale.error.message).toContain("assigned to Olivia Owner");
  expect((await assignInboxItem(app, sam, id, { assigneeId: customer.id })).ok).toBe(false);
  expect((await assignInboxItem(app, sam, "missing", { assigneeId: null })).error.code).toBe(
    "NOT_FOUND",
  );
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test("each of the demo's items can be closed, with the email that its page quotes", async ({
  inbox,
  db,
}) => {
  const { app, sam, getContext, mailer } = inbox;
  await inbox.seedSamples();
  const [order, lostReply, callback, dispute, hardship, message] = await inbox.listItems();
  const { record, possibleDuplicates } = await getCaseDetails(getContext(), order.id);
  expect(possibleDuplicates).toHaveLength(1);
  const note = "Checked.";
  const decision = { outcome: "happened", note, version: 1 };
  const results = [
    await resolveCase(app, sam, order.id, decision),
    await resolveCase(app, sam, lostReply.id, decision),
    await closeCustomerRequest(getContext(), callback.id, { outcome: "reached", note }),
    await closeCustomerRequest(getContext(), dispute.id, {
      outcome: "upheld",
      note,
      creditMinor: 75_00,
    }),
    await closeCustomerRequest(getContext(), hardship.id, { outcome: "declined", note }),
    await closeFailedMessage(getContext(), message.id, "retried"),
  ];
  expect(results.filter(({ ok }) => !ok)).toEqual([]);
  await inbox.runJobs();
  expect(await countInboxItems({ db })).toBe(0);
  expect(await db.hold.count({ where: { liftedAt: null } })).toBe(0);
  expect(mailer.sent.map(({ to }) => to.split(".")[0]).sort()).toEqual(["grace", "helen", "ruth"]);
  const [{ paragraphs }] = mailer.findByHeading("It went through");
  expect(describeDecisionEffects(record, "happened").message).toBe(`“${paragraphs[0]}”`);
});

test("a rejected email names its recipient without its link, and reopens if a retry fails", async ({
  inbox,
}) => {
  const { getContext } = inbox;
  const id = await inbox.failEmail(REJECTION);
  expect(await inbox.listItems()).toMatchObject([
    { id, name: "Ana Silva", reason: "“Your bill” was rejected" },
  ]);
  const details = await getFailedMessageDetails(getContext(), id);
  expect(details).toMatchObject({ canRetry: true, message: { phone: "+16175550123" } });
  expect(JSON.stringify(details)).not.toContain(PRIVATE_LINK);

  await closeFailedMessage(getContext(), id, "retried");
  expect(await inbox.listNames()).toEqual([]);
  await inbox.runJobs(REJECTION);
  expect(await inbox.listNames()).toEqual(["Ana Silva"]);
  await closeFailedMessage(getContext(), id, "retried");
  await inbox.runJobs();
  expect([await inbox.listNames(), inbox.mailer.sent.length]).toEqual([[], 1]);
});

test("a transient failure is listed only after the last attempt, without its error", async ({
  inbox,
  db,
  clock,
}) => {
  const error = new Error("Invalid login for smtp-password-9");
  const id = await inbox.failEmail(error);
  expect(await inbox.listNames()).toEqual([]);
  await db.job.update({ where: { id }, data: { attempts: MAX_ATTEMPTS - 1 } });
  clock.advance(HOUR_MS);
  await inbox.runJobs(error);
  expect(await db.failedMessage.findMany()).toMatchObject([{ id, rejection: null }]);

  await retryFailingJobs(inbox.getContext(inbox.olivia));
  expect(await inbox.listNames()).toEqual([]);
});

test.for([
  ["a render error", { attempts: MAX_ATTEMPTS - 1, payload: { to: ADDRESS } }],
  ["repeated crashes", { isLeased: true, expiredLeaseCount: MAX_EXPIRED_LEASES }],
])("an email that fails by %s is listed", async ([, data], { inbox, db, clock }) => {
  const id = await inbox.failEmail(new Error("Connection refused"));
  await db.job.update({ where: { id }, data });
  clock.advance(HOUR_MS);
  await inbox.runJobs();
  expect(await inbox.listItems()).toMatchObject([
    { id, name: "Ana Silva", reason: "An email could not be sent" },
  ]);
  expect(await db.job.findMany()).toMatchObject([{ state: "failed" }]);
});

test.for(["inbox", "status page"])(
  "a retry from the %s uses the account's corrected address, except for a staff alert",
  async (source, { inbox, db }) => {
    const { getContext, olivia, mailer } = inbox;
    await inbox.seedSamples();
    await db.job.deleteMany();
    await db.failedMessage.deleteMany();
    const dispute = await db.customerRequest.findFirstOrThrow({ where: { kind: "dispute" } });
    const { accountId } = dispute;
    await closeCustomerRequest(getContext(), dispute.id, { outcome: "withdrawn", note: "Called." });
    const params = { to: olivia.email, subject: "Alert", heading: "Alert", paragraphs: [] };
    await sendNotification(getContext(), prerenderedEmailNotification, {
      subject: accountId,
      params,
    });
    await inbox.runJobs(REJECTION);
    const { id } = await db.failedMessage.findFirstOrThrow({ where: { address: dispute.email } });
    const { firstName, lastName, phone, zip, minimumMonthlyMinor } = await db.account.findUnique({
      where: { id: accountId },
    });
    await updateAccount(getContext(), accountId, {
      firstName,
      lastName,
      phone,
      zip,
      minimumMonthlyMinor,
      email: "corrected@example.com",
    });
    expect((await getFailedMessageDetails(getContext(), id)).recipient).toMatchObject({
      accountId,
    });
    if (source === "status page") await retryFailingJobs(getContext(olivia));
    else
      for (const message of await db.failedMessage.findMany())
        await closeFailedMessage(getContext(), message.id, "retried");
    await inbox.runJobs();
    expect(mailer.sent.find((email) => email.id === id).to).toBe("corrected@example.com");
    expect(mailer.findByHeading("Alert")).toMatchObject([{ to: olivia.email }]);
  },
);

test("a dismissed email is never sent, and a later retry names who dismissed it", async ({
  inbox,
  db,
}) => {
  const { getContext, olivia } = inbox;
  const id = await inbox.failEmail(REJECTION);
  await closeFailedMessage(getContext(), id, "dismissed");
  const stale = await closeFailedMessage(getContext(olivia), id, "retried");
  expect(stale.error.message).toContain("Dismissed by Sam Support");
  expect(await countFailingJobs(db)).toBe(0);
  await retryFailingJobs(getContext(olivia));
  await inbox.runJobs();
  expect(inbox.mailer.sent).toEqual([]);
});

test.runIf(isPostgresServer)(
  "of a concurrent retry and dismissal, one succeeds",
  async ({ inbox, db }) => {
    const { getContext, olivia } = inbox;
    const id = await inbox.failEmail(REJECTION);
    const [retry, dismissal] = await Promise.all([
      closeFailedMessage(getContext(), id, "retried"),
      closeFailedMessage(getContext(olivia), id, "dismissed"),
    ]);
    expect(retry.ok).not.toBe(dismissal.ok);
    await inbox.runJobs();
    expect(inbox.mailer.sent).toHaveLength(retry.ok ? 1 : 0);
    expect((await findInboxItem({ db }, id)).step).toMatch(retry.ok ? /^Retried/ : /^Dismissed/);
  },
);
