import { redirect } from "next/navigation";
import { withFilters } from "@/app/_components/staff/list-controls";
import { HOME_PATHS } from "@/app/_server/home-path";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";

export default defineStaffPage({ access: "provider" }, ({ actor, query }) => {
  // A query filters cases, as in a bookmarked `/staff?q=` URL.
  const hasFilters = Object.keys(query).length > 0;
  redirect(hasFilters ? withFilters("/staff/inbox", {}, query) : HOME_PATHS[actor.role]);
});
