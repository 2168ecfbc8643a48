import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { renderInboxScreen } from "@/app/staff/inbox/_inbox-screen";

export default defineStaffPage({ access: "staff" }, (call) =>
  renderInboxScreen({ ...call, query: { kind: "request", ...call.query } }),
);
