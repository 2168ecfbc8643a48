import type { ReactNode } from "react";
import { ErrorSummary } from "@/app/_components/error-summary";
import type { FormState } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { toFieldName } from "@/app/_components/result/tool-form";
import type { RenderContext, ReplyWithStatus } from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import { CONFIRMATION_PROMPT } from "@/lib/runtime/flow/advance-operation";
import { renderBillingScreen } from "./billing-screen";

/** The rejected form with its submitted values, except secret ones. */
export function toErrorFormState({
  error,
}: ReplyWithStatus<"error">): FormState & { summary: Screen["notice"] } {
  const { problems = [], retry } = error.details ?? {};
  const fields = problems.map(({ pointer, message }) => ({ field: toFieldName(pointer), message }));
  const typed = Object.entries(retry?.arguments ?? {}).map(
    ([name, value]) => [toFieldName(`/${name}`), value as string] as const,
  );
  return {
    fields,
    values: Object.fromEntries(typed),
    summary: <ErrorSummary message={error.message} fields={fields} />,
  };
}

/** An error from a billing form is rendered on the billing page. */
export function renderBillingErrorScreen(
  reply: ReplyWithStatus<"error">,
  renderContext: RenderContext,
): Promise<Screen> | null {
  if (!["TOOL_REJECTED", "INPUT_SCHEMA_VIOLATION"].includes(reply.error.code)) return null;
  const form = toErrorFormState(reply);
  return renderBillingScreen(renderContext, renderContext.session, form, { notice: form.summary });
}

/** The preview's additional message, such as the reason for a change. */
export function renderPreviewNotice({ message }: ReplyWithStatus<"needs_confirmation">): ReactNode {
  const noticeText = message?.replace(CONFIRMATION_PROMPT, "").trim();
  return noticeText && <Notice tone="caution">{noticeText}</Notice>;
}
