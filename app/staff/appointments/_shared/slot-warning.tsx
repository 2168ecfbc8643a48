import type { ReactNode } from "react";
import { Notice } from "@/app/_components/notice";
import type { Closure, SlotPreview } from "@/lib/features/booking";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import type { Result } from "@/lib/shared/result";
import { formatTime } from "@/lib/shared/time/format-time";

const CLOSURE_TEXTS = {
  outside_hours: "is not working for all of that time",
  time_off: "has time off then",
} satisfies Record<Closure, string>;

/** The hidden fields that approve the conflicts of `preview`, and no others. */
export function getApprovalFields({ overlaps, closure }: SlotPreview): {
  overbooks: string;
  approvedClosure: string;
} {
  return {
    overbooks: overlaps.map(({ reference }) => reference).join(" "),
    approvedClosure: closure ?? "",
  };
}

/** One sentence for each conflict, or the reason that the slot cannot be booked. */
export function listConflictMessages(preview: Result<SlotPreview>, timeZone: string): string[] {
  if (!preview.ok) return [preview.error.message];
  const { closure, overlaps, provider } = preview.data;
  return [
    ...(closure ? [`${wrapBidiIsolate(provider.name)} ${CLOSURE_TEXTS[closure]}.`] : []),
    ...overlaps.map(({ person, provider: { name }, room, startsAt, endsAt }) => {
      const roomText = room ? ` in ${wrapBidiIsolate(room.name)}` : "";
      const times = [startsAt, endsAt].map((time) => formatTime(time.getTime(), timeZone));
      return `Overlaps ${wrapBidiIsolate(person.name)} with ${wrapBidiIsolate(name)}${roomText}, ${times.join(" to ")}.`;
    }),
  ];
}

export function SlotWarning({
  preview,
  timeZone,
}: {
  preview: Result<SlotPreview>;
  timeZone: string;
}): ReactNode {
  const messages = listConflictMessages(preview, timeZone);
  if (messages.length === 0) return null;
  return (
    <Notice tone="caution">
      {messages.map((message, index) => (
        <p key={index} className="font-medium">
          {message}
        </p>
      ))}
      {preview.ok && preview.data.overlaps.length > 0 && (
        <p>Set-up and clean-up time count. Overbooking is logged under your name.</p>
      )}
    </Notice>
  );
}
