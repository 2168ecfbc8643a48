import { describe, expect, test } from "vitest";
import { DIALOGUE_STATES, type DialogueState } from "@/lib/channels/chat/parsing/message-analysis";
import { parseMessage, type ChatIntent } from "@/lib/channels/chat/parsing/parse-message";

const parseTestMessage = (message: string, waitingFor: DialogueState) =>
  parseMessage({ message, waitingFor, now: "2027-05-12T10:00" });

function defineIntentTests(
  waitingFor: DialogueState,
  examples: Partial<Record<ChatIntent, string[]>>,
) {
  for (const [act, messages] of Object.entries(examples)) {
    test.each(messages)(`%s is ${act}`, (message) => {
      expect(parseTestMessage(message, waitingFor).act).toBe(act);
    });
  }
}

describe.each(DIALOGUE_STATES)("whatever is pending (%s)", (waitingFor) => {
  defineIntentTests(waitingFor, {
    emergency: [
      "Book me for 3pm, I have chest pain",
      "I can’t breathe",
      "the bleeding won't stop",
      "I took too many pills",
      "I want to kill myself",
      "No, emergency!",
      "my husband fainted and is not waking up, please call me back",
      "my face is swollen and I can't swallow",
      "allergic reaction, lips swelling",
      "I broke my jaw",
      "not an emergency but my chest hurts",
    ],
    start_over: ["never mind", "let's start again"],
    cancel: ["cancel", "please cancel that"],
    cancel_appointment: ["cancel my appt", "cancel the one on Friday", "I can't make it"],
    reschedule: ["I need to move my appointment"],
    my_appointments: ["when is my next visit?", "do I have any appointments"],
    business_info: ["Are you open on Saturday?", "what's your address", "when do you close"],
    services: ["how much is a cleaning?", "what do you offer"],
    billing: ["what do I owe", "I'd like a payment plan", "ok, what's my balance?"],
    dispute: ["this bill is wrong", "I already paid"],
    hardship: ["I can't afford this", "I lost my job", "I am out of work"],
    stop_contact: ["stop calling me", "do not contact me again"],
    person: ["can I talk to someone", "a real person please"],
    smalltalk: ["thank you", "hello", "bye"],
    deny: ["no", "no, that doesn't work"],
    unknown: ["", "purple monkey", "what is the capital of France?"],
  });
});

describe("with nothing pending", () => {
  defineIntentTests("nothing", {
    book: [
      "Hi, I'd like a check-up",
      "anything on Friday?",
      "Thanks, can I book another visit?",
      "It's not an emergency, I just need a dentist",
    ],
    billing: ["I want to pay in full", "I can do $50 a month"],
    reschedule: ["move my Friday appointment to Monday"],
    smalltalk: ["Thanks for booking that", "no thanks, that's all for today", "great"],
    unknown: ["I have no chest pain", "Who's there?"],
  });
});

describe("at a confirmation", () => {
  defineIntentTests("confirmation", {
    affirm: [
      "yes",
      "looks good, thanks",
      "book it",
      "no problem",
      "I would love that, thanks",
      "yes, I will be out of work by then",
      "Yes, I can't wait",
      "yes, see you tomorrow",
      "yes, I'll pay that",
    ],
    inform: [
      "no, with Dr. Okafor",
      "yes but with someone else",
      "never mind, make it 4pm",
      "I can't afford that, make it $50",
    ],
    deny: ["that's not right", "no thanks", "not Monday", "I can't make it then"],
    unknown: ["I'm not sure", "is that right?"],
  });
});

test("a negated date identifies the appointment to cancel", () => {
  expect(parseTestMessage("I can't make it on Friday", "nothing")).toEqual({
    act: "cancel_appointment",
    date: "2027-05-14",
  });
});

test("thanks beside a value keeps both", () => {
  expect(parseTestMessage("Friday, thanks", "input")).toEqual({
    act: "inform",
    date: "2027-05-14",
    smallTalkKind: "thanks",
  });
});

describe("words that also occur in another intent", () => {
  defineIntentTests("nothing", {
    billing: ["can I settle my bill over the phone", "is my account paid off"],
    cancel_appointment: ["I don't actually require my visit", "I have to miss my visit on Friday"],
    my_appointments: [
      "is my visit on Friday?",
      "what's the time of my visit",
      "I have a booking that I want to confirm",
    ],
    dispute: ["why was I charged for that visit", "that fee seems unfair"],
    person: ["could the doctor phone me"],
    book: ["try changing it to 4pm", "book the dentist that you located"],
    unknown: ["who was on the news this week"],
  });
  defineIntentTests("confirmation", {
    affirm: ["that makes sense", "you're not wrong"],
    deny: ["that is most certainly wrong", "I'd rather not"],
  });
});
