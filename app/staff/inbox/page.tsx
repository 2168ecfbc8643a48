import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { renderInboxScreen } from "./_inbox-screen";

export default defineStaffPage({ access: "staff" }, (call) => renderInboxScreen(call));
