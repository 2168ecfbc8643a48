import { getCallPath } from "@/lib/channels/studio/call-queries";
import { getAccountPath } from "@/lib/features/billing";
import { getStaffCasePath } from "@/lib/features/cases";
import { getFailedMessagePath } from "@/lib/features/inbox";
import type { NamedRecord } from "@/lib/features/reports";
import { getCustomerRequestPath } from "@/lib/features/requests";
import { getApprovalPath, getPersonPath, getStaffAppointmentPath } from "../_front-desk/paths";

const RECORD_PATHS = {
  person: getPersonPath,
  account: getAccountPath,
  plan: getAccountPath,
  appointment: getStaffAppointmentPath,
  request: getCustomerRequestPath,
  case: getStaffCasePath,
  message: getFailedMessagePath,
  approval: getApprovalPath,
  call: getCallPath,
  provider: (id) => `/staff/settings/providers/${id}`,
  service: (id) => `/staff/settings/services/${id}`,
  room: (id) => `/staff/settings/rooms/${id}`,
  import: (id) => `/staff/imports/${id}`,
  login: () => undefined,
} satisfies Record<NamedRecord["kind"], (pageId: string) => string | undefined>;

/** Undefined if `record` has no staff page. */
export function getRecordPath(record: NamedRecord | null): string | undefined {
  return record?.pageId ? RECORD_PATHS[record.kind](record.pageId) : undefined;
}
