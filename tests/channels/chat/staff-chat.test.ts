import { describe, expect } from "vitest";
import { seedSampleAccounts } from "@/lib/demo/seed/seed-accounts";
import { closeCustomerRequest, getVerifiedAccountId } from "@/lib/features/billing";
import { InboxFilter, listInboxItems } from "@/lib/features/inbox";
import { listTimeline } from "@/lib/features/reports/activity/list-timeline";
import { exportOwnData } from "@/lib/features/reports/export-personal-data";
import { addStaffReply, findOwnConversation, setChatRecipient } from "@/lib/features/requests";
import { sendMessageToStaff } from "@/lib/channels/chat/staff-chat";
import { pruneExpiredRows } from "@/lib/platform/jobs/prune-expired-rows";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time/units";
import { test as base } from "@/tests/support/fixtures";
import { getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { BOOKING_MESSAGE, createChatClient, VERIFICATION_MESSAGE } from "./fixtures";

const test = base.extend("chat", async ({ app, db, clock }) => {
  const jordan = createChatClient(app, await createTestUser(db, { email: "jordan@example.com" }));
  const staff = await createTestUser(db, { name: "Sam Patel", role: "support" });
  const getContext = (actor = jordan.actor) => ({ db, actor, now: clock.now() });
  const getRequest = () => db.customerRequest.findFirstOrThrow();
  return {
    ...jordan,
    getContext,
    getRequest,
    listInbox: async () => (await listInboxItems(getContext(staff), InboxFilter.parse({}))).rows,
    startConversation: async () => jordan.confirm(await jordan.say("can I talk to someone")),
    sendReply: async (text, options = {}) =>
      addStaffReply(getContext(staff), (await getRequest()).id, { text, nonce: "n", ...options }),
    closeRequest: async () =>
      closeCustomerRequest(getContext(staff), (await getRequest()).id, {
        outcome: "answered",
        note: "Done",
      }),
    async listVisibleTexts() {
      const accountId = getVerifiedAccountId(await app.runtime.view(jordan.actor));
      return (await findOwnConversation(getContext(), accountId)).messages.map(({ text }) => text);
    },
  };
});

describe("a conversation with staff", () => {
  test("is stored only once approved, and carries the masked transcript", async ({ chat, db }) => {
    await chat.say("my card is 4242 4242 4242 4242");
    const preview = await chat.say("can I talk to someone");
    expect(preview).toMatchObject({
      tool: { id: "request_staff_chat" },
      quickReplies: ["Ask for a callback"],
    });
    expect(await db.customerRequest.count()).toBe(0);
    await chat.confirm(preview);
    await chat.confirm(preview);
    expect(await chat.listInbox()).toMatchObject([{ label: "Chat", name: "Jordan Lee" }]);
    const texts = await chat.listVisibleTexts();
    expect(texts[0]).toMatch(/^my card is \D+$/);
    expect(texts.filter((text) => text === "can I talk to someone")).toHaveLength(1);
  });

  test("can be replaced by a callback with the same reason", async ({ chat, db }) => {
    await db.person.updateMany({ data: { phone: "+16175550188" } });
    expect(await chat.sayAll("I need to talk to someone", "Ask for a callback")).toMatchObject({
      tool: { id: "request_callback" },
      confirmation: { preview: { about: "I need to talk to someone" } },
    });
  });

  test("gets masked messages until it is closed, after the session has expired", async ({
    chat,
    clock,
  }) => {
    await chat.startConversation();
    clock.advance(2 * DAY_MS);
    expect(await chat.say(BOOKING_MESSAGE)).toMatchObject({ data: { sentToStaff: true } });
    await chat.say(VERIFICATION_MESSAGE);
    await chat.sendReply("We will look.");
    expect((await chat.listVisibleTexts()).slice(-3)).toEqual([
      BOOKING_MESSAGE,
      expect.not.stringMatching(/\d/),
      "We will look.",
    ]);
    await chat.closeRequest();
    expect(await chat.say(BOOKING_MESSAGE)).toMatchObject({ tool: { id: "book" } });
    expect((await chat.sendReply("Too late")).error.code).toBe("RECORD_CHANGED");
    expect((await sendMessageToStaff(chat.getContext(), { message: "Hi" })).ok).toBe(false);
    expect((await chat.listVisibleTexts()).at(-1)).toBe("We will look.");
  });

  test("can be left for the assistant, and a second request resumes it", async ({ chat, db }) => {
    await chat.startConversation();
    await setChatRecipient(chat.getContext(), "assistant");
    expect(await chat.say(BOOKING_MESSAGE)).toMatchObject({ tool: { id: "book" } });
    await chat.cancel();
    await chat.startConversation();
    expect(await db.customerRequest.count()).toBe(1);
    expect(await chat.say("hello")).toMatchObject({ data: { sentToStaff: true } });
    const texts = await chat.listVisibleTexts();
    expect(texts.filter((text) => text === "can I talk to someone")).toHaveLength(2);
  });

  test("stores a repeated reply once, and emails at most every 30 minutes", async ({
    chat,
    db,
    clock,
  }) => {
    await chat.startConversation();
    await Promise.all([chat.sendReply("First"), chat.sendReply("First")]);
    await chat.sendReply("Second");
    expect(await db.chatMessage.count({ where: { sender: "staff" } })).toBe(2);
    const listEmails = () => db.job.findMany({ where: { type: "chat_reply_email" } });
    expect((await listEmails()).map(({ payload }) => payload)).toEqual([
      { to: "jordan@example.com" },
    ]);
    clock.advance(31 * MINUTE_MS);
    await chat.sendReply("Third");
    expect(await listEmails()).toHaveLength(2);
  });

  test("answers an emergency and becomes urgent, and limits the rate of messages", async ({
    chat,
    db,
  }) => {
    await chat.startConversation();
    expect((await chat.say("I have chest pain")).message).toMatch(/^If this is an emergency/);
    expect((await chat.getRequest()).kind).toBe("urgent");
    for (let index = 1; index < 20; index += 1) await chat.say("hello");
    const messageCount = await db.chatMessage.count();
    const rejected = await chat.say("I can't breathe");
    expect(getResultCode(rejected)).toBe("RATE_SESSION_LIMIT");
    expect(rejected.message).toContain("911");
    expect(await db.chatMessage.count()).toBe(messageCount);
  });

  test("hides the account from the customer once verification has ended", async ({
    chat,
    app,
    db,
    clock,
  }) => {
    await seedSampleAccounts(db, clock.now());
    await chat.say(VERIFICATION_MESSAGE);
    await chat.startConversation();
    await chat.sendReply("You owe $12.", { isAboutAccount: true });
    const readAmounts = async () => {
      const exported = await exportOwnData(chat.getContext(), await app.runtime.view(chat.actor));
      return [await chat.listVisibleTexts(), exported.data.conversationsWithStaff].map((messages) =>
        JSON.stringify(messages).includes("$"),
      );
    };
    expect(await readAmounts()).toEqual([true, true]);
    clock.advance(2 * HOUR_MS);
    expect(await readAmounts()).toEqual([false, false]);
    const { id: personId } = await db.person.findFirstOrThrow({ where: { userId: chat.actor.id } });
    expect(JSON.stringify(await listTimeline(chat.getContext(), { personId }))).toContain(
      "Reply sent in chat",
    );
  });

  test("is private to its customer, and deleted 90 days after it is closed", async ({
    chat,
    db,
    clock,
  }) => {
    await chat.startConversation();
    expect(await findOwnConversation(chat.getContext(await createTestUser(db)), null)).toBeNull();
    clock.advance(100 * DAY_MS);
    await chat.closeRequest();
    await pruneExpiredRows(db, clock.now() + 89 * DAY_MS);
    expect(await db.chatMessage.count()).toBeGreaterThan(0);
    await pruneExpiredRows(db, clock.now() + 91 * DAY_MS);
    expect(await db.chatMessage.count()).toBe(0);
  });
});

test("chat that is off gives the phone number, and a conversation stays readable", async ({
  chat,
  db,
}) => {
  await chat.startConversation();
  await saveSettings(db, { isChatEnabled: false });
  const texts = await chat.listVisibleTexts();
  expect(await chat.say("hello")).toMatchObject({
    error: {
      code: "TOOL_NOT_AVAILABLE",
      message: "Chat is turned off. Please call us at (617) 555-0100.",
    },
  });
  expect((await chat.say("I have chest pain")).message).toContain("911");
  expect(getResultCode(await chat.invoke("request_staff_chat"))).toBe("TOOL_REJECTED");
  expect(await chat.listVisibleTexts()).toEqual(texts);
});

test("the owner's answers keep a flow, and only answer questions", async ({ chat }) => {
  const { confirmation } = await chat.say(BOOKING_MESSAGE);
  for (const [message, expected] of [
    ["do you take insurence?", "PPO"],
    ["where do i park", "behind the building"],
    ["i have aetna is that ok", "PPO"],
    ["parking", "behind the building"],
    ["is there a fee if I cancel?", "Cancellations are free"],
    ["do you have wifi?", "I don't have an answer"],
  ]) {
    const result = await chat.say(message);
    expect(result.message, message).toContain(expected);
    expect(result.confirmation?.id, message).toBe(confirmation.id);
  }
  await chat.confirm(await chat.current());
  const cancellation = await chat.say("my insurance changed, cancel tomorrow");
  expect(cancellation).toMatchObject({
    status: "needs_confirmation",
    tool: { id: "cancel_appointment" },
  });
  expect(cancellation.message).not.toContain("PPO");
});

describe("an urgent request", () => {
  const MESSAGE = "my tooth really hurts";

  test("is previewed after the emergency message, and goes to the top of the inbox", async ({
    chat,
    db,
    clock,
  }) => {
    await chat.complete("request_callback", { phone: "617-555-0188" });
    clock.advance(MINUTE_MS);
    const preview = await chat.say(MESSAGE);
    expect(preview.message).toMatch(/^If this is an emergency/);
    expect(preview.quickReplies).toHaveLength(3);
    expect(await db.customerRequest.count()).toBe(1);
    await chat.confirm(preview);
    expect(await chat.listInbox()).toMatchObject([
      { label: "Urgent", reason: MESSAGE },
      { label: "Callback" },
    ]);
    expect(await chat.say(BOOKING_MESSAGE)).toMatchObject({ tool: { id: "book" } });
  });

  test("keeps the person and the time that it names", async ({ chat, db }) => {
    await db.person.create({ data: { name: "Emma Lee", userId: chat.actor.id } });
    await chat.say("Emma has a toothache");
    expect((await chat.say("the first one")).confirmation.preview.for).toBe("Emma Lee");
    await chat.cancel();
    const booking = await chat.say("I have a toothache can I come tomorrow at 3pm");
    expect(booking.message).toContain("911");
    await chat.confirm(booking);
    expect(await chat.current()).toMatchObject({ tool: { id: "request_urgent_help" } });
  });

  test.for(["button", "message"])(
    "stays queued after Start over by %s",
    async (source, { chat, app }) => {
      await chat.sayAll(MESSAGE, "the first one");
      if (source === "button") await app.runtime.cancel(chat.actor, { isInChat: true });
      else await chat.say("start over");
      expect(await chat.current()).toMatchObject({ tool: { id: "request_urgent_help" } });
    },
  );

  test("books an offered time for its person after it is sent", async ({ chat, db }) => {
    await db.person.create({ data: { name: "Emma Lee", userId: chat.actor.id } });
    const preview = await chat.say("Emma has a toothache");
    await chat.confirm(preview);
    expect((await chat.say(preview.quickReplies[0])).confirmation.preview).toMatchObject({
      for: "Emma Lee",
      service: "Consultation",
    });
  });

  test("is previewed again after a time is chosen and booked", async ({ chat, db }) => {
    const { quickReplies } = await chat.say(MESSAGE);
    const booking = await chat.say(quickReplies[0]);
    expect(booking).toMatchObject({
      tool: { id: "book" },
      confirmation: { preview: { service: "Consultation" } },
    });
    await chat.confirm(booking);
    expect(await db.appointment.count()).toBe(1);
    await chat.confirm(await chat.current());
    expect(await chat.listInbox()).toMatchObject([{ label: "Urgent", reason: MESSAGE }]);
  });
});

describe("the emergency message", () => {
  test("precedes an urgent request for facial swelling", async ({ chat }) => {
    const result = await chat.say("my face is swollen");
    expect(result.status).toBe("needs_confirmation");
    expect(result.message).toContain("urgent request");
    expect(result.message.match(/911/g)).toHaveLength(1);
  });

  test("is the whole reply to a life-threatening symptom", async ({ chat }) => {
    const result = await chat.say("I have chest pain");
    expect(result.status).toBe("completed");
    expect(result.message.match(/911/g)).toHaveLength(1);
  });

  test("precedes the reply to a request that has an emergency as its reason", async ({ chat }) => {
    const result = await chat.say("family emergency, when is my appointment?");
    expect(result.message).toMatch(/^If this is an emergency/);
    expect(result.message).toContain("no upcoming appointments");
  });
});
