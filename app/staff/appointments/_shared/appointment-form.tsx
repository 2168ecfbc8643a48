import type { ComponentProps, ReactNode } from "react";
import type { FormState } from "@/app/_components/field";
import type { PageContext } from "@/app/_server/define-page";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { loadAppointmentDetails, type AppointmentDetails } from "@/lib/features/booking";
import { listSubjectEvents, type DescribedEvent } from "@/lib/features/reports";
import type { PanelLocation } from "../../calendar/_panel/panel-location";

/** The props of each part of an appointment's page and panel. */
export interface AppointmentSectionProps {
  page: PageContext<"staff">;
  details: AppointmentDetails;
  /** The appointment's events, latest first. */
  history: DescribedEvent[];
  /** Its `returnPath` is the page that follows each action. */
  location: PanelLocation;
}

/** Returns null if `reference` is unknown. */
export async function loadAppointmentSectionProps(
  page: PageContext<"staff">,
  reference: string,
  location: PanelLocation,
): Promise<AppointmentSectionProps | null> {
  const details = await loadAppointmentDetails(page.context, reference);
  if (!details) return null;
  const history = await listSubjectEvents(page.context, details.appointment.reference);
  return { page, details, history, location };
}

/** `formName` is the hidden field that tells which of the page's forms was rejected. */
export function selectForm(form: FormState | null, formName: string): FormState | null {
  return form?.values.formName === formName ? form : null;
}

/** The value of the hidden field `seenEventId`, from which `ConcurrentChangeNotice` finds later events. */
export function getSeenEventId({ history }: AppointmentSectionProps): string {
  return history[0]?.id ?? "none";
}

/** Posts to the appointment's route `action`. */
export function AppointmentForm({
  section,
  action,
  hidden,
  ...rest
}: ComponentProps<typeof FrontDeskForm> & { section: AppointmentSectionProps }): ReactNode {
  const { reference, revision } = section.details.appointment;
  const next = section.location.returnPath;
  return (
    <FrontDeskForm
      action={`appointments/${reference}/${action}`}
      hidden={{ revision, seenEventId: getSeenEventId(section), next, ...hidden }}
      {...rest}
    />
  );
}
