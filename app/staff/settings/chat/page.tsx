import { randomUUID } from "node:crypto";
import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { calculateAnswerVersion } from "@/lib/features/settings";
import { ANSWER_LIMITS, type BusinessAnswer } from "@/lib/platform/settings/business-settings";
import { calculateSettingsVersion } from "@/lib/platform/settings/update-settings";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { CollapsedFields, SettingsButton, SettingsForm } from "../_settings-form";

const PAGE_PATH = `${SETTINGS_PATH}/chat`;

function AnswerForm({
  answer,
  form,
}: {
  answer?: BusinessAnswer;
  form: FormState | null;
}): ReactNode {
  // The error summary links to a field by its name, so the rejected form keeps those ids.
  const getFieldProps = (name: "topic" | "keywords" | "text"): Parameters<typeof Field>[0] => ({
    ...{ name, form, label: name, defaultValue: answer?.[name], autoComplete: "off" },
    id: form ? name : `${name}-${answer?.id ?? "new"}`,
  });
  return (
    <SettingsForm
      name="answers"
      submitLabel={answer ? "Save answer" : "Add answer"}
      returnPath={PAGE_PATH}
      hidden={{ id: answer?.id ?? randomUUID(), version: calculateAnswerVersion(answer) }}
      query={{}}
    >
      <Field
        {...getFieldProps("topic")}
        label="Topic"
        hint={`Such as Parking. Up to ${ANSWER_LIMITS.topicChars} characters.`}
        required
        maxLength={ANSWER_LIMITS.topicChars}
      />
      <Field
        {...getFieldProps("keywords")}
        label="Other words for it (optional)"
        hint={`With commas between them, such as park, garage. Up to ${ANSWER_LIMITS.keywordChars} characters.`}
        maxLength={ANSWER_LIMITS.keywordChars}
      />
      <Field
        {...getFieldProps("text")}
        label="Answer"
        hint={`Given as you write it, to anyone who asks. Up to ${ANSWER_LIMITS.textChars} characters.`}
        required
        rows={3}
        maxLength={ANSWER_LIMITS.textChars}
      />
    </SettingsForm>
  );
}

export default defineSettingsPage(({ business, form }) => {
  const { answers, isChatEnabled } = business;
  const rejectedId = form?.values.form === "answers" ? form.values.id : undefined;
  const isNewRejected = rejectedId !== undefined && !answers.some(({ id }) => id === rejectedId);
  return {
    title: "Chat and answers",
    lead: `Chat and the phone agent give these answers to common questions. You can have ${ANSWER_LIMITS.count}.`,
    content: (
      <>
        <section className="card space-y-3">
          <h2>Chat is {isChatEnabled ? "on" : "off"}</h2>
          <p className="text-muted">
            While it is off, the chat page gives your phone number. Conversations with staff can
            still be read, and the phone agent still gives your answers.
          </p>
          <SettingsButton
            name="chat"
            returnPath={PAGE_PATH}
            hidden={{
              state: isChatEnabled ? "off" : "on",
              version: calculateSettingsVersion(business, "chat"),
            }}
            className="button-plain"
          >
            Turn chat {isChatEnabled ? "off" : "on"}
          </SettingsButton>
        </section>
        {answers.map((answer) => {
          const answerForm = answer.id === rejectedId ? form : null;
          return (
            <section key={answer.id} className="card space-y-2">
              <h2>
                <bdi>{answer.topic}</bdi>
              </h2>
              <p className="whitespace-pre-line">{answer.text}</p>
              <CollapsedFields summary="Edit or remove" form={answerForm}>
                <AnswerForm answer={answer} form={answerForm} />
                <SettingsButton
                  name="remove-answer"
                  returnPath={PAGE_PATH}
                  hidden={{ id: answer.id }}
                >
                  Remove this answer
                </SettingsButton>
              </CollapsedFields>
            </section>
          );
        })}
        <section className="card space-y-4">
          <h2>Add an answer</h2>
          <AnswerForm form={isNewRejected ? form : null} />
        </section>
      </>
    ),
  };
});
