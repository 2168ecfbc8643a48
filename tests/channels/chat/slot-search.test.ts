import { expect, test } from "vitest";
import { planSlotSearch } from "@/lib/channels/chat/dialogue/appointments/plan-slot-search";
import {
  mergeSlotPreference,
  resolveOffsets,
} from "@/lib/channels/chat/dialogue/appointments/slot-preference";
import { extractNewPersonName } from "@/lib/channels/chat/dialogue/extract-new-person";
import { parseCalendarExpressions } from "@/lib/channels/chat/parsing/calendar";
import { toCanonicalText } from "@/lib/shared/text/message/normalize-message";

const DATES = ["02", "03", "05", "08", "09"].map((day) => `2027-03-${day}`);
const TIMES = ["09:00", "10:00", "11:00", "13:00", "14:00", "16:00"];
const SLOTS = DATES.flatMap((date) => TIMES.map((time) => ({ date, time })));
const ANCHOR = { date: "2027-03-02", time: "11:00" };

async function planMessages(messages: string[]) {
  const when = messages.reduce((current, message) => {
    const { expressions } = parseCalendarExpressions(toCanonicalText(message), "2027-03-01T07:00");
    return resolveOffsets(mergeSlotPreference(current, expressions), ANCHOR);
  }, {});
  return planSlotSearch(when, async ({ from = "2027", to = "2028" }) =>
    SLOTS.filter(({ date }) => date >= from && date <= to),
  );
}

test.for([
  [["as soon as possible"], { date: "2027-03-02" }],
  [["next week"], { date: "2027-03-08" }],
  [["next week", "tuesday"], { date: "2027-03-09" }],
  [["as soon as possible but not tuesday"], { date: "2027-03-03" }],
  [["friday at 10", "mornings dont work"], { date: "2027-03-05", earliest_time: "12:00" }],
  [["friday", "cant do afternoons"], { date: "2027-03-05", before_time: "12:00" }],
  [["tuesday at 11", "anything earlier"], { date: "2027-03-02", before_time: "11:00" }],
  [["a week later"], { date: "2027-03-09", time: "11:00" }],
  [["friday", "same time"], { date: "2027-03-05", time: "11:00" }],
  [["friday at 3"], { date: "2027-03-05", earliest_time: "11:00", before_time: "16:01" }],
  [["next week at 10"], { time: "10:00" }],
] as const)("%j gives the arguments %j", async ([messages, expected]) => {
  expect((await planMessages([...messages])).input).toEqual(expected);
});

test("a date without slots offers the following dates", async () => {
  expect((await planMessages(["thursday"])).dates).toEqual(DATES.slice(2));
});

test("an excluded weekday is never offered", async () => {
  expect((await planMessages(["not tuesday"])).dates).toEqual(DATES.slice(1, 4));
});

test.for([
  ["ava lee", undefined, "Ava Lee"],
  ["her name is Ava O'Neil, thanks", undefined, "Ava O'Neil"],
  ["lopez", "Ava", "Ava Lopez"],
  ["Ava", "Ava", "Ava"],
  ["why do you ask", "Ava", undefined],
  ["hmm", undefined, undefined],
])("%j after the first name %j is the name %j", ([text, firstName, expected]) => {
  expect(extractNewPersonName(text!, firstName)).toBe(expected);
});
