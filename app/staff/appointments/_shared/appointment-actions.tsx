import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";
import { Checkbox } from "@/app/staff/_front-desk/checkout/checkbox";
import { MoneyField } from "@/app/staff/accounts/_money-field";
import { getRecipientEmail } from "@/lib/features/people";
import { formatMoney } from "@/lib/shared/money/money";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { getCheckoutPath, getStaffAppointmentPath } from "../../_front-desk/paths";
import { PinnedForm } from "../../_workspace/pinned-form";
import { PanelLink } from "../../calendar/_panel/panel-link";
import { buildPanelPath } from "../../calendar/_panel/panel-location";
import { AppointmentForm, selectForm, type AppointmentSectionProps } from "./appointment-form";

/** `idPrefix` keeps the ids unique, except in a rejected form, whose error summary links to them. */
function AbsenceFields({
  details: { guarantor },
  page: { business },
  form,
  idPrefix,
}: AppointmentSectionProps & { idPrefix: string; form: FormState | null }): ReactNode {
  const prefix = form ? "" : `${idPrefix}-`;
  return (
    <>
      <input type="hidden" name="guarantorId" value={guarantor.id} />
      <Field
        id={`${prefix}reason`}
        name="reason"
        label="Reason"
        hint="Only staff see this."
        maxLength={MAX_TEXT_CHARS}
        required
        form={form}
      />
      <MoneyField
        id={`${prefix}fee`}
        name="fee"
        label="Fee (optional)"
        hint={`Billed to ${wrapBidiIsolate(guarantor.holderName)}, ${guarantor.account ? `account ${guarantor.account.number}` : "on a new account"}.`}
        amountMinor={business.absenceFeeMinor}
        currency={business.currency}
        form={form}
      />
      <Checkbox name="waivesFee" form={form}>
        Waive the fee
      </Checkbox>
    </>
  );
}

function NoShowForm(props: AppointmentSectionProps): ReactNode {
  const { status } = props.details.appointment;
  const form = selectForm(props.page.form, "no-show");
  return (
    <details open={form !== null}>
      <summary className="link py-1">They did not come</summary>
      <AppointmentForm
        section={props}
        action="mark"
        hidden={{ status, mark: "no_show", formName: "no-show" }}
        className="mt-2 space-y-3 rounded-lg bg-paper p-3"
      >
        <AbsenceFields {...props} form={form} idPrefix="no-show" />
        <button className="button">Mark no-show</button>
      </AppointmentForm>
    </details>
  );
}

function CancellationForm(props: AppointmentSectionProps): ReactNode {
  const { appointment, isInsideCancellationWindow } = props.details;
  const { person } = appointment;
  const form = selectForm(props.page.form, "cancel");
  return (
    <details open={form !== null}>
      <summary className="link py-1">Cancel this appointment</summary>
      <AppointmentForm
        section={props}
        action="cancel"
        hidden={{ formName: "cancel" }}
        className="mt-2 space-y-3 rounded-lg bg-paper p-3"
      >
        <p>
          {isInsideCancellationWindow && "This is a late cancellation. "}
          Its time is freed at once, and this can&apos;t be undone.{" "}
          {getRecipientEmail(person)
            ? `A cancellation is emailed to ${person.email}.`
            : "They get no email, so tell them yourself."}
        </p>
        {isInsideCancellationWindow && <AbsenceFields {...props} form={form} idPrefix="cancel" />}
        <button className="button-danger">Cancel appointment</button>
      </AppointmentForm>
    </details>
  );
}

export function AppointmentActions(props: AppointmentSectionProps): ReactNode {
  const { appointment, allowedStatuses, liveCharge, checkoutFailure } = props.details;
  const { timeZone, currency } = props.page.business;
  const { reference, status, providerId, personId, serviceId, confirmedAt } = appointment;
  const isInPanel = props.location.scheduleQuery !== undefined;
  const ActionLink = isInPanel ? PanelLink : "a";
  const date = getLocalDate(appointment.startsAt.getTime(), timeZone);
  const location = isInPanel
    ? props.location
    : { scheduleQuery: { date, next: getStaffAppointmentPath(reference) } };
  const renderButton = (
    action: string,
    mark: string,
    label: string,
    className = "button-plain",
  ): ReactNode => (
    <PinnedForm>
      <AppointmentForm
        section={props}
        action={action}
        hidden={{ status, mark }}
        className="contents"
      >
        <button className={className}>{label}</button>
      </AppointmentForm>
    </PinnedForm>
  );
  return (
    <div className="space-y-3 print:hidden">
      <div className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-2">
        {allowedStatuses.includes("arrived") &&
          renderButton("mark", "arrived", "Check in", status === "booked" ? "button" : undefined)}
        {!checkoutFailure && !liveCharge && (
          <ActionLink
            href={
              isInPanel
                ? buildPanelPath(location, { appointment: reference, action: "checkout" })
                : getCheckoutPath(reference)
            }
            className={status === "arrived" ? "button" : "button-plain"}
          >
            {status === "done" && appointment.checkoutCount > 0 ? "Check out again" : "Check out"}
          </ActionLink>
        )}
        {status === "booked" &&
          (confirmedAt
            ? renderButton("confirm", "unconfirmed", "Undo confirmed")
            : renderButton("confirm", "confirmed", "Mark confirmed"))}
        {allowedStatuses.includes("booked") && renderButton("mark", "booked", "Set back to booked")}
        <ActionLink
          href={
            status === "booked"
              ? buildPanelPath(location, { appointment: reference, action: "reschedule" })
              : buildPanelPath(props.location, {
                  book: "new",
                  person: personId,
                  service: serviceId,
                  providerId,
                })
          }
          className="button-plain"
        >
          {status === "booked" ? "Reschedule" : "Book again"}
        </ActionLink>
      </div>
      {status === "no_show" && liveCharge && (
        <p className="text-sm text-muted">
          Checking in, or setting it back to booked, voids the{" "}
          {formatMoney(liveCharge.amountMinor, currency)} fee. Anything paid on it stays on the
          account.
        </p>
      )}
      <div className="flex flex-col gap-1">
        <PinnedForm>{allowedStatuses.includes("no_show") && <NoShowForm {...props} />}</PinnedForm>
        <PinnedForm>{status === "booked" && <CancellationForm {...props} />}</PinnedForm>
      </div>
    </div>
  );
}
