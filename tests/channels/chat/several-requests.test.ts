import { expect } from "vitest";
import { parseDialogueMemory } from "@/lib/channels/chat/dialogue/dialogue-memory";
import { NEXT_REQUEST_LABEL, QUEUE_LIMIT_MESSAGE } from "@/lib/channels/chat/turn/request-queue";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { stripResultMetadata } from "@/tests/support/runtime-client";
import { BOOKING_MESSAGE, test, VERIFICATION_MESSAGE } from "./fixtures";

const TWO_BOOKINGS_MESSAGE = "a checkup tuesday at 3pm and a cleaning wednesday at 10am";
const SECOND_PREVIEW = { service: "Cleaning", date: "2027-03-03", time: "10:00" };
const UNKNOWN_PROVIDER_MESSAGE = `${BOOKING_MESSAGE} with dr patel`;

test("a second booking starts with the first one's receipt, and is not confirmed with it", async ({
  openChat,
  db,
}) => {
  const jordan = await openChat();
  const first = await jordan.say(TWO_BOOKINGS_MESSAGE);
  expect(first.confirmation.preview).toMatchObject({ date: "2027-03-02", time: "15:00" });
  expect(first.message).toMatch(/cleaning wednesday at 10am” after this one/);

  const { next, ...receipt } = await jordan.confirm(first);
  expect(receipt.message).toMatch(/Check-up .* is booked/);
  expect(next.confirmation.preview).toMatchObject(SECOND_PREVIEW);
  expect(stripResultMetadata(await jordan.confirm(first))).toEqual(stripResultMetadata(receipt));
  expect(await db.appointment.count()).toBe(1);

  expect((await jordan.confirm(next)).next).toBeUndefined();
  expect(await db.appointment.count()).toBe(2);
});

test("dropping a flow starts the next request, and starting over clears the queue", async ({
  openChat,
  db,
}) => {
  const jordan = await openChat();
  for (const message of ["never mind", NEXT_REQUEST_LABEL]) {
    const result = await jordan.sayAll("start over", TWO_BOOKINGS_MESSAGE, message);
    expect(result.confirmation.preview).toMatchObject(SECOND_PREVIEW);
  }
  for (const startOver of [() => jordan.say("start over"), jordan.cancel]) {
    await jordan.sayAll("start over", TWO_BOOKINGS_MESSAGE);
    await startOver();
    expect(await jordan.say("thanks")).toMatchObject({ message: "You're welcome." });
  }
  expect(await db.execution.count()).toBe(0);
});

test("a confirmation on a form page leaves the next request behind a button", async ({
  openChat,
}) => {
  const jordan = await openChat();
  const { confirmation } = await jordan.say(TWO_BOOKINGS_MESSAGE);
  await jordan.send("confirm", { confirmationId: confirmation.id, isInForm: true });
  expect(await jordan.current()).toMatchObject({
    status: "completed",
    quickReplies: [NEXT_REQUEST_LABEL],
  });
  expect((await jordan.say(NEXT_REQUEST_LABEL)).confirmation.preview).toMatchObject(SECOND_PREVIEW);
});

test("an added request waits behind the pending flow, up to the limit", async ({ openChat }) => {
  const jordan = await openChat();
  const { confirmation } = await jordan.say(BOOKING_MESSAGE);
  for (const day of ["wednesday", "thursday", "friday"])
    expect((await jordan.say(`also book a filling ${day}`)).message).toContain("after this one");
  expect((await jordan.say("also book a checkup friday")).message).toContain(QUEUE_LIMIT_MESSAGE);
  expect((await jordan.current()).confirmation).toEqual(confirmation);
});

test("a question that comes with a request is answered", async ({ openChat }) => {
  const jordan = await openChat();
  for (const [question, expectedAnswer] of [
    ["do you take insurance?", /insur/i],
    ["when are you open?", /Monday to Friday/],
    ["how much is it?", /\$\d/],
    ["what do I owe?", /last four digits/],
  ]) {
    const result = await jordan.sayAll("start over", `a cleaning tuesday at 2pm, and ${question}`);
    expect(result.message).toMatch(expectedAnswer);
    expect(result.confirmation?.preview, question).toMatchObject({ time: "14:00" });
  }
});

test("a billing question is verified beside the flow, and stores no answer", async ({
  openChat,
  db,
}) => {
  const jordan = await openChat();
  const preview = await jordan.say(BOOKING_MESSAGE);
  expect((await jordan.say("what do I owe?")).message).toContain("last four digits");
  expect((await jordan.say("02139")).message).toContain("both together");
  expect((await jordan.say(VERIFICATION_MESSAGE)).message).toContain("$1,240.50");
  const [{ state }] = await db.runtimeSession.findMany();
  expect(JSON.stringify([state.history, state.dialogue.memory.unverifiedQuestion])).not.toContain(
    "02139",
  );
  expect((await jordan.confirm(preview)).message).toContain("is booked");
});

test("the remembered question survives side questions", async ({ openChat }) => {
  const jordan = await openChat();
  const { quickReplies } = await jordan.say(UNKNOWN_PROVIDER_MESSAGE);
  expect(quickReplies.length).toBeGreaterThan(1);
  for (const message of [
    "when are you open?",
    "My appointments",
    "what do I owe?",
    VERIFICATION_MESSAGE,
  ])
    expect((await jordan.say(message)).quickReplies, message).toEqual(quickReplies);
  expect((await jordan.say(quickReplies[0])).confirmation.preview).toMatchObject({ time: "10:00" });
});

test("the remembered question expires, and a form's flow clears it", async ({
  openChat,
  db,
  clock,
}) => {
  const jordan = await openChat();
  const loadQuestion = async (now: number) => {
    const [{ state }] = await db.runtimeSession.findMany();
    return parseDialogueMemory(state.dialogue.memory, now).question;
  };
  await jordan.say(UNKNOWN_PROVIDER_MESSAGE);
  expect(await loadQuestion(clock.now() + 14 * MINUTE_MS)).toBeDefined();
  expect(await loadQuestion(clock.now() + 15 * MINUTE_MS)).toBeUndefined();
  expect((await jordan.invoke("book", { service: "Filling" })).quickReplies).toBeUndefined();
  expect(await loadQuestion(clock.now())).toBeUndefined();
});

test("neither the queue nor a question stores a secret", async ({ openChat, db }) => {
  const jordan = await openChat();
  for (const message of [TWO_BOOKINGS_MESSAGE, BOOKING_MESSAGE]) {
    await jordan.sayAll("start over", `${message} zxqv 4111111111111111 blorp`);
    const [{ state }] = await db.runtimeSession.findMany();
    expect(JSON.stringify(state)).not.toContain("41111111");
  }
});

test("the My appointments button lists them, and keeps the flow", async ({ openChat }) => {
  const jordan = await openChat();
  await jordan.confirm(await jordan.say(BOOKING_MESSAGE));
  const { confirmation } = await jordan.say("book another filling friday at 10");
  expect(confirmation).toBeDefined();
  expect((await jordan.say("My appointments")).message).toMatch(/Cleaning.*March 2/);
  expect((await jordan.current()).confirmation).toEqual(confirmation);
});

test("memory in another format is dropped", () => {
  expect(parseDialogueMemory({ question: 1, queue: "x" }, 0)).toEqual({ queue: [] });
});
