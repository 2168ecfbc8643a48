import { EmptyState } from "@/app/_components/empty-state";
import { Field } from "@/app/_components/field";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import type { PageContext } from "@/app/_server/define-page";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { LocalPath } from "@/app/_server/local-path";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import {
  AVAILABILITY_CONFLICT_LABELS,
  ConflictOperation,
  listConflicts,
  listContactAppointments,
  loadConflictDetails,
  type ConflictDetails,
} from "@/lib/features/booking";
import { formatCount } from "@/lib/shared/text/format-count";
import { getSubstituteName } from "../_columns";
import { OUTCOME_LABELS, renderOutcomeSection, type OutcomeRow } from "../_outcome-section";
import { CONFLICTS_PATH, getSelectionVersion, listQueryReferences } from "../_paths";

const TEXT_BY_OPERATION = {
  reassign: {
    verb: "Reschedule",
    title: "To be rescheduled",
    lead: "Each keeps its time and length. A change of provider is emailed, and you get a list of the people to call.",
  },
  cancel: {
    verb: "Cancel",
    title: "To be canceled",
    lead: "Nobody is charged a fee. Each cancellation is emailed, and you get a list of the people to call.",
  },
  keep: {
    verb: "Keep",
    title: "To be kept as booked",
    lead: "They leave the list until availability changes again. Nobody is emailed.",
  },
} satisfies Record<ConflictOperation, object>;

/** Divides the appointments in `query` by whether `operation` can be applied to them now. */
async function loadSelection(
  { context, query }: PageContext<"staff">,
  operation: ConflictOperation,
): Promise<{ included: ConflictDetails[]; skipped: OutcomeRow[] }> {
  const selected = await listContactAppointments(context, listQueryReferences(query));
  const isCurrent = (appointment: OutcomeRow["appointment"]): boolean =>
    query[appointment.reference] === getSelectionVersion(appointment);
  const conflicts = (await listConflicts(context)).filter(({ reference }) =>
    selected.some((appointment) => appointment.reference === reference && isCurrent(appointment)),
  );
  const details = await loadConflictDetails(context, conflicts);
  const included = details.filter(
    ({ appointment, substitute }) =>
      isCurrent(appointment) && (operation !== "reassign" || substitute),
  );
  const hasAppointment = (rows: ConflictDetails[], id: string): boolean =>
    rows.some(({ appointment }) => appointment.id === id);
  const skipped = selected
    .filter(({ id }) => !hasAppointment(included, id))
    .map((appointment) => {
      const reason = hasAppointment(details, appointment.id) ? "no_substitute" : "no_conflict";
      return { appointment, label: OUTCOME_LABELS[isCurrent(appointment) ? reason : "stale"] };
    });
  return { included, skipped };
}

function buildSelectionFields({
  appointment,
  substitute,
}: ConflictDetails): [string, string | number | undefined][] {
  const { reference, revision, status } = appointment;
  const fields = {
    revision,
    status,
    providerId: substitute?.provider.id,
    roomId: substitute?.room?.id,
  };
  return Object.entries(fields).map(([name, value]) => [
    `appointments.${reference}.${name}`,
    value,
  ]);
}

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { query, form } = call;
  const operation = ConflictOperation.safeParse(query.operation).data;
  if (!operation) return notFoundScreen;
  const next = LocalPath.parse(query.next ?? CONFLICTS_PATH);
  const { included, skipped } = await loadSelection(call, operation);
  const { verb, title, lead } = TEXT_BY_OPERATION[operation];
  const action = `${verb} ${formatCount(included.length, "appointment")}`;
  const isReassign = operation === "reassign";
  const rows = included.map((row) => ({
    appointment: row.appointment,
    label: isReassign ? (getSubstituteName(row) ?? "") : AVAILABILITY_CONFLICT_LABELS[row.conflict],
  }));
  return {
    title: included.length > 0 ? `${action}?` : "Nothing to change",
    lead: included.length > 0 && lead,
    back: { href: next, label: "Back to the list" },
    width: "wide",
    content: (
      <>
        {included.length + skipped.length === 0 && (
          <EmptyState title="No appointment is selected">
            Go back and select at least one.
          </EmptyState>
        )}
        {renderOutcomeSection(
          call,
          { title, columnLabel: isReassign ? "Changes to" : "Reason" },
          rows,
        )}
        {renderOutcomeSection(call, { title: "Will be skipped", columnLabel: "Why" }, skipped)}
        {included.length > 0 && (
          <FrontDeskForm
            action="conflicts"
            hidden={{
              operation,
              next,
              ...Object.fromEntries(included.flatMap(buildSelectionFields)),
            }}
            className="max-w-2xl space-y-4"
          >
            {operation !== "keep" && (
              <Field
                name="message"
                label="Message (optional)"
                hint="It goes in each email."
                rows={3}
                maxLength={MAX_TEXT_CHARS}
                form={form}
              />
            )}
            <button className={operation === "cancel" ? "button-danger" : "button"}>
              {action}
            </button>
          </FrontDeskForm>
        )}
      </>
    ),
  };
});
