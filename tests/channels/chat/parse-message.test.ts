import { describe, expect, test } from "vitest";
import type { DialogueState } from "@/lib/channels/chat/parsing/message-analysis";
import { parseMessage } from "@/lib/channels/chat/parsing/parse-message";

// A Wednesday.
const NOW = "2027-05-12T10:00";
const parseTestMessage = (message: string, waitingFor: DialogueState = "input", now = NOW) =>
  parseMessage({ message, waitingFor, now });

describe("dates", () => {
  test.each([
    ["tomorow", "2027-05-13"],
    ["the day after tomorrow", "2027-05-14"],
    ["Wednesday", "2027-05-12"],
    ["Monday", "2027-05-17"],
    ["this fri", "2027-05-14"],
    ["next Friday", "2027-05-21"],
    ["next week on Friday", "2027-05-21"],
    ["Thursday of next week", "2027-05-20"],
    ["a week from today", "2027-05-19"],
    ["a week from Friday", "2027-05-21"],
    ["in two weeks", "2027-05-26"],
    ["the 12th", "2027-05-12"],
    ["The 4th", "2027-06-04"],
    ["the twenty-first", "2027-05-21"],
    ["20th of next month", "2027-06-20"],
    ["June the second", "2027-06-02"],
    ["the 20th may work", "2027-05-20"],
    ["1 June", "2027-06-01"],
    ["Jan. 5", "2028-01-05"],
    ["Feb 29", "2028-02-29"],
    ["June 3, 2028", "2028-06-03"],
    ["6/3", "2027-06-03"],
    ["2027-06-03", "2027-06-03"],
    ["Friday the 28th", "2027-05-28"],
    ["not Monday, Tuesday", "2027-05-18"],
    ["Tuesday, not Monday", "2027-05-18"],
    ["from Friday to Monday", "2027-05-17"],
    ["from June 3 to June 5", "2027-06-05"],
    ["Thursday instead of the 20th", "2027-05-13"],
    ["Thursday please, the 20th doesn't work", "2027-05-13"],
    ["Monday or Tuesday", "2027-05-17"],
    ["I can't make it Friday, try Monday", "2027-05-17"],
  ])("%s is %s", (message, date) => {
    expect(parseTestMessage(message)).toEqual({ act: "inform", date });
  });

  test("a day that this month lacks is in the next month that has it", () => {
    expect(parseTestMessage("the 31st", "input", "2027-02-10T10:00").date).toBe("2027-03-31");
  });

  test.each([
    "February 30",
    "June 31st",
    "the 45th",
    "I may need one",
    "I sat down",
    "Dr. Sun",
    "it has hurt for 3 days",
    "later in the day",
    "wait a second",
    "First, who is the dentist",
    "my number is 617-555-0142",
    "call 555-0110",
    "APT-7K3M9QXD",
    "I am 10 minutes away",
    "for 2 people",
  ])("%s gives no date or time", (message) => {
    const { date, time } = parseTestMessage(message);
    expect([date, time]).toEqual([undefined, undefined]);
  });

  test.each(["Pacific/Kiritimati", "Pacific/Pago_Pago", "America/New_York", "America/Santiago"])(
    "the answer is the same when the process runs in %s",
    (zone) => {
      const before = process.env.TZ;
      process.env.TZ = zone;
      try {
        for (const message of ["tomorrow", "Sunday", "March 14", "the 14th", "in 1 day"]) {
          // In New York, 02:30 does not exist on that date.
          expect(
            parseTestMessage(`${message} at 2:30 am`, "input", "2027-03-13T23:30"),
          ).toMatchObject({
            date: "2027-03-14",
            time: "02:30",
          });
        }
      } finally {
        if (before === undefined) delete process.env.TZ;
        else process.env.TZ = before;
      }
    },
  );
});

describe("times", () => {
  test.each([
    ["10:30", "10:30"],
    ["2:30", "14:30"],
    ["at 9", "09:00"],
    ["around four", "16:00"],
    ["4.20 P.M.", "16:20"],
    ["430pm", "16:30"],
    ["nine forty-five", "09:45"],
    ["one thirty", "13:30"],
    ["noon", "12:00"],
    ["quarter to one", "12:45"],
    ["a quarter to 12 in the morning", "11:45"],
    ["twenty past 3", "15:20"],
    ["evening 7", "19:00"],
    ["8 o’clock", "08:00"],
    ["3ish", "15:00"],
    ["between 2 and 4 pm", "14:00"],
    ["3 instead of 2", "15:00"],
    ["not 2pm, 3pm", "15:00"],
    ["change it from 10 to 11", "11:00"],
    ["4 pm, I have lunch at 1", "16:00"],
    ["the 10:30 one", "10:30"],
  ])("%s is %s", (message, time) => {
    expect(parseTestMessage(message)).toMatchObject({ act: "inform", time });
    expect(parseTestMessage(message).date).toBeUndefined();
  });

  test.each([
    ["June 3 at 4", "2027-06-03", "16:00"],
    ["June 3 10:30", "2027-06-03", "10:30"],
    ["3 June 11 am", "2027-06-03", "11:00"],
    ["at 10 June 3rd", "2027-06-03", "10:00"],
    ["10:15 June 3", "2027-06-03", "10:15"],
    ["afternoon 2 on June 3rd", "2027-06-03", "14:00"],
    ["tomorrow 9", "2027-05-13", "09:00"],
    ["tonight at 7", "2027-05-12", "19:00"],
    ["Friday at 1", "2027-05-14", "13:00"],
  ])("%s gives both", (message, date, time) => {
    expect(parseTestMessage(message)).toEqual({ act: "inform", date, time });
  });

  test("a part of the day is given only without a time, and a greeting is not one", () => {
    expect(parseTestMessage("Friday morning").partOfDay).toBe("morning");
    expect(parseTestMessage("afternoon, not morning").partOfDay).toBe("afternoon");
    expect(parseTestMessage("Friday morning at 10").partOfDay).toBeUndefined();
    expect(parseTestMessage("Good morning")).toEqual({ act: "smalltalk", smallTalkKind: "hello" });
  });
});

describe("choices and money", () => {
  test.each([
    ["2", { ordinal: 2, number: 2 }],
    ["two please", { ordinal: 2, number: 2 }],
    ["one", { ordinal: 1, number: 1 }],
    ["450", { number: 450 }],
    ["the second one", { ordinal: 2 }],
    ["the second", { ordinal: 2 }],
    ["I'll take the first", { ordinal: 1 }],
    ["number two", { ordinal: 2 }],
    ["option 3", { ordinal: 3 }],
    ["the last one", { ordinal: -1 }],
    ["the 4th one", { ordinal: 4 }],
    ["the 4th", { date: "2027-06-04" }],
    ["not the first one, the third one", { ordinal: 3 }],
    ["$450", { amount: 450 }],
    ["$4.30", { amount: 4.3 }],
    ["$1,200.50", { amount: 1200.5 }],
    ["450 a month", { amount: 450 }],
    ["four hundred fifty dollars", { amount: 450 }],
    ["four fifty a month", { amount: 450 }],
    ["I can only afford 75", { amount: 75 }],
    ["$100 instead of $150", { amount: 100 }],
    ["pay in full", { payments: 1 }],
    ["3 payments", { payments: 3 }],
    ["over six months", { payments: 6 }],
    ["in three", { payments: 3 }],
    ["3 instead of 2 payments", { payments: 3 }],
    ["4 payments of $112.50", { payments: 4, amount: 112.5 }],
    ["can I pay it in 6 months", { payments: 6 }],
  ])("%s gives only %o", (message, values) => {
    expect(parseTestMessage(message, "selection")).toEqual({ act: "inform", ...values });
  });
});

test("a date before a past predicate is not a target after parseChoice masks the noun", () => {
  expect(parseTestMessage("Tuesday was my last appointment").date).toBeUndefined();
});
