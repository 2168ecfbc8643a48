import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import {
  ANSWER_LIMITS,
  readSettings,
  saveSettings,
  type BusinessAnswer,
} from "@/lib/platform/settings/business-settings";
import { lockSettings, withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFailure, toFieldFailure, type Result } from "@/lib/shared/result";
import { answerRemovedEvent, answerSavedEvent } from "./events";

/** An undefined `answer` gives the version for adding one. */
export function calculateAnswerVersion(answer?: BusinessAnswer): string {
  return calculateVersion(answer ? [answer.topic, answer.keywords, answer.text] : []);
}

/** Replaces the answer with `answer.id`, or adds it. */
export function saveAnswer(
  rootContext: RootContext,
  answer: BusinessAnswer,
  version: string,
): Promise<Result> {
  const { id, topic, text } = answer;
  return executeCommand(
    rootContext,
    async (context): Promise<Result> => {
      const { answers } = await readSettings(context.db);
      const others = answers.filter((each) => each.id !== id);
      if (others.some((each) => each.topic.toLowerCase() === topic.toLowerCase()))
        return toFieldFailure("topic", "Topic: another answer already has this one.");
      if (others.length >= ANSWER_LIMITS.count)
        return toFailure(
          "LIMIT_REACHED",
          `You can have ${ANSWER_LIMITS.count} answers. Remove one first.`,
        );
      const index = answers.findIndex((each) => each.id === id);
      await saveSettings(context.db, {
        answers: index === -1 ? [...answers, answer] : answers.with(index, answer),
      });
      await emitEvent(context, answerSavedEvent, { subject: "settings", payload: { topic, text } });
      return SUCCESS;
    },
    withSettingsLock(version, async ({ db }) => {
      const current = calculateAnswerVersion(
        (await readSettings(db)).answers.find((each) => each.id === id),
      );
      // A repeated submission is no conflict.
      return current === calculateAnswerVersion(answer) ? version : current;
    }),
  );
}

export function removeAnswer(rootContext: RootContext, id: string): Promise<Result> {
  return executeCommand(
    rootContext,
    async (context): Promise<Result> => {
      const { answers } = await readSettings(context.db);
      const answer = answers.find((each) => each.id === id);
      if (!answer) return SUCCESS;
      await saveSettings(context.db, { answers: answers.filter((each) => each !== answer) });
      await emitEvent(context, answerRemovedEvent, {
        subject: "settings",
        payload: { topic: answer.topic },
      });
      return SUCCESS;
    },
    { lock: lockSettings },
  );
}
