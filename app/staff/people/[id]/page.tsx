import type { ReactNode } from "react";
import { DownloadLink } from "@/app/_components/download-link";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { withQuery } from "@/app/_server/local-path";
import { AppointmentStatusBadge } from "@/app/staff/_front-desk/appointment-status-badge";
import { loadPersonOverview, type Appointment } from "@/lib/features/booking";
import {
  listPeopleWithSameName,
  listPersonPhones,
  loadPersonFamily,
  PHONE_LABELS,
} from "@/lib/features/people";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatListDateTime } from "@/lib/shared/time/format-time";
import { renderCustomerTimeline } from "../../_activity/customer-timeline";
import { formatAddress, formatDateOfBirth } from "../../_front-desk/find-people";
import {
  getPersonPath,
  getStaffAppointmentPath,
  NEW_APPOINTMENT_PATH,
  PEOPLE_PATH,
} from "../../_front-desk/paths";
import { PersonWarnings } from "../../_front-desk/person-warnings";
import { FamilySection } from "./_family-section";
import { describeLoginLink, LoginLinkForms } from "./_login-link";

function UpcomingSection({
  appointments,
  now,
  timeZone,
}: {
  appointments: Appointment[];
  now: number;
  timeZone: string;
}): ReactNode {
  return (
    <Section title="Upcoming">
      {appointments.length === 0 ? (
        <p className="text-muted">Nothing is booked.</p>
      ) : (
        <ul className="divide-y divide-line text-sm">
          {appointments.map(({ reference, status, startsAt, service, provider }) => (
            <li key={reference}>
              <a
                href={getStaffAppointmentPath(reference)}
                className="flex items-center justify-between gap-4 py-2 hover:bg-paper/60"
              >
                <span className="min-w-0">
                  <span className="block font-medium text-accent">
                    {formatListDateTime(startsAt.getTime(), now, timeZone)}
                  </span>
                  <span className="block text-muted">
                    {wrapBidiIsolate(service.name)} with {wrapBidiIsolate(provider.name)} ·{" "}
                    {reference}
                  </span>
                </span>
                <AppointmentStatusBadge status={status} />
              </a>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

export default defineStaffPage(
  { access: "staff" },
  async ({ context, actor, business, params, query }) => {
    const overview = await loadPersonOverview(context, params.id ?? "");
    if (!overview) return notFoundScreen;
    const { person, appointments } = overview;
    const { id, name, email, dateOfBirth } = person;
    const { timeZone, country, currency } = business;
    const isUpcoming = ({ status, endsAt }: Appointment): boolean =>
      ["booked", "arrived"].includes(status) && endsAt.getTime() > context.now;
    const family = await loadPersonFamily(context, person);
    const phoneLines = (await listPersonPhones(context, person)).map(({ phone, label }) =>
      [formatPhone(phone, country), label && PHONE_LABELS[label]].filter(Boolean).join(" · "),
    );
    const facts = [
      { label: "Chart number", value: person.chartNumber },
      { label: "Phone", value: phoneLines.join("\n") || "None" },
      { label: "Email", value: email ?? "None" },
      { label: "Date of birth", value: dateOfBirth && formatDateOfBirth(dateOfBirth) },
      { label: "Address", value: formatAddress(person) },
      { label: "Sign-in", value: describeLoginLink(person) },
      { label: "Staff notes", value: person.staffNotes },
    ];
    const possibleDuplicates = await listPeopleWithSameName(context, person);
    const mergePath = `${getPersonPath(id)}/merge`;
    return {
      title: name,
      back: { href: PEOPLE_PATH, label: `All ${business.customerNoun}s` },
      width: "full",
      notice: <PersonWarnings overview={overview} />,
      actions: (
        <a href={withQuery(NEW_APPOINTMENT_PATH, { person: id })} className="button">
          Book an appointment
        </a>
      ),
      content: (
        <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem] lg:grid-rows-[auto_1fr]">
          <UpcomingSection
            appointments={appointments.filter(isUpcoming).reverse()}
            now={context.now}
            timeZone={timeZone}
          />
          <div className="min-w-0 space-y-4 lg:row-span-2">
            <Section title="Details">
              <SummaryList facts={facts} />
              {possibleDuplicates.length > 0 && (
                <Notice>
                  Another record has this name. If it is the same person, merge the two.
                </Notice>
              )}
              <div className="actions">
                <a href={`${getPersonPath(id)}/edit`} className="button-plain">
                  Edit details
                </a>
                <a href={withQuery(mergePath, { q: name })} className="link">
                  Merge a duplicate
                </a>
              </div>
              <LoginLinkForms person={person} />
              {actor.role === "owner" && (
                <DownloadLink href={`/api/staff/people/${id}/data`}>
                  Download all their data
                </DownloadLink>
              )}
            </Section>
            <FamilySection person={person} family={family} currency={currency} />
          </div>
          <div className="min-w-0">
            {await renderCustomerTimeline(context, { personId: id }, query)}
          </div>
        </div>
      ),
    };
  },
);
