import { expect } from "vitest";
import { setupKennel } from "@/tests/connectors/tool-file/fixtures";
import { getOptionLabels, getResultCode } from "@/tests/support/runtime-client";
import { BOOKING_MESSAGE, createChatClient, test } from "./fixtures";

const getPreview = (result) => result.confirmation?.preview ?? result.message;

test("a booking goes from a missing date to its preview, and only the button writes", async ({
  openChat,
  db,
}) => {
  const jordan = await openChat();
  expect(await jordan.say("I need an appointment")).toMatchObject({
    missing: ["/date"],
    message: "What day would suit you?",
  });
  expect(getOptionLabels(await jordan.say("Wednesday"))).toHaveLength(4);
  expect(getOptionLabels(await jordan.say("a checkup"))).toContain("10:30 AM");
  const preview = await jordan.say("10:30");
  expect(getPreview(preview)).toMatchObject({
    service: "Check-up",
    date: "2027-03-03",
    time: "10:30",
  });

  expect((await jordan.say("yes please")).confirmation).toEqual(preview.confirmation);
  expect(await db.appointment.count()).toBe(0);
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
});

test.for([
  ["the second one", "09:30"],
  ["2", "14:00"],
  ["the last one", "16:00"],
  ["2pm", "14:00"],
  ["half past ten with Dr. Chen", "10:30"],
])("%j chooses %s", async ([message, time], { openChat }) => {
  const jordan = await openChat();
  expect(getPreview(await jordan.sayAll("book a cleaning tomorrow", message))).toMatchObject({
    time,
  });
});

test.for([
  ["no, make it 3pm", { date: "2027-03-02", time: "15:00" }],
  ["not tomorrow, Friday", { date: "2027-03-05", time: "10:00" }],
  ["with Rivera instead", { provider: "Dr. Rivera", time: "10:00" }],
  ["actually a filling, not a cleaning", { service: "Filling", time: "10:00" }],
])(
  "%j corrects the preview, and the old one is stale",
  async ([message, expected], { openChat }) => {
    const jordan = await openChat();
    const first = await jordan.say(BOOKING_MESSAGE);
    expect(getPreview(await jordan.say(message))).toMatchObject(expected);
    expect(getResultCode(await jordan.confirm(first))).toBe("CONFIRMATION_STALE");
  },
);

test("a changed date discards earlier selections, but not the service", async ({ openChat }) => {
  const jordan = await openChat();
  const old = await jordan.sayAll("book tomorrow", "the second one");
  const fresh = await jordan.say("how about Thursday?");
  expect(getResultCode(await jordan.choose(old, "9:00"))).toBe("INPUT_SELECTION_STALE");
  expect(getPreview(await jordan.choose(fresh, "9:00"))).toMatchObject({
    service: "Cleaning",
    date: "2027-03-04",
  });
});

test.for([
  ["thanks", "You're welcome"],
  ["when are you open?", "Monday to Friday: 9:00 AM to 5:00 PM"],
  ["how much is a filling?", "$210.00"],
  ["is there a fee if I cancel?", "Cancellations are free"],
  ["can I pay by card at the visit?", "Our staff can answer"],
  ["cancel my payment plan", "Only our staff"],
  ["purple monkey dishwasher", "didn't understand"],
  ["I have chest pain, get me a person", "call 911"],
  ["try 1 January 2020", "has passed"],
])("%j is answered, and keeps the pending flow", async ([message, answer], { openChat, db }) => {
  const jordan = await openChat();
  const preview = await jordan.say(BOOKING_MESSAGE);
  expect((await jordan.say(message)).message).toContain(answer);
  expect(getResultCode(await jordan.confirm(preview))).toBe("completed");
  expect(await db.customerRequest.count()).toBe(0);
});

test("cancel drops what is pending, and otherwise leads to an appointment's preview", async ({
  openChat,
  db,
}) => {
  const jordan = await openChat();
  await jordan.confirm(await jordan.say(BOOKING_MESSAGE));
  await jordan.confirm(await jordan.say("book a filling on Friday at 2pm"));
  expect((await jordan.sayAll("book a checkup", "cancel")).message).toContain("started over");
  expect(getOptionLabels(await jordan.say("cancel"))).toHaveLength(2);
  expect(getPreview(await jordan.say("the one on Friday"))).toMatchObject({ service: "Filling" });
  expect(
    getPreview(await jordan.sayAll("book a checkup", "cancel my appointment tomorrow")),
  ).toMatchObject({ service: "Cleaning" });
  expect(await db.appointment.count({ where: { status: "booked" } })).toBe(2);
});

test("a new intent replaces the flow, and an appointment can be rescheduled", async ({
  openChat,
}) => {
  const jordan = await openChat();
  await jordan.confirm(await jordan.say(BOOKING_MESSAGE));
  const moved = await jordan.sayAll(
    "stop contacting me",
    "can I move my appointment to Thursday at 11?",
  );
  expect(moved).toMatchObject({
    tool: { id: "reschedule" },
    confirmation: { preview: { date: "2027-03-04" } },
  });
});

test("asking for a person gives the number and previews a callback", async ({ openChat }) => {
  const jordan = await openChat();
  const callbackReply = await jordan.say("I want to talk to a human");
  expect(callbackReply.message).toContain("(617) 555-0100");
  expect(getPreview(await jordan.say("617-555-0188"))).toMatchObject({ phone: "(617) 555-0188" });
});

test("chat and forms share one flow", async ({ openChat }) => {
  const jordan = await openChat();
  await jordan.invoke("book", { service: "Filling" });
  expect(getPreview(await jordan.say("Friday at 9am"))).toMatchObject({ service: "Filling" });
  expect(await jordan.history()).toEqual(["What day would suit you?", "Friday at 9am"]);
});

test("a tool from a file is found by its hints, and a typed choice never writes", async ({
  db,
}) => {
  const { app, api, customer } = await setupKennel(db, ({ stay }) => {
    stay.trigger_hints = ["board my dog"];
    stay.behavior = { confirmation: { required: false } };
  });
  const { say } = createChatClient(app, customer.actor);
  expect(await say("Can I book to board my dog on Friday?")).toMatchObject({ missing: ["/dog"] });
  expect(getOptionLabels(await say("Biscuit"))).toHaveLength(2);
  expect(getPreview(await say("the corner one"))).toMatchObject({
    day: "2027-03-05",
    dog: "Biscuit",
  });
  expect(api.requests("POST")).toEqual([]);
});

test("a callback takes the typed number, and ends with the emergency message", async ({
  openChat,
}) => {
  const callbackReply = await (await openChat()).say("call me on 617 555 0142 please");
  expect(getPreview(callbackReply)).toMatchObject({
    phone: "(617) 555-0142",
    about: "call me on 617 555 0142 please",
  });
  expect(callbackReply.message).toMatch(/then confirm\..*911/);
});

test.for([
  [["cleaning next Tuesday afternoon"], /^(12|1):00 PM$/, "4:00 PM"],
  [[BOOKING_MESSAGE, "anything in the afternoon?"], /^(12|1):00 PM$/, "4:00 PM"],
  [[BOOKING_MESSAGE, "anything later?"], /^10:30 AM$/, "4:00 PM"],
  [[BOOKING_MESSAGE, "anything earlier?"], /^9:00 AM$/, "9:30 AM"],
  [["a cleaning tomorrow", "any time before 11"], /^9:00 AM$/, "10:30 AM"],
  [["a cleaning tomorrow morning", "not before 3pm"], /^3:00 PM$/, "4:00 PM"],
])("%j narrows the times", async ([messages, first, last], { openChat }) => {
  const labels = getOptionLabels(await (await openChat()).sayAll(...messages));
  expect([labels[0], labels.at(-1)]).toEqual([expect.stringMatching(first), last]);
});

test.for([
  "I need to cancel Friday and book Monday instead",
  "book Monday instead and cancel Friday",
])("%j reschedules the appointment", async (message, { openChat, clock }) => {
  clock.advance(24 * 60 * 60 * 1000);
  const jordan = await openChat();
  await jordan.confirm(await jordan.say("a cleaning on Friday at 10"));
  expect(await jordan.sayAll(message, "11:00")).toMatchObject({
    tool: { id: "reschedule" },
    confirmation: { preview: { date: "2027-03-08" } },
  });
});

test.for([
  [[`${BOOKING_MESSAGE} for my daughter Emma`, "Lee"], "Emma Lee"],
  [[BOOKING_MESSAGE, "it's for Emma Lee"], "Emma Lee"],
  [[`${BOOKING_MESSAGE} for my daughter`, "for Emma", "Emma Lee"], "Emma Lee"],
  [["a cleaning for Friday at 10"], "Jordan Lee"],
])("%j is for %s", async ([messages, name], { openChat }) => {
  expect(getPreview(await (await openChat()).sayAll(...messages))).toMatchObject({ for: name });
});

test("a preview mentions only the attendee's upcoming appointment of the same service", async ({
  openChat,
}) => {
  const jordan = await openChat();
  await jordan.confirm(await jordan.say(BOOKING_MESSAGE));
  const getMention = async (input) =>
    getPreview(await jordan.invoke("book", { date: "2027-03-05", time: "10:00", ...input }))
      .already_booked;
  expect(await getMention({ service: "Cleaning" })).toContain("Cleaning on Tuesday, March 2");
  expect(await getMention({ service: "Filling" })).toBeUndefined();
  expect(await getMention({ service: "Cleaning", name: "Emma Lee" })).toBeUndefined();
});
