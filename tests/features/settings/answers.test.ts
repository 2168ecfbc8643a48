import { expect } from "vitest";
import { SAMPLE_ANSWERS } from "@/lib/demo/seed/sample-answers";
import {
  calculateAnswerVersion,
  matchAnswers,
  removeAnswer,
  saveAnswer,
} from "@/lib/features/settings";
import { SYSTEM_ACTOR } from "@/lib/platform/context/actor";
import {
  ANSWER_LIMITS,
  readSettings,
  saveSettings,
} from "@/lib/platform/settings/business-settings";
import { test } from "@/tests/support/fixtures";

test.for([
  ["do you take insurnace", ["Insurance"]],
  ["is DELTA dental ok", ["Insurance"]],
  ["parkign and insurance", ["Insurance", "Parking"]],
  ["whats the cancelation policy", ["Cancellations"]],
  ["which part of town", []],
  ["a dental exam", []],
  ["cancel friday", []],
])("%s matches %j", ([question, expected]) => {
  expect(matchAnswers(SAMPLE_ANSWERS, question).answers.map(({ topic }) => topic)).toEqual(
    expected,
  );
});

test("a stale edit, a duplicate topic and one answer too many change nothing", async ({
  db,
  clock,
}) => {
  const context = { db, actor: SYSTEM_ACTOR, now: clock.now() };
  const answer = { id: "a", topic: "Wi-Fi", keywords: "", text: "<b>Yes</b>" };
  const addAnswer = (changes) =>
    saveAnswer(context, { ...answer, ...changes }, calculateAnswerVersion());
  expect([await addAnswer({}), await addAnswer({})]).toMatchObject([{ ok: true }, { ok: true }]);
  expect((await addAnswer({ text: "No" })).error.code).toBe("RECORD_CHANGED");
  expect((await addAnswer({ id: "b", topic: "wi-fi" })).error.code).toBe("BAD_REQUEST");
  expect((await readSettings(db)).answers).toEqual([answer]);

  const answers = Array.from({ length: ANSWER_LIMITS.count }, (_, index) => ({
    ...answer,
    id: `${index}`,
    topic: `${index}`,
  }));
  await saveSettings(db, { answers });
  expect((await addAnswer({})).error.code).toBe("LIMIT_REACHED");
  await removeAnswer(context, "0");
  expect((await readSettings(db)).answers).toEqual(answers.slice(1));
});

test("business_answers returns a match, or else the topics", async ({ customer }) => {
  const jordan = await customer("Jordan Lee");
  const askQuestion = async (question) =>
    (await jordan.invoke("business_answers", { question })).data;
  expect(await askQuestion("Where can I park?")).toEqual({
    answers: [{ topic: "Parking", answer: SAMPLE_ANSWERS[1].text }],
  });
  expect(await askQuestion("Wi-Fi?")).toEqual({
    answers: [],
    topics: ["Insurance", "Parking", "Cancellations"],
  });
});
