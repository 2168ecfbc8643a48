import { describe, expect } from "vitest";
import { countCallWebhooks } from "@/lib/channels/studio/studio-setup";
import {
  checkCaseAsStaff,
  reopenCaseAsStaff,
  resolveCase,
} from "@/lib/features/cases/staff-commands";
import { listSessionEvents } from "@/lib/runtime/session/list-session-events";
import { maskSecrets, TEXT_MASK } from "@/lib/shared/text/mask-secrets";
import { createTestUser } from "@/tests/support/sign-up";
import { ACCOUNT_PHONE, test, VERIFICATION_INPUT } from "./fixtures";

const bookingInput = {
  service: "Check-up",
  date: "2027-03-03",
  name: "Ada Byron",
  phone: "6175550177",
};
const buildToolResults = (name: string, ...oks: boolean[]) => ({
  tools: oks.map((ok) => ({ name, ok })),
});

test("events in any order make one call, with a timeline in order", async ({
  startCall,
  db,
  clock,
}) => {
  const call = startCall();
  const start = clock.now();
  clock.advance(5000);
  await call.event("call_end", { status: "completed" }, start + 9000);
  await Promise.all([
    call.tool("business_info"),
    call.event("call_start", { direction: "outbound", from: "1", to: "16175550101" }, start / 1000),
    call.event("something_new", { name: "a\0b" }, start + 1000),
  ]);
  expect(await db.call.findMany()).toMatchObject([
    { number: ACCOUNT_PHONE, startedAt: new Date(start), status: "completed" },
  ]);
  const names = (await listSessionEvents(db, [call.sessionId])).map(({ name }) => name);
  expect(names).toEqual(["call_start", "something_new", "business_info", "call_end"]);
  await startCall().tool("business_info");
  expect(await countCallWebhooks({ db } as any)).toEqual({
    calls: 2,
    withEvents: 1,
    withResult: 0,
  });
});

test("in a ZIP code with many accounts, only a call from the account's number skips the last name", async ({
  startCall,
  db,
}) => {
  const sameZipAccounts = Array.from({ length: 500 }, (_, index) => {
    const number = String(5000 + index);
    return { number, last4: number, claimCode: number, firstName: "A", lastName: "B" };
  });
  await db.account.createMany({ data: sameZipAccounts.map((each) => ({ ...each, zip: "02139" })) });
  const [unlinkedCall, withheld, linkedCall] = [startCall(), startCall(), startCall()];
  await withheld.from("anonymous");
  await linkedCall.from(ACCOUNT_PHONE);
  const lastNamePrompt = await unlinkedCall.tool("verify_identity", VERIFICATION_INPUT);
  expect(lastNamePrompt.next_step).toContain("last name");
  expect(
    await withheld.tool("verify_identity", { ...VERIFICATION_INPUT, account_last4: "0000" }),
  ).toEqual(lastNamePrompt);
  expect(
    (await unlinkedCall.tool("verify_identity", { ...VERIFICATION_INPUT, last_name: "Lee" }))
      .verified,
  ).toBe(true);
  expect((await linkedCall.tool("verify_identity", VERIFICATION_INPUT)).verified).toBe(true);
});

test("no verification answer is stored", async ({ startCall, db }) => {
  const call = startCall("call");
  await call.event("user_transcript", { transcript: "Lee" });
  await call.event("llm_response", { response: "I heard 4321 and oh two one three nine." });
  await call.event("tool_result", {
    name: "verify_identity",
    ok: true,
    result: VERIFICATION_INPUT,
  });
  const transcript = [
    { role: "user", text: "Hello, it ends in forty-three twenty-one." },
    { role: "assistant", text: "And your last name?" },
    { role: "user", text: "Lee" },
    { role: "tool", text: `{"last_name":"Lee"}` },
  ];
  await call.complete({ transcript, summary: "Lee gave 02139", variables: VERIFICATION_INPUT });
  const [{ result }] = await db.call.findMany();
  const stored = JSON.stringify([
    result,
    (await db.sessionEvent.findMany()).map(({ text }) => text),
  ]);
  expect(stored).not.toMatch(/4321|02139|Lee|three/);
  expect(stored).toContain("Hello, it ends in");
  expect(stored).toContain("I heard");
});

test.for([
  ["it is 4 3 2 1.", "it is #."],
  ["oh two one three nine, I think", "#, I think"],
  ["double five oh 7", "#"],
  ["born May third, nineteen eighty-five", "born #"],
  ["on 12/10/1985 or December 10th", "on # or #"],
  ["APT-BCDFGHJK please", "# please"],
  ["that is L-E-E", "that is #"],
  ["My last name is de la Cruz, thanks", "My last name is #, thanks"],
  ["Oh, may I speak to someone? It's a bill.", "Oh, may I speak to someone? It's a bill."],
])("%s is masked as %s", ([text, masked]) => {
  expect(maskSecrets(text).replaceAll(TEXT_MASK, "#")).toBe(masked);
});

test("a result may be 256 KB, and a repeat delivery adds nothing", async ({ startCall, db }) => {
  const call = startCall();
  const lines = (count) => Array(count).fill({ role: "user", text: "to 1 a. ".repeat(125) });
  expect((await call.complete({ transcript: lines(260) })).status).toBe(413);
  const deliveries = await Promise.all([1, 2].map(() => call.complete({ transcript: lines(250) })));
  expect(deliveries).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect(await db.sessionEvent.count()).toBe(1);
  expect((await call.deliver({}, { body: "{" })).status).toBe(400);
});

describe("a write whose reply was lost", () => {
  test("is a case that blocks nothing, and closes with a note", async ({ startCall, app, db }) => {
    const call = startCall();
    await call.tool("verify_identity", VERIFICATION_INPUT);
    const recorded = await call.tool("record_agreement", { plan: "full" });
    const result = {
      tools: ["verify_identity", "record_agreement"].map((name) => ({ name, ok: false })),
    };
    await Promise.all([call.complete(result), call.complete(result)]);
    const cases = await db.case.findMany();
    expect(cases).toMatchObject([
      { kind: "unheard_write", customerName: "Jordan Lee", customerPhone: ACCOUNT_PHONE },
    ]);
    expect(await call.tool("record_agreement", { plan: "full" })).toEqual(recorded);
    expect((await call.tool("record_dispute", { reason: "Not mine" })).recorded).toBe(true);

    const { id, executionId } = cases[0];
    const execution = () => db.execution.findUnique({ where: { id: executionId } });
    const before = await execution();
    const staff = await createTestUser(db, { role: "support" });
    const resolve = (outcome) => resolveCase(app, staff, id, { outcome, note: "Rang", version: 1 });
    expect(await checkCaseAsStaff(app, staff, id)).toEqual({ ok: true, data: null });
    expect(await resolve("did_not_happen")).toMatchObject({ error: { code: "WRITE_STANDS" } });
    expect(await resolve("happened")).toEqual({ ok: true, data: null });
    const reopenResult = await reopenCaseAsStaff(app, staff, id, { note: "Why", version: 2 });
    expect(reopenResult).toMatchObject({ error: { code: "WRITE_STANDS" } });
    expect(await execution()).toEqual(before);
    expect(await db.job.count({ where: { type: "case_mail" } })).toBe(0);
  });

  test.for([
    {
      name: "a retry's reply was received",
      times: ["10:00", "10:00"],
      oks: [false, true],
      expected: [],
    },
    {
      name: "only the repeat was lost",
      times: ["10:00", "10:00"],
      oks: [true, false],
      expected: [],
    },
    { name: "the failure never arrived", times: ["10:00"], oks: [true, false], expected: [] },
    { name: "nothing was written", times: ["03:00"], oks: [false], expected: [] },
    { name: "every reply was lost", times: ["10:00"], oks: [false, false], expected: ["10:00"] },
    {
      name: "another write's reply was received",
      times: ["10:00", "11:00"],
      oks: [false, true],
      expected: ["10:00"],
    },
  ])(
    "when $name, has cases for $expected",
    async ({ times, oks, expected }, { startCall, db, clock }) => {
      const call = startCall();
      for (const time of times) {
        await call.tool("book", { ...bookingInput, time });
        clock.advance(1000);
      }
      await call.complete(buildToolResults("book", ...oks));
      const cases = await db.case.findMany({ include: { execution: true } });
      const previews = cases.map(({ execution }) => JSON.stringify(execution.preview));
      expect(previews).toEqual(expected.map((time) => expect.stringContaining(time)));
    },
  );
});
