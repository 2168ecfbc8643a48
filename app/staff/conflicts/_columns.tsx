import type { ReactNode } from "react";
import { AppointmentStatusBadge } from "@/app/staff/_front-desk/appointment-status-badge";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import type { TableColumn } from "@/app/_components/staff/record-table";
import type { PageContext } from "@/app/_server/define-page";
import type { ConflictDetails, ContactAppointment } from "@/lib/features/booking";
import { getRecipientEmail } from "@/lib/features/people";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";
import { formatListDateTime } from "@/lib/shared/time/format-time";

type AppointmentColumn = TableColumn<{ appointment: ContactAppointment }>;

function PhoneList({
  person,
  country,
}: Pick<ContactAppointment, "person"> & { country: string }): ReactNode {
  const ownPhones = [person.phone, ...person.otherPhones.map(({ phone }) => phone)].filter(
    (phone) => phone !== null,
  );
  const guarantorPhone = ownPhones.length === 0 ? person.account?.phone : null;
  return (
    <span className="block font-normal">
      {(guarantorPhone ? [guarantorPhone] : ownPhones).map((phone) => (
        <a
          key={phone}
          href={`tel:${phone}`}
          className="mr-3 inline-block py-0.5 whitespace-nowrap tabular-nums hover:underline"
        >
          {formatPhone(phone, country)}
          {guarantorPhone && " (guarantor)"}
        </a>
      ))}
      {!guarantorPhone && ownPhones.length === 0 && (
        <span className="mr-3 text-muted">No phone</span>
      )}
      {!getRecipientEmail(person) && (
        <span className="inline-block font-medium text-caution">No email</span>
      )}
    </span>
  );
}

/** The person with their phone numbers, and the appointment. */
export function buildAppointmentColumns({
  business,
  context,
}: PageContext<"staff">): [AppointmentColumn, AppointmentColumn] {
  return [
    {
      label: formatKeyAsLabel(business.customerNoun),
      render: ({ appointment: { person, reference } }) => (
        <>
          <a
            href={getStaffAppointmentPath(reference)}
            className="inline-block py-0.5 text-accent hover:underline print:text-ink"
          >
            <bdi>{person.name}</bdi>
          </a>
          <PhoneList person={person} country={business.country} />
        </>
      ),
    },
    {
      label: "Appointment",
      render: ({ appointment: { startsAt, service, provider, status } }) => (
        <>
          {formatListDateTime(startsAt.getTime(), context.now, business.timeZone)}{" "}
          {status === "arrived" && <AppointmentStatusBadge status={status} />}
          <span className="block text-muted">
            <bdi>{service.name}</bdi> with <bdi>{provider.name}</bdi>
          </span>
        </>
      ),
    },
  ];
}

/** The name of the substitute's provider or, if that is unchanged, of its room. */
export function getSubstituteName({
  appointment,
  substitute,
}: ConflictDetails): string | undefined {
  const isSameProvider = substitute?.provider.id === appointment.providerId;
  return isSameProvider ? (substitute.room?.name ?? "No room") : substitute?.provider.name;
}
