import { describe, expect, test } from "vitest";
import type { ChatRequest, ChatVocabulary } from "@/lib/channels/chat/parsing/chat-request";
import type { DialogueState } from "@/lib/channels/chat/parsing/message-analysis";
import { parseRequests } from "@/lib/channels/chat/parsing/parse-requests";

const createRecords = (names: Record<string, string>) =>
  Object.entries(names).map(([id, name]) => ({ id, name }));

const CLINIC: ChatVocabulary = {
  services: createRecords({ checkup: "Check-up", cleaning: "Cleaning", filling: "Filling" }),
  providers: createRecords({ rivera: "Dr. Rivera", chen: "Dr. Chen" }),
  people: createRecords({
    jordan: "Jordan Lee",
    emma: "Emma Lee",
    will: "Will Lee",
    april: "April Lee",
  }).map((person) => ({ ...person, isSelf: person.id === "jordan" })),
};
const SALON: ChatVocabulary = {
  services: createRecords({
    cut: "Cut and color",
    deep: "Deep tissue massage",
    swedish: "Swedish massage",
  }),
  providers: createRecords({ zoe: "Zoë Hart" }),
  people: [],
};
// A Wednesday.
const NOW = "2027-05-12T10:00";
const [FRIDAY, MONDAY, TUESDAY] = ["2027-05-14", "2027-05-17", "2027-05-18"];

const parseTestMessage = (
  message: string,
  waitingFor: DialogueState = "nothing",
  vocabulary = CLINIC,
) => parseRequests({ message, waitingFor, now: NOW, vocabulary });
const createKnownPerson = (id: string) => ({ kind: "known" as const, ids: [id] });

/** Each row is a message and its expected requests, which have no problems unless they list some. */
function defineRequestTests(
  rows: [string, ...Partial<ChatRequest>[]][],
  waitingFor?: DialogueState,
  vocabulary?: ChatVocabulary,
) {
  test.each(rows)("%s", (message, ...expected) => {
    const requests = parseTestMessage(message, waitingFor, vocabulary);
    const actual = requests.map((request, index) =>
      Object.fromEntries(
        ["problems", ...Object.keys(expected[index] ?? {})].map((key) => [
          key,
          request[key as keyof ChatRequest],
        ]),
      ),
    );
    expect(actual).toEqual(expected.map((request) => ({ problems: [], ...request })));
  });
}

describe("spelling", () => {
  defineRequestTests([
    ["i need to reschedual", { act: "reschedule" }],
    ["cancle my apointment", { act: "cancel_appointment", text: "cancle my apointment" }],
    [
      "cleanig wensday w/ chen",
      { serviceIds: ["cleaning"], date: "2027-05-12", providerIds: ["chen"] },
    ],
    [
      "can u book a check up for emam on firday",
      { serviceIds: ["checkup"], person: createKnownPerson("emma"), date: FRIDAY },
    ],
    ["a cleaning tues day", { date: TUESDAY }],
    ["We'd like a cleaning", { calendar: [] }],
    [
      "a cleaning tursday",
      { date: undefined, problems: [{ kind: "unknown_words", text: "tursday" }] },
    ],
    [
      "a cleaning for Gemma",
      { person: undefined, problems: [{ kind: "unknown_person", text: "Gemma" }] },
    ],
    ["a cleaning for tim", { problems: [{ kind: "unknown_person", text: "tim" }] }],
    ["a cleaning for my daughter Frida", { person: { kind: "new", name: "Frida" }, calendar: [] }],
  ]);

  test.each(["cleaning", "filling", "checkup", "tuesday", "rivera"])(
    "no transposition in %s changes the request",
    (word) => {
      const message = `book a ${/ing|up/.test(word) ? word : "cleaning"} on tuesday with rivera`;
      const [expected] = parseTestMessage(message);
      for (let index = 1; index < word.length - 1; index += 1) {
        const typo =
          word.slice(0, index) +
          word.charAt(index + 1) +
          word.charAt(index) +
          word.slice(index + 2);
        const text = message.replace(word, typo);
        expect(parseTestMessage(text)).toEqual([{ ...expected, text }]);
      }
    },
  );
});

describe("names", () => {
  defineRequestTests([
    ["Emma needs a filling", { act: "book", novelty: "new", person: createKnownPerson("emma") }],
    ["for my son pls", { person: { kind: "relative", relation: "son" } }],
    ["a checkup for my son, his name is leo", { person: { kind: "new", name: "Leo" } }],
    [
      "I'm Jordan and I need a cleaning for my son",
      { person: { kind: "relative", relation: "son" } },
    ],
    ["a cleaning for Ava Lee, not before 3pm", { person: { kind: "new", name: "Ava Lee" } }],
    ["cleaning for son", { person: { kind: "relative", relation: "son" } }],
    ["just checking on my appointment", { act: "my_appointments", serviceIds: [] }],
    ["a checkup for Invisalign", { person: undefined, reason: "Invisalign" }],
    ["will you book an exam", { serviceIds: ["checkup"], person: undefined }],
    ["a cleaning for will", { person: createKnownPerson("will") }],
    ["a cleaning for April", { person: createKnownPerson("april"), calendar: [] }],
    ["a cleaning on April 3", { person: undefined, date: "2028-04-03" }],
    ["a cleaning on the 14th, that works for me", { person: undefined }],
    ["a checkup, not a cleaning", { serviceIds: ["checkup"], excludedIds: ["cleaning"] }],
    ["a cleaning but not with dr rivera", { providerIds: [], excludedIds: ["rivera"] }],
    ["a cleaning with dr patel", { problems: [{ kind: "unknown_provider", text: "dr patel" }] }],
    [
      "I need a root canal",
      { act: "book", problems: [{ kind: "unknown_service", text: "root canal" }] },
    ],
    ["cancel my cleaning, my son is sick", { act: "cancel_appointment", person: undefined }],
    ["the cleaning one", { serviceIds: ["cleaning"] }],
    ["May 14th cleaning", { date: FRIDAY }],
  ]);
  defineRequestTests(
    [
      ["cut and color with zoe", { serviceIds: ["cut"], providerIds: ["zoe"] }],
      ["book a masage", { serviceIds: ["deep", "swedish"] }],
      ["move my deep tissue to friday", { act: "reschedule", serviceIds: ["deep"], date: FRIDAY }],
    ],
    "nothing",
    SALON,
  );
});

describe("splitting", () => {
  defineRequestTests([
    [
      "a checkup monday at 3pm and a cleaning tuesday at 10am",
      { serviceIds: ["checkup"], date: MONDAY, time: "15:00" },
      { serviceIds: ["cleaning"], date: TUESDAY, time: "10:00", novelty: "additional" },
    ],
    [
      "tuesday at 2pm, do you take insurance?",
      { text: "tuesday at 2pm", time: "14:00" },
      { text: "do you take insurance?", question: "other" },
    ],
    [
      "cleanings for me and Emma on friday",
      { serviceIds: ["cleaning"], person: createKnownPerson("jordan"), date: FRIDAY },
      { serviceIds: ["cleaning"], person: createKnownPerson("emma"), date: FRIDAY },
    ],
    [
      "Emma needs a checkup and a cleaning",
      { person: createKnownPerson("emma") },
      { person: createKnownPerson("emma"), serviceIds: ["cleaning"] },
    ],
    [
      "cancel my cleaning and Emma's",
      { act: "cancel_appointment", person: undefined },
      { act: "cancel_appointment", person: createKnownPerson("emma") },
    ],
    [
      "cancel my cleaning and book a filling on monday",
      { act: "cancel_appointment", calendar: [] },
      { act: "book", date: MONDAY },
    ],
    [
      "how much is a filling and can i book one",
      { question: "price" },
      { act: "book", serviceIds: ["filling"] },
    ],
    ["cancel Friday and book Monday", { act: "reschedule", date: MONDAY }],
    ["hi, yes, a cleaning, sorry, a checkup please", { serviceIds: ["checkup"] }],
    ["if I cancel, is there a fee?", { act: "policy" }],
    ["book a cleaning and a filling, I have chest pain", { act: "emergency" }],
  ]);
});

describe("intents", () => {
  defineRequestTests([
    ["oh wait, can we do wednesday at 3 instead", { novelty: "existing" }],
    ["wednesday at 3", { act: "book", novelty: undefined }],
    ["book another cleaning", { novelty: "additional" }],
    [
      "the earliest cleaning",
      { novelty: undefined, ordinal: undefined, calendar: [{ role: "target", isEarliest: true }] },
    ],
    [
      "move Emma's cleaning to monday at 11",
      { act: "reschedule", person: createKnownPerson("emma") },
    ],
    [
      "I dont want my cleaning on tuesday anymore",
      { act: "cancel_appointment", date: TUESDAY, excludedIds: [] },
    ],
    ["I can't make it friday, can we do monday", { act: "reschedule", date: MONDAY }],
    ["I need a cleaning but I can't come on friday", { act: "book", date: undefined }],
    ["is my appointment confirmed?", { act: "my_appointments", question: "status" }],
    ["double check the booking", { act: "my_appointments" }],
    ["check if I have an appointment available at 4", { act: "book" }],
    ["my cleaning is no longer needed", { act: "cancel_appointment" }],
    ["what time is my cleaning", { act: "my_appointments", question: "time" }],
    ["who is my cleaning with", { act: "my_appointments", question: "provider" }],
    ["do i need to fast before my cleaning?", { act: "unknown", question: "other" }],
    ["there's a charge that I don't recognize", { act: "dispute" }],
    ["my face is swollen", { act: "emergency", isUrgent: true }],
    ["I have chest pain", { act: "emergency", isUrgent: undefined }],
    ["my tooth hurts", { act: "book", isUrgent: true }],
    ["I need an emergency appointment", { act: "book", isUrgent: true }],
    ["a checkup, I'm not in pain", { isUrgent: undefined }],
  ]);
  defineRequestTests(
    [
      ["how much will i pay?", { act: "services", question: "price" }],
      ["what do I owe", { act: "billing" }],
      ["no wait keep it", { act: "deny", isKeep: true }],
      ["don't cancel", { act: "deny", isKeep: true }],
      ["don't cancel, move it to friday", { date: FRIDAY, isKeep: undefined }],
    ],
    "confirmation",
  );
});

describe("unconsumed words", () => {
  defineRequestTests([
    ["need to move my check up, something came up at work", { act: "reschedule" }],
    ["hey can you squeeze me in for a filling tmrw thx", { act: "book" }],
    ["a cleaning every monday", { problems: [{ kind: "unknown_words", text: "every" }] }],
    ["don't book a cleaning", { problems: [{ kind: "unresolved_negation", text: "dont book" }] }],
  ]);
});

test("a reference without a digit is not an unknown word", () => {
  const [request] = parseRequests({
    message: "cancel appointment APT-RXKVTQND",
    now: "2027-03-01T07:00",
    waitingFor: "nothing",
    vocabulary: { services: [], providers: [{ id: "chen", name: "Dr. Chen" }], people: [] },
  });
  expect(request.problems).toEqual([]);
});
