import type { ReactNode } from "react";
import { z } from "zod";
import { InvokeForm } from "@/app/_components/post-form";
import { CancelFlowButton } from "@/app/_components/result/cancel-flow-button";
import type { RenderContext, ReplyWithStatus } from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import type { SummaryItem } from "@/app/_components/summary-list";
import {
  getIntakeArguments,
  listMissingIntakeKeys,
  loadIntakeQuestions,
  SKIP_ANSWER,
} from "@/lib/features/booking";
import { IntakeFields } from "./intake-fields";
import { resolveFlowSearch } from "./resolve-flow-search";

const PreviewAnswers = z.array(z.object({ label: z.string(), value: z.string() })).default([]);

/** The form for the pending booking's intake questions. Null if its service has none. */
async function renderIntakeForm(
  { context, pending }: RenderContext,
  submitLabel: string,
  className: string,
): Promise<ReactNode> {
  if (!pending) return null;
  const { answers, ...known } = getIntakeArguments(pending);
  const search = await resolveFlowSearch(context, known);
  const service = search.ok ? search.data.services[0] : undefined;
  const questions =
    search.ok && service ? await loadIntakeQuestions(context, service, search.data.personId) : [];
  if (questions.length === 0) return null;
  return (
    <InvokeForm tool="book" known={{ ...known, answers: {} }} className={className}>
      <IntakeFields
        questions={questions}
        prefix="arguments.answers"
        values={Object.fromEntries(
          Object.entries(answers).filter(([, answer]) => answer !== SKIP_ANSWER),
        )}
      />
      <button className="button w-full sm:w-auto">{submitLabel}</button>
    </InvokeForm>
  );
}

/** Returns null unless the flow needs intake answers. */
export async function renderIntakeScreen(
  reply: ReplyWithStatus<"needs_input">,
  renderContext: RenderContext,
): Promise<Screen | null> {
  if (listMissingIntakeKeys(reply.missing).length === 0) return null;
  const form = await renderIntakeForm(renderContext, "Continue", "card space-y-5");
  if (!form) return null;
  return {
    title: "About your visit",
    lead: reply.message,
    content: (
      <>
        {form}
        <CancelFlowButton />
      </>
    ),
  };
}

export function listPreviewAnswers({
  confirmation,
}: ReplyWithStatus<"needs_confirmation">): SummaryItem[] {
  return PreviewAnswers.parse(confirmation.preview.answers);
}

export async function renderChangeAnswersForm(renderContext: RenderContext): Promise<ReactNode> {
  const form = await renderIntakeForm(renderContext, "Review changes", "space-y-3 pt-3");
  return (
    form && (
      <details className="border-t border-line pt-3">
        <summary className="link">Change your answers</summary>
        {form}
      </details>
    )
  );
}
