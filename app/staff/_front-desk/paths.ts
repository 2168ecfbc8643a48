export const CALENDAR_PATH = "/staff/calendar";
export const PEOPLE_PATH = "/staff/people";
export const TIME_OFF_PATH = "/staff/time-off";
export const NEW_APPOINTMENT_PATH = "/staff/appointments/new";

export function getPersonPath(id: string): string {
  return `${PEOPLE_PATH}/${id}`;
}

export function getStaffAppointmentPath(reference: string): string {
  return `/staff/appointments/${reference}`;
}

export function getCheckoutPath(reference: string): string {
  return `${getStaffAppointmentPath(reference)}/checkout`;
}

export function getTimeOffPath(id: string): string {
  return `${TIME_OFF_PATH}/${id}`;
}

/** `executionId` is also the `Payment.id` of a payment that Duebook started. */
export function getApprovalPath(executionId: string): string {
  return `/staff/approvals/${executionId}`;
}
