import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import { defineTextField } from "@/lib/runtime/tools/field-schemas";
import { matchAnswers } from "../match-answers";

const MAX_ANSWERS = 3;

export const businessAnswersTool = defineReadTool({
  id: "business_answers",
  title: "Common questions",
  description:
    "The business's own answers about insurance, parking, policies and the like. Without a match, it lists the topics.",
  input: z.strictObject({
    question: defineTextField("Question", 500, "The question, or a topic.").optional(),
  }),
  async run({ question = "" }, context) {
    const { answers } = await getSettings(context);
    const matches = matchAnswers(answers, question).answers.slice(0, MAX_ANSWERS);
    return {
      ok: true,
      data: {
        answers: matches.map(({ topic, text }) => ({ topic, answer: text })),
        topics: matches.length === 0 ? answers.map(({ topic }) => topic) : undefined,
      },
    };
  },
});
