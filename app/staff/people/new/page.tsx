import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { PersonFields } from "../_person-fields";
import { PEOPLE_PATH } from "../../_front-desk/paths";

export default defineStaffPage({ access: "staff" }, ({ business, query, form }) => ({
  title: "Add someone new",
  lead: "Only a name is needed.",
  back: { href: PEOPLE_PATH, label: "People" },
  content: (
    <FrontDeskForm action="people" hidden={{ next: query.next }} className="space-y-6">
      <PersonFields form={form} country={business.country} />
      <button className="button">Add person</button>
    </FrontDeskForm>
  ),
}));
