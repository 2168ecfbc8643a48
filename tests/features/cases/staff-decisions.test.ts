import { expect } from "vitest";
import { getCaseDetails } from "@/lib/features/cases/queries/get-case-details";
import { addCaseNote, assignCase } from "@/lib/features/cases/staff-commands";
import { getAssigneeVersion } from "@/lib/platform/auth/assignment";
import { isPostgresServer } from "@/tests/support/database";
import { getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { dumpBusinessRecords } from "@/tests/support/tables";
import { APPLE_INPUT, test, UNCERTAIN } from "./fixtures";

test("the receipt is what staff typed without its private fields, or else the preview", async ({
  setupShop,
}) => {
  const { user, deliver, resolve } = await setupShop();
  await deliver("reply_lost");
  await resolve("happened", { result: { order: "B-2", card: "4242" } });
  expect((await user.current()).data).toEqual({ order: "B-2" });

  await deliver("reply_lost");
  await resolve("happened");
  expect((await user.current()).data).toEqual({ fruit: "Apple", price: 3 });
});

test("after did not happen the old approval stays used, and a fresh one writes", async ({
  setupShop,
}) => {
  const { user, deliver, resolve, system } = await setupShop();
  const { preview } = await deliver("request_lost");
  await resolve("did_not_happen");
  expect(getResultCode(await user.confirm(preview))).toBe("TOOL_REJECTED");
  expect(system.sends).toHaveLength(1);
  expect(getResultCode((await deliver("accepted")).result)).toBe("completed");
});

test("reopening blocks the customer again, and shows what they wrote meanwhile", async ({
  setupShop,
  db,
}) => {
  const { user, staff, deliver, resolve, reopen, getLatestCase } = await setupShop();
  await deliver("reply_lost");
  await resolve("did_not_happen");
  await deliver("accepted");
  expect(await reopen()).toEqual({ ok: true, data: null });

  expect(getResultCode(await user.invoke("deliver", APPLE_INPUT))).toBe(UNCERTAIN);
  const file = await getCaseDetails({ db, actor: staff }, (await getLatestCase()).id);
  expect(file.possibleDuplicates).toMatchObject([{ state: "happened" }]);
});

test("each decision is audited with its author and note", async ({ setupShop, db }) => {
  const { staff, deliver, resolve, reopen, getLatestCase } = await setupShop();
  await deliver("reply_lost");
  await resolve("happened");
  await reopen();
  const about = { actor: `user:${staff.id}`, subject: (await getLatestCase()).reference };
  expect(await db.domainEvent.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { type: "case.opened", subject: about.subject },
    {
      ...about,
      type: "case.resolved",
      payload: { outcome: "happened", note: "Called the warehouse." },
    },
    { ...about, type: "case.reopened", payload: { note: "The warehouse called back." } },
  ]);
});

test("a decision with a stale version changes nothing, and names who settled the case", async ({
  setupShop,
  db,
}) => {
  const { deliver, resolve, reopen } = await setupShop();
  await deliver("reply_lost");
  expect(await reopen()).toMatchObject({ error: { code: "CASE_CHANGED" } });
  await resolve("happened");

  const before = await dumpBusinessRecords(db);
  expect((await resolve("did_not_happen")).error.message).toContain("Sam Support got there first");
  expect(await reopen({ version: 1 })).toMatchObject({ error: { code: "CASE_CHANGED" } });
  expect(await dumpBusinessRecords(db)).toEqual(before);
});

test.runIf(isPostgresServer)(
  "of two concurrent decisions, one succeeds",
  async ({ setupShop, db }) => {
    const { user, deliver, resolve, getLatestCase } = await setupShop();
    const by = await createTestUser(db, { role: "owner" });
    for (let round = 1; round <= 5; round += 1) {
      await deliver("reply_lost");
      const { version } = await getLatestCase();
      const [yes, no] = await Promise.all([
        resolve("happened", { version }),
        resolve("did_not_happen", { version, by }),
      ]);
      expect([yes, no].filter(({ ok }) => !ok)).toMatchObject([
        { error: { code: "CASE_CHANGED" } },
      ]);
      expect(getResultCode(await user.current())).toBe(yes.ok ? "completed" : "TOOL_REJECTED");
      expect(await db.domainEvent.count({ where: { type: "case.resolved" } })).toBe(round);
    }
  },
);

test.runIf(isPostgresServer)(
  "did_not_happen does not survive a concurrent check that finds the write",
  async ({ setupShop }) => {
    const { deliver, resolve, check, system, getLatestCase } = await setupShop({ canLookUp: true });
    for (let round = 1; round <= 6; round += 1) {
      await deliver("reply_lost");
      const { version } = await getLatestCase();
      const { reached, release } = system.hold("lookUp");
      const checking = check();
      await reached;
      const deciding = resolve("did_not_happen", { version });
      if (round % 2) await getLatestCase();
      release();
      const [decision] = await Promise.all([deciding, checking]);
      expect((await getLatestCase()).state).toBe(decision.ok ? "open" : "happened");
      await resolve("happened");
    }
  },
);

test.runIf(isPostgresServer)("concurrent checks settle a case once", async ({ setupShop }) => {
  const { deliver, check, listTimelineKinds } = await setupShop({ canLookUp: true });
  await deliver("reply_lost");
  await Promise.all([check(), check(), check()]);
  expect((await listTimelineKinds()).filter((kind) => kind === "settled")).toHaveLength(1);
});

test("an assignment from a stale tab changes nothing, and succeeds after a reload", async ({
  setupShop,
  db,
}) => {
  const { app, staff, deliver, getLatestCase } = await setupShop();
  const owner = await createTestUser(db, { role: "owner" });
  await deliver("reply_lost");
  const staleCase = await getLatestCase();
  const assignTo = ({ id: assigneeId }, loadedCase) =>
    assignCase(app, staff, loadedCase.id, {
      assigneeId,
      assigneeVersion: getAssigneeVersion(loadedCase),
    });
  expect(await assignTo(owner, staleCase)).toMatchObject({ ok: true });

  const before = await dumpBusinessRecords(db);
  expect(await assignTo(staff, staleCase)).toMatchObject({ error: { code: "RECORD_CHANGED" } });
  expect(await dumpBusinessRecords(db)).toEqual(before);
  expect(await assignTo(staff, await getLatestCase())).toMatchObject({ ok: true });
  expect((await getLatestCase()).assigneeId).toBe(staff.id);
});

test("the timeline renders coded events, and shows notes and uncoded rows verbatim", async ({
  setupShop,
  db,
}) => {
  const { app, staff, deliver, check, getLatestCase } = await setupShop({ canLookUp: true });
  await deliver("reply_lost");
  const { id } = await getLatestCase();
  await check();
  await addCaseNote(app, staff, id, "Paid $& {text}");
  await db.caseEvent.create({
    data: { caseId: id, at: new Date(), kind: "told", text: "Uncoded." },
  });

  const { events } = await getCaseDetails({ db, actor: staff }, id);
  expect(events.slice(0, 4)).toMatchObject([
    { title: "Customer told", text: "Uncoded." },
    { title: "Note", text: "Paid $& {text}", by: "Sam Support" },
    { title: "Settled", text: "It happened. The other system confirmed it.", by: null },
    { title: "Checked", text: "The other system has it.", by: "Sam Support" },
  ]);
  expect(await db.caseEvent.findFirst({ where: { kind: "settled" } })).toMatchObject({
    code: "settled_confirmed",
    text: "",
  });
});
