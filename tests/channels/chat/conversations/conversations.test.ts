import { describe, expect } from "vitest";
import { loadConversationFiles } from "./conversation-schema";
import { test } from "./fixtures";
import { listOutcomeErrors, runConversation } from "./run-conversation";

const MAX_STALL_RATIO = 0.1;
const files = loadConversationFiles();

for (const { fileName, conversations } of files) {
  describe(fileName, () => {
    for (const conversation of conversations) {
      test(conversation.name, async ({ sampleApp }) => {
        const outcome = await runConversation(sampleApp, conversation);
        const errors = listOutcomeErrors(outcome, conversation.stalls);
        expect(errors.length, [...errors, ...outcome.transcript, ""].join("\n")).toBe(0);
      });
    }
  });
}

test("under 10% of the conversations are known stalls", () => {
  const conversations = files.flatMap((file) => file.conversations);
  const stallCount = conversations.filter(({ stalls }) => stalls).length;
  expect(stallCount / conversations.length).toBeLessThan(MAX_STALL_RATIO);
});
