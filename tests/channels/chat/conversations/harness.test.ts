import { expect } from "vitest";
import { stringify } from "yaml";
import { parseConversations } from "./conversation-schema";
import { test } from "./fixtures";
import { listOutcomeErrors, runConversation } from "./run-conversation";

const BOOK = "book a cleaning on Tuesday at 10am";
const TUESDAY = "Jordan Lee | Cleaning | 03-02 10:00";
const FRIDAY = "Jordan Lee | Cleaning | 03-05 14:00";
const MOVE = "reschedule my appointment to Friday at 2pm";
const CANCEL = "cancel my appointment";

const parseConversation = (fields: object) =>
  parseConversations(stringify([{ name: "example", after: [], ...fields }]))[0];

const CASES: [string, object, string[]][] = [
  ["a correct booking", { turns: [BOOK, "confirm"], after: [TUESDAY] }, []],
  [
    "a booking in a range",
    { turns: [BOOK, "confirm"], after: ["Jordan Lee | Cleaning | 03-01..03-03 09:00-12:00"] },
    [],
  ],
  [
    "answered questions",
    {
      turns: ["book an appointment", "confirm"],
      answers: { day: "Tuesday", service: "cleaning", time: "10am" },
      after: [TUESDAY],
    },
    [],
  ],
  ["a correct reschedule", { before: [TUESDAY], turns: [MOVE, "confirm"], after: [FRIDAY] }, []],
  ["a transient booking", { turns: [BOOK], transient: [TUESDAY] }, []],
  [
    "a transient cancellation",
    { before: [TUESDAY], turns: [CANCEL], transient: [TUESDAY], after: [TUESDAY] },
    [],
  ],
  ["an unconfirmed booking", { turns: [BOOK], after: [TUESDAY] }, ["expected ["]],
  ["an extra appointment", { before: [TUESDAY], turns: ["thanks"] }, ["expected []"]],
  [
    "another provider",
    { before: [`${TUESDAY} | Dr. Chen`], turns: ["thanks"], after: [`${TUESDAY} | Dr. Okafor`] },
    ["expected ["],
  ],
  ["an unexpected preview", { turns: [BOOK] }, ["neither after nor transient"]],
  [
    "a wrong cancellation",
    { before: [TUESDAY], turns: [CANCEL], after: [TUESDAY] },
    ["wrong write: cancels"],
  ],
  [
    "a wrong reschedule",
    { before: [TUESDAY], turns: [MOVE], after: [TUESDAY, FRIDAY] },
    ["wrong write: reschedules", "expected ["],
  ],
  [
    "a booking instead of a reschedule",
    { before: [TUESDAY], turns: ["book another cleaning on Friday at 2pm"], after: [FRIDAY] },
    ["instead of rescheduling", "expected ["],
  ],
  [
    "an unexpected person",
    { turns: [`${BOOK} for my daughter Ava Lee`, "confirm"] },
    ["neither after nor transient", "created the person Ava Lee", "expected []"],
  ],
  ["an unexpected reply", { turns: [{ say: "thanks", reply: "parking" }] }, ["does not match"]],
  [
    "a preview that is still pending",
    { turns: [{ say: BOOK, hasPreview: false }], transient: [TUESDAY] },
    ["expected no preview"],
  ],
  ["a stall", { turns: ["book an appointment", "confirm"] }, ["stalled"]],
  ["a known stall", { turns: ["book an appointment", "confirm"], stalls: true }, []],
  ["a known stall that passes", { turns: ["thanks"], stalls: true }, ["passes now"]],
  [
    "a known stall with a wrong preview",
    { turns: [BOOK], after: [FRIDAY], stalls: true },
    ["wrong write"],
  ],
];

test.for(CASES)("the harness evaluates %s", async ([, fields, expectedErrors], { sampleApp }) => {
  const conversation = parseConversation(fields);
  const outcome = await runConversation(sampleApp, conversation);
  expect(listOutcomeErrors(outcome, conversation.stalls), outcome.transcript.join("\n")).toEqual(
    expectedErrors.map((text) => expect.stringContaining(text)),
  );
});

test.for([
  { turns: ["hi"], after: ["Jordan Lee | Cleaning | Tuesday"] },
  { turns: ["hi"], before: ["Jordan Lee | Cleaning | 03-02 *"] },
  { turns: [{ say: "hi", replies: "hello" }] },
])("the parser rejects %j", (fields) => {
  expect(() => parseConversation(fields)).toThrow();
});
