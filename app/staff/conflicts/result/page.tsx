import { Fragment } from "react";
import { PrintButton } from "@/app/_components/print-button";
import { LocalPath } from "@/app/_server/local-path";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  ConflictOutcome,
  listContactAppointments,
  type ContactAppointment,
} from "@/lib/features/booking";
import { getRecipientEmail } from "@/lib/features/people";
import { formatCount } from "@/lib/shared/text/format-count";
import { OUTCOME_LABELS, renderOutcomeSection, type OutcomeRow } from "../_outcome-section";
import { CONFLICTS_PATH, listQueryReferences } from "../_paths";

const SECTION_TITLES = {
  call: "Call or tell these people",
  skipped: "Skipped",
  emailed: "Done, with an email",
  done: "Done",
};

function getSection(
  outcome: ConflictOutcome,
  { person, status }: ContactAppointment,
): keyof typeof SECTION_TITLES {
  switch (outcome) {
    case "provider_changed":
    case "canceled":
      // A change to a checked-in appointment sends no email.
      return getRecipientEmail(person) && status !== "arrived" ? "emailed" : "call";
    case "room_changed":
    case "kept":
      return "done";
    case "stale":
    case "no_conflict":
    case "no_substitute":
      return "skipped";
  }
}

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { context, query } = call;
  const appointments = await listContactAppointments(context, listQueryReferences(query));
  const rows = appointments.flatMap((appointment) => {
    const outcome = ConflictOutcome.safeParse(query[appointment.reference]).data;
    return outcome
      ? { appointment, label: OUTCOME_LABELS[outcome], section: getSection(outcome, appointment) }
      : [];
  });
  const listRows = (section: string): OutcomeRow[] => rows.filter((row) => row.section === section);
  const skippedCount = listRows("skipped").length;
  return {
    title: `${formatCount(rows.length - skippedCount, "appointment")} done${skippedCount > 0 ? `, ${skippedCount} skipped` : ""}`,
    back: { href: LocalPath.parse(query.next ?? CONFLICTS_PATH), label: "Back to the list" },
    actions: <PrintButton />,
    width: "wide",
    content: Object.entries(SECTION_TITLES).map(([section, title]) => (
      <Fragment key={section}>
        {renderOutcomeSection(call, { title, columnLabel: "Result" }, listRows(section))}
      </Fragment>
    )),
  };
});
