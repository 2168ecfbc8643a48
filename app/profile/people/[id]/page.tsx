import { notFoundScreen } from "@/app/_components/http-error-screens";
import { definePage } from "@/app/_server/define-page";
import { listActorPeople, listEditablePersonIds } from "@/lib/features/people";
import { PersonForm } from "../../_person-form";

export default definePage({ access: "customer" }, async ({ context, business, params, form }) => {
  const person = (await listActorPeople(context)).find(({ id }) => id === params.id);
  if (!person || !(await listEditablePersonIds(context)).includes(person.id)) return notFoundScreen;
  return {
    title: "Change name or phone",
    back: { href: "/profile", label: "Profile" },
    width: "narrow",
    content: <PersonForm person={person} country={business.country} form={form} />,
  };
});
