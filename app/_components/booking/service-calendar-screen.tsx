import { headers } from "next/headers";
import type { ReactNode } from "react";
import { z } from "zod";
import { PhoneLink } from "@/app/_components/business-details";
import { Notice } from "@/app/_components/notice";
import { PostForm, QueryForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import type { PageContext } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import {
  loadMonthAvailability,
  type AvailableSlot,
  type BookableService,
} from "@/lib/features/booking";
import { listActorPeople, type Person } from "@/lib/features/people";
import { toSignInContext } from "@/lib/platform/auth/sign-in/sign-in";
import { consumeClientLimit } from "@/lib/platform/auth/sign-in/sign-in-limits";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import {
  formatDateWithoutYear,
  formatDuration,
  formatTimeZone,
} from "@/lib/shared/time/format-time";
import { MonthCalendar } from "./month-calendar";
import { ProviderProfiles } from "./provider-profiles";
import { formatDurationAndPrice } from "./service-list";
import { ChipGroup, ProviderFilter, SlotPicker, YearMonth } from "./slot-picker";

const IsoDate = z.iso.date();

/** Counts a request without a session by client address. Returns a 429 screen over the limit. */
export async function enforceCalendarLimit({
  actor,
  context,
  business: { phone },
}: PageContext<"public">): Promise<Screen | null> {
  if (actor || (await consumeClientLimit(toSignInContext(context, await headers()), "calendar")))
    return null;
  return {
    title: "Please try again shortly",
    lead: "The calendar has been opened many times from your network. It will be back within 15 minutes.",
    content: phone && (
      <p>
        To book now, call <PhoneLink phone={phone} />.
      </p>
    ),
    icon: "info",
    status: 429,
  };
}

interface SlotFormProps {
  slots: AvailableSlot[];
  hidden: NodeJS.Dict<string>;
  isEmbedded: boolean;
}

/** A frame has no session, so with `isEmbedded` a slot opens `/book` in the top-level window. */
function SlotForm({ slots, hidden, isEmbedded }: SlotFormProps): ReactNode {
  const buttons = slots.map(({ startsAt, label }) => (
    <button
      key={startsAt}
      name="start"
      value={new Date(startsAt).toISOString()}
      className="choice justify-center px-1"
    >
      {label}
    </button>
  ));
  return isEmbedded ? (
    <QueryForm action="/book" target="_top" hidden={hidden} className="tiles">
      {buttons}
    </QueryForm>
  ) : (
    <PostForm action="/api/book" hidden={hidden} className="tiles">
      {buttons}
    </PostForm>
  );
}

function toPersonOption({ id, name, isSelf }: Person): { id: string; name: string } {
  return { id, name: isSelf ? `${wrapBidiIsolate(name)} (you)` : name };
}

/**
 * The calendar of `service`, filtered by the query's `month`, `date`, `provider` and `person`.
 * Invalid values are ignored. Requests without a session are rate-limited by client address.
 */
export async function renderServiceCalendarScreen(
  call: PageContext<"public">,
  service: BookableService,
  { isEmbedded }: { isEmbedded: boolean },
): Promise<Screen> {
  const { actor, context, business, query } = call;
  const rateLimitScreen = await enforceCalendarLimit(call);
  if (rateLimitScreen) return rateLimitScreen;

  const path = `${isEmbedded ? "/embed" : "/services"}/${service.id}`;
  const people = actor?.name ? await listActorPeople({ ...context, actor }) : [];
  const requestedPerson = people.find(({ id }) => id === query.person);
  const person = requestedPerson ?? people.find(({ isSelf }) => isSelf);
  const provider = service.providers.find(({ id }) => id === query.provider);
  const requestedDate = IsoDate.safeParse(query.date).data;
  const availability = await loadMonthAvailability(
    context,
    {
      services: [service],
      providerId: provider?.id ?? null,
      personId: person?.id ?? null,
      exceptAppointmentId: null,
    },
    requestedDate?.slice(0, 7) ?? YearMonth.safeParse(query.month).data,
  );
  const { slots, availableDates } = availability;
  const date = requestedDate && availableDates.has(requestedDate) ? requestedDate : slots[0]?.date;
  const filters = {
    ...(provider && { provider: provider.id }),
    ...(requestedPerson && { person: requestedPerson.id }),
  };
  // A filter preserves only a date or month that was requested, so the default is recalculated.
  const state = { ...filters, date: requestedDate, month: YearMonth.safeParse(query.month).data };
  const cutoff = service.changeCutoffMinutes;

  return {
    title: service.name,
    lead: service.description,
    back: { href: isEmbedded ? "/embed" : "/", label: "All services" },
    width: "wide",
    content: (
      <>
        <div className="-mt-4 flex flex-wrap items-center justify-between gap-x-4">
          <p className="font-medium text-accent">
            {formatDurationAndPrice(service, business.currency)}
          </p>
          {actor?.name && (
            <a href={withQuery(path, { for: "new" })} className="link py-1 text-sm">
              Book for someone else
            </a>
          )}
        </div>
        {people.length > 1 && (
          <QueryForm action={path} hidden={{ ...state, person: undefined }} className="space-y-2">
            <p className="font-medium">Who is it for?</p>
            <ChipGroup
              label="Who is it for?"
              fieldName="person"
              options={people.map(toPersonOption)}
              selectedId={person?.id}
            />
          </QueryForm>
        )}
        {service.providers.length > 1 && (
          <QueryForm action={path} hidden={{ ...state, provider: undefined }}>
            <ProviderFilter
              fieldName="provider"
              providers={service.providers}
              providerId={provider?.id ?? null}
            />
          </QueryForm>
        )}
        <SlotPicker
          calendar={
            <QueryForm action={`${path}#times`} hidden={filters}>
              <MonthCalendar
                {...availability}
                selectedDate={date}
                fieldName="date"
                filters={filters}
              />
            </QueryForm>
          }
          selectedDate={date}
          timeZoneName={formatTimeZone(business.timeZone, context.now)}
          hasAvailableDates={slots.length > 0}
        >
          {requestedDate && requestedDate !== date && (
            <Notice tone="caution">
              There is no free time on {formatDateWithoutYear(requestedDate)}.
            </Notice>
          )}
          <SlotForm
            slots={slots.filter((slot) => slot.date === date)}
            hidden={{ service: service.id, ...filters }}
            isEmbedded={isEmbedded}
          />
        </SlotPicker>
        <p className="text-sm text-muted">
          You can reschedule or cancel online until{" "}
          {cutoff === 0 ? "it starts" : `${formatDuration(cutoff)} before it starts`}.
        </p>
        <ProviderProfiles providers={service.providers} />
      </>
    ),
  };
}
