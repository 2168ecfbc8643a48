import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { HiddenFields } from "@/app/_components/post-form";
import type { PageContext } from "@/app/_server/define-page";
import { MAX_NOTES_CHARS } from "@/lib/features/booking";
import { getRecipientEmail } from "@/lib/features/people";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { FrontDeskForm } from "../../_front-desk/front-desk-form";
import { FactList, formatTimeRange } from "../../appointments/_shared/fact-list";
import {
  getApprovalFields,
  listConflictMessages,
  SlotWarning,
} from "../../appointments/_shared/slot-warning";
import { DraftSubmitButton } from "./draft-editor";
import type { BookingDraft, Occurrence } from "./load-booking-draft";

function OccurrenceApproval({ preview, index }: Occurrence & { index: number }): ReactNode {
  if (!preview.ok) return null;
  const entries = Object.entries(getApprovalFields(preview.data));
  return (
    <HiddenFields
      hidden={Object.fromEntries(entries.map(([name, value]) => [`slots.${index}.${name}`, value]))}
    />
  );
}

/** A date with a conflict starts unchecked. A rejected `form` keeps its choice if the conflicts are the same. */
function isOccurrenceChecked(
  { preview }: Occurrence,
  index: number,
  form: FormState | null,
): boolean {
  if (!preview.ok) return false;
  const isUnchanged = Object.entries(getApprovalFields(preview.data)).every(
    ([name, value]) => form?.values[`slots.${index}.${name}`] === value,
  );
  return isUnchanged
    ? form?.values[`slots.${index}.startsAt`] !== undefined
    : !preview.data.hasConflict;
}

function OccurrenceList({
  occurrences,
  page,
}: {
  occurrences: Occurrence[];
  page: PageContext<"staff">;
}): ReactNode {
  const { timeZone } = page.business;
  return (
    <fieldset id="slots" className="min-w-0">
      <legend className="font-medium">Dates to book</legend>
      <p className="mb-1 text-muted">Dates with a conflict are skipped unless you check them.</p>
      {occurrences.map((occurrence, index) => {
        const { startsAt, preview } = occurrence;
        const messages = listConflictMessages(preview, timeZone);
        // `key` resets the checkbox when its time or its conflicts change.
        return (
          <label
            key={[startsAt, ...messages].join()}
            className="flex gap-2 border-t border-line py-1.5"
          >
            <input
              type="checkbox"
              name={`slots.${index}.startsAt`}
              value={new Date(startsAt).toISOString()}
              defaultChecked={isOccurrenceChecked(occurrence, index, page.form)}
              disabled={!preview.ok}
              className="mt-0.5 size-4 shrink-0 accent-accent"
            />
            <OccurrenceApproval {...occurrence} index={index} />
            <span>
              {formatListDateTime(startsAt, page.context.now, timeZone)}
              <span className="block text-caution">{messages.join(" ")}</span>
            </span>
          </label>
        );
      })}
    </fieldset>
  );
}

function NewPersonFields({ page: { query, form } }: { page: PageContext<"staff"> }): ReactNode {
  const props = { form, autoComplete: "off" };
  return (
    <>
      <Field
        key={query.q}
        name="name"
        label="Full name"
        defaultValue={query.q}
        required
        {...props}
      />
      <div className="grid grid-cols-2 gap-3">
        <Field name="phone" label="Phone (optional)" type="tel" {...props} />
        <Field name="email" label="Email (optional)" type="email" {...props} />
      </div>
    </>
  );
}

function describeEmail({ overview, isNewPerson, weekCount }: BookingDraft): string | undefined {
  const subject = weekCount > 1 ? "One for the series goes" : "Goes";
  if (!overview) return isNewPerson ? `${subject} to the address above, if any` : undefined;
  const email = getRecipientEmail(overview.person);
  return email ? `${subject} to ${email}` : "None, so tell them yourself";
}

/** The preview of `draft`, and the form that books it. */
export function BookingForm({
  draft,
  page,
  nextPath,
}: {
  draft: BookingDraft;
  page: PageContext<"staff">;
  nextPath: string;
}): ReactNode {
  const { occurrences, service, request, overview, isNewPerson } = draft;
  const { timeZone, currency } = page.business;
  const [first] = occurrences;
  if (!first) return null;
  const isSeries = occurrences.length > 1;
  const [preview] = occurrences.flatMap(({ preview: result }) => (result.ok ? result.data : []));
  const { serviceId, roomId, durationMinutes } = request;
  const hidden = {
    ...{ serviceId, roomId, durationMinutes, next: nextPath },
    providerId: preview?.provider.id,
    personId: overview?.person.id,
    priceMinor: service.priceMinor,
    "slots.0.startsAt": isSeries ? undefined : new Date(first.startsAt).toISOString(),
  };
  const span = {
    startsAt: new Date(first.startsAt),
    endsAt: new Date(first.startsAt + durationMinutes * MINUTE_MS),
  };
  const facts = [
    { label: "For", value: overview?.person.name },
    { label: isSeries ? "Weekly from" : "When", value: formatTimeRange(page, span) },
    { label: "With", value: preview?.provider.name },
    { label: "Room", value: !isSeries && preview?.room?.name },
    {
      label: "Service",
      value: `${wrapBidiIsolate(service.name)}, ${formatMoney(service.priceMinor, currency)}${isSeries ? " each" : ""}`,
    },
    { label: "Email", value: describeEmail(draft) },
  ];
  const hasConflict = !isSeries && preview?.hasConflict === true;
  const hasPerson = overview !== null || isNewPerson;
  return (
    <FrontDeskForm
      action="appointments/series"
      hidden={hidden}
      className="space-y-3 rounded-lg bg-paper p-3"
    >
      {isNewPerson && <NewPersonFields page={page} />}
      <FactList facts={facts} />
      {isSeries ? (
        <OccurrenceList occurrences={occurrences} page={page} />
      ) : (
        <>
          <OccurrenceApproval {...first} index={0} />
          <SlotWarning preview={first.preview} timeZone={timeZone} />
        </>
      )}
      {hasPerson && (
        <Field
          name="notes"
          label="Staff note (optional)"
          maxLength={MAX_NOTES_CHARS}
          autoComplete="off"
          form={page.form}
        />
      )}
      {!hasPerson && <p className="text-muted">Choose who it is for.</p>}
      {hasPerson && preview && (
        <DraftSubmitButton className={`w-full ${hasConflict ? "button-danger" : "button"}`}>
          {isSeries ? "Book series" : hasConflict ? "Book anyway" : "Book appointment"}
        </DraftSubmitButton>
      )}
    </FrontDeskForm>
  );
}
