import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import type { SummaryItem } from "@/app/_components/summary-list";
import { AppointmentStatusBadge } from "@/app/staff/_front-desk/appointment-status-badge";
import { EarlierBalance } from "@/app/staff/_front-desk/checkout/payer-summary";
import { describePerson } from "@/app/staff/_front-desk/find-people";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { PersonWarnings } from "@/app/staff/_front-desk/person-warnings";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { formatIntakeAnswers, parseIntakeAnswers, type Appointment } from "@/lib/features/booking";
import { formatMoney } from "@/lib/shared/money/money";
import { AppointmentActions } from "./appointment-actions";
import type { AppointmentSectionProps } from "./appointment-form";
import { AppointmentHistory, ConcurrentChangeNotice } from "./appointment-history";
import { ChargeSection } from "./charge-section";
import { FactList, formatTimeRange } from "./fact-list";
import { renderEditForm } from "./render-edit-form";

export function AppointmentBadges({
  appointment: { status, confirmedAt, reference },
}: {
  appointment: Appointment;
}): ReactNode {
  return (
    <span className="inline-flex flex-wrap items-center gap-2">
      <AppointmentStatusBadge status={status} />
      {status === "booked" && confirmedAt && <Badge tone="accent">Confirmed</Badge>}
      {reference}
    </span>
  );
}

function listAppointmentFacts({ page, details }: AppointmentSectionProps): SummaryItem[] {
  const { currency, country } = page.business;
  const {
    appointment,
    guarantor,
    overview: { person },
  } = details;
  const { provider, room, service, waivedFeeMinor } = appointment;
  return [
    {
      label: "For",
      value: (
        <>
          <a href={getPersonPath(person.id)} className="link">
            {person.name}
          </a>
          <span className="block font-normal text-muted">{describePerson(person, country)}</span>
        </>
      ),
    },
    { label: "When", value: formatTimeRange(page, appointment) },
    { label: "With", value: provider.name },
    { label: "Room", value: room?.name },
    { label: "Service", value: service.name },
    { label: "Price", value: formatMoney(appointment.priceMinor, currency) },
    {
      label: "Balance",
      value: guarantor.account ? (
        <EarlierBalance account={guarantor.account} currency={currency} />
      ) : (
        "Nothing to pay"
      ),
    },
    { label: "Their note", value: appointment.notes },
    ...formatIntakeAnswers(parseIntakeAnswers(appointment.intakeAnswers)),
    {
      label: appointment.isLateCancellation ? "Canceled late" : "Reason",
      value: appointment.absenceReason,
    },
    { label: "Fee waived", value: waivedFeeMinor && formatMoney(waivedFeeMinor, currency) },
  ];
}

const SECTION_CLASS = "space-y-3 border-t border-line pt-4";

/** The body of both the appointment's page and its panel. */
export async function renderAppointment(section: AppointmentSectionProps): Promise<ReactNode> {
  const { overview, appointment } = section.details;
  return (
    <div key={appointment.id} className="space-y-4">
      <ConcurrentChangeNotice {...section} />
      <PersonWarnings overview={overview} />
      <FactList facts={listAppointmentFacts(section)} />
      <AppointmentActions {...section} />
      <div className={SECTION_CLASS}>
        <PinnedForm>{await renderEditForm(section)}</PinnedForm>
      </div>
      <ChargeSection {...section} className={SECTION_CLASS} />
      {section.history.length > 0 && (
        <section className={SECTION_CLASS}>
          <h2 className="text-sm">History</h2>
          <AppointmentHistory {...section} />
        </section>
      )}
    </div>
  );
}
