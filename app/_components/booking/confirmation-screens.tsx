import type { ReactNode } from "react";
import { z } from "zod";
import { Field } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { buildCancelFlowBack } from "@/app/_components/result/cancel-flow-button";
import { ConfirmationForm } from "@/app/_components/result/confirmation-screen";
import type { RenderContext, ReplyWithStatus } from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import { SummaryList } from "@/app/_components/summary-list";
import { getAppointmentPath, MAX_NOTES_CHARS, SlotSearchInput } from "@/lib/features/booking";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import {
  buildCalendarBack,
  ChangeLabel,
  ChangeTimeButton,
  loadChangeOptions,
  ProviderChoices,
} from "./change-controls";
import { listPreviewAnswers, renderChangeAnswersForm } from "./intake-screen";

type ConfirmationReply = ReplyWithStatus<"needs_confirmation">;

const BookingPreview = z.record(z.string(), z.string().optional());

function getPreview({ confirmation }: ConfirmationReply): NodeJS.Dict<string> {
  return BookingPreview.parse({ ...confirmation.preview, answers: undefined });
}

interface PreviewFormProps {
  tool: string;
  reply: ConfirmationReply;
  renderContext: RenderContext;
  /** The label of the approval button. */
  action: string;
  /** Rendered outside the form, so it may be another form. */
  footer?: ReactNode;
  children: ReactNode;
}

/** One form holds the preview and its approval, so that the approval submits every field. */
function PreviewForm({
  tool,
  reply,
  renderContext,
  action,
  footer,
  children,
}: PreviewFormProps): ReactNode {
  const { confirmation } = reply;
  const formId = `preview-${confirmation.id}`;
  return (
    <>
      <div className="card space-y-3">
        <PostForm
          id={formId}
          action="/api/runtime/confirm"
          hidden={{ confirmationId: confirmation.id, tool }}
          className="space-y-3"
        >
          {children}
        </PostForm>
        {footer}
      </div>
      <ConfirmationForm
        confirmation={confirmation}
        renderContext={renderContext}
        action={action}
        formId={formId}
      />
    </>
  );
}

export async function renderBookingConfirmationScreen(
  reply: ConfirmationReply,
  renderContext: RenderContext,
): Promise<Screen> {
  const preview = getPreview(reply);
  const options = await loadChangeOptions(renderContext, preview.time);
  const changeAttendeeLink = (
    <a
      href={`/services/${SlotSearchInput.parse(options.known).service ?? ""}?change=1`}
      className="link"
    >
      <ChangeLabel fieldName="who it is for" />
    </a>
  );
  const facts = [
    { label: "Service", value: `${wrapBidiIsolate(preview.service)}, ${preview.length}` },
    {
      label: "When",
      value: preview.when,
      action: <ChangeTimeButton {...options} />,
    },
    { label: "With", value: preview.provider },
    { label: "For", value: preview.for, action: changeAttendeeLink },
    { label: "Their phone", value: preview.phone },
    { label: "Price", value: preview.price && `${preview.price}. Nothing is charged now.` },
    {
      label: "Already booked",
      value: preview.already_booked && `${preview.already_booked}. This adds another appointment.`,
    },
    ...listPreviewAnswers(reply),
  ];
  return {
    title: "Check and confirm",
    lead: "This time isn't held for you until you book it.",
    back: buildCalendarBack(options),
    content: (
      <PreviewForm
        tool="book"
        reply={reply}
        renderContext={renderContext}
        action="Book this appointment"
        footer={await renderChangeAnswersForm(renderContext)}
      >
        <SummaryList facts={facts} />
        <ProviderChoices {...options} />
        <details open={Boolean(preview.notes)} className="border-t border-line pt-3">
          <summary className="link mb-1">
            {preview.notes ? "Your note" : "Add a note for us"}
          </summary>
          <Field
            name="arguments.notes"
            label="Anything we should know?"
            defaultValue={preview.notes}
            rows={3}
            maxLength={MAX_NOTES_CHARS}
          />
        </details>
      </PreviewForm>
    ),
  };
}

export async function renderRescheduleConfirmationScreen(
  reply: ConfirmationReply,
  renderContext: RenderContext,
): Promise<Screen> {
  const preview = getPreview(reply);
  const options = await loadChangeOptions(renderContext, preview.time);
  const facts = [
    {
      label: "Service",
      value: `${wrapBidiIsolate(preview.service)} for ${wrapBidiIsolate(preview.for)}`,
    },
    { label: "Current time", value: preview.was },
    {
      label: "New time",
      value: preview.when,
      action: <ChangeTimeButton {...options} />,
    },
    { label: "With", value: preview.provider },
  ];
  return {
    title: "Check the new time",
    lead: "You keep your current time until you confirm the new one.",
    back: buildCancelFlowBack("Keep the current time", getAppointmentPath(preview.reference ?? "")),
    content: (
      <PreviewForm
        tool="reschedule"
        reply={reply}
        renderContext={renderContext}
        action="Reschedule this appointment"
      >
        <SummaryList facts={facts} />
        <ProviderChoices {...options} />
      </PreviewForm>
    ),
  };
}

export function renderCancellationConfirmationScreen(
  reply: ConfirmationReply,
  renderContext: RenderContext,
): Screen {
  const preview = getPreview(reply);
  const facts = [
    {
      label: "Service",
      value: `${wrapBidiIsolate(preview.service)} for ${wrapBidiIsolate(preview.for)}`,
    },
    { label: "When", value: preview.when },
    { label: "With", value: preview.provider },
  ];
  return {
    title: "Cancel this appointment?",
    lead: "The time will be offered to others right away.",
    back: buildCancelFlowBack("Keep it", getAppointmentPath(preview.reference ?? "")),
    content: (
      <>
        <div className="card">
          <SummaryList facts={facts} />
        </div>
        <ConfirmationForm
          confirmation={reply.confirmation}
          renderContext={renderContext}
          action="Cancel this appointment"
          isDestructive
        />
      </>
    ),
  };
}
