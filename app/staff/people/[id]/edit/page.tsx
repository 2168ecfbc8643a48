import { notFoundScreen } from "@/app/_components/http-error-screens";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { loadPersonOverview } from "@/lib/features/booking";
import { listPersonPhones } from "@/lib/features/people";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { PersonFields } from "../../_person-fields";
import { getPersonPath } from "../../../_front-desk/paths";
import { PersonWarnings } from "../../../_front-desk/person-warnings";

export default defineStaffPage({ access: "staff" }, async ({ context, business, params, form }) => {
  const overview = await loadPersonOverview(context, params.id ?? "");
  if (!overview) return notFoundScreen;
  const { person } = overview;
  const { id, version, name, account } = person;
  const phones = await listPersonPhones(context, person);
  // Values posted for an older `version` are dropped, because resubmitting them would undo the newer one.
  const currentForm = form?.values.version === String(version) ? form : null;
  return {
    title: `Edit ${wrapBidiIsolate(name)}`,
    back: { href: getPersonPath(id), label: name },
    notice: <PersonWarnings overview={overview} />,
    content: (
      <FrontDeskForm
        action={`people/${id}`}
        hidden={{ version, accountNumber: account?.number, clearOmitted: "on" }}
        className="space-y-6"
      >
        <PersonFields
          form={currentForm}
          country={business.country}
          person={person}
          phones={phones}
        />
        <button className="button">Save details</button>
      </FrontDeskForm>
    ),
  };
});
