import type { ReactNode } from "react";
import { EmptyState } from "@/app/_components/empty-state";
import { Field } from "@/app/_components/field";
import { HiddenFields } from "@/app/_components/post-form";
import type { PageContext } from "@/app/_server/define-page";
import { findNextAvailableSlots, MAX_SERIES_LENGTH } from "@/lib/features/booking";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { DateInput } from "../../_front-desk/date-schemas";
import {
  describePerson,
  findPeople,
  type PersonSearchResults,
} from "../../_front-desk/find-people";
import { CALENDAR_PATH } from "../../_front-desk/paths";
import { PersonWarnings } from "../../_front-desk/person-warnings";
import { BookingForm } from "./booking-form";
import { DraftEditor } from "./draft-editor";
import { loadBookingDraft, NEW_PERSON_ID } from "./load-booking-draft";
import { buildPanelPath, getPanelLocation } from "./panel-location";
import { PersonCombobox } from "./person-combobox";
import { SlotFields, SlotList } from "./slot-controls";

const REPEAT_OPTIONS = Array.from({ length: MAX_SERIES_LENGTH }, (_, index) => ({
  value: String(index + 1),
  label: index === 0 ? "Once" : `${index + 1} weeks`,
}));

/** The results of a search that was submitted with no selection, or the possible duplicates of a new person. */
function PersonLinks({
  results,
  isNewPerson,
  buildPath,
}: {
  results: PersonSearchResults;
  isNewPerson: boolean;
  buildPath: (changes: NodeJS.Dict<string>) => string;
}): ReactNode {
  const newOption = { id: NEW_PERSON_ID, name: `Add “${results.q}” as new`, details: "" };
  const options = isNewPerson ? results.people : [...results.people, newOption];
  if (options.length === 0) return null;
  return (
    <ul aria-label="Matching people" className="divide-y divide-line rounded-lg border border-line">
      {options.map(({ id, name, details }) => (
        <li key={id}>
          <a
            href={buildPath({ person: id, q: id === NEW_PERSON_ID ? results.q : undefined })}
            className="block px-3 py-1.5 hover:bg-accent-soft"
          >
            <bdi className="font-medium">{name}</bdi>
            <span className="block text-xs text-muted">{details}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** The body of the panel for `book`. */
export async function renderBooking(page: PageContext<"staff">): Promise<ReactNode> {
  const { context, query, business } = page;
  const draft = await loadBookingDraft(page);
  if (!draft)
    return (
      <EmptyState title="No service can be booked yet">
        The owner can add services in the settings.
      </EmptyState>
    );
  const { params, services, service, request, overview, isNewPerson } = draft;
  const location = getPanelLocation(query);
  const today = getLocalDate(context.now, business.timeZone);
  const day = params.day ?? DateInput.safeParse(query.date).data ?? today;
  const slots = await findNextAvailableSlots(context, request, day > today ? day : today);
  const results = query.q?.trim() && !overview ? await findPeople(context, query.q) : null;

  const personId = isNewPerson ? NEW_PERSON_ID : (overview?.person.id ?? "");
  const fixedParams = { book: query.book, roomId: request.roomId };
  const values = {
    service: service.id,
    weeks: String(draft.weekCount),
    providerId: request.providerId ?? "",
    minutes: params.minutes?.toString(),
    day,
    time: params.time,
  };
  const buildPath = (changes: NodeJS.Dict<string>): string =>
    buildPanelPath(location, {
      ...fixedParams,
      ...values,
      person: personId,
      q: overview ? undefined : query.q,
      ...changes,
    });
  // The schedule opens on the booked date, so that the new appointment is visible.
  const nextPath = getPanelLocation({ ...query, date: day }).returnPath;
  const fields = (
    <>
      <HiddenFields hidden={{ ...location.scheduleQuery, ...fixedParams }} />
      <PersonCombobox
        label={formatKeyAsLabel(business.customerNoun)}
        personId={personId}
        newPersonId={NEW_PERSON_ID}
        defaultText={overview?.person.name ?? query.q ?? ""}
      />
      {overview && (
        <p className="text-muted">{describePerson(overview.person, business.country)}</p>
      )}
      {overview && <PersonWarnings overview={overview} />}
      {results && <PersonLinks results={results} isNewPerson={isNewPerson} buildPath={buildPath} />}
      <div className="grid grid-cols-[1fr_7.5rem] gap-3">
        <Field
          name="service"
          label="Service"
          options={services.map(({ id, name }) => ({ value: id, label: name }))}
          defaultValue={values.service}
        />
        <Field name="weeks" label="Repeat" options={REPEAT_OPTIONS} defaultValue={values.weeks} />
      </div>
      <SlotFields service={service} values={values} defaultMinutes={service.durationMinutes} />
    </>
  );
  return (
    <DraftEditor
      action={CALENDAR_PATH}
      draftKey={JSON.stringify(query)}
      values={values}
      fields={fields}
    >
      <BookingForm draft={draft} page={page} nextPath={nextPath} />
      <SlotList
        slots={slots}
        buildPath={(book, providerId) =>
          buildPath({ book, providerId, day: undefined, time: undefined })
        }
      />
    </DraftEditor>
  );
}
