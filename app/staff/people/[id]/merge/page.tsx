import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Notice } from "@/app/_components/notice";
import { Section } from "@/app/_components/section";
import { SummaryList } from "@/app/_components/summary-list";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { loadPersonOverview, previewPersonMerge } from "@/lib/features/booking";
import type { Person } from "@/lib/features/people";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { describePerson, findPeople } from "../../../_front-desk/find-people";
import { getPersonPath } from "../../../_front-desk/paths";
import { PersonSearch } from "../../../_front-desk/person-search";
import { PersonWarnings } from "../../../_front-desk/person-warnings";

export default defineStaffPage(
  { access: "staff" },
  async ({ context, business, params, query }) => {
    const kept = await loadPersonOverview(context, params.id ?? "");
    if (!kept) return notFoundScreen;
    const { id, name, version } = kept.person;
    const path = `${getPersonPath(id)}/merge`;
    const back = { href: getPersonPath(id), label: name };
    const duplicate = await loadPersonOverview(context, query.duplicate ?? "");
    if (!duplicate) {
      return {
        title: "Which record is the duplicate?",
        lead: `It will be merged into ${wrapBidiIsolate(name)}, ${describePerson(kept.person, business.country)}.`,
        back,
        content: (
          <PersonSearch
            action={path}
            linkPrefix={`${path}?duplicate=`}
            initial={await findPeople(context, query.q)}
            exceptId={id}
            autoFocus
          />
        ),
      };
    }

    const preview = await previewPersonMerge(context, kept.person, duplicate.person);
    const merged = { ...kept.person, ...(preview.ok && preview.data) };
    const describeRecord = (person: Person, appointmentCount: number): string =>
      `${wrapBidiIsolate(person.name)}\n${describePerson(person, business.country)}\nAppointments: ${appointmentCount}`;
    const [keptCount, duplicateCount] = [kept.appointments.length, duplicate.appointments.length];
    const facts = [
      { label: "Kept", value: describeRecord(kept.person, keptCount) },
      { label: "Removed", value: describeRecord(duplicate.person, duplicateCount) },
      {
        label: "Afterwards",
        value: preview.ok ? describeRecord(merged, keptCount + duplicateCount) : null,
      },
    ];
    const hidden = {
      version,
      duplicateId: duplicate.person.id,
      duplicateVersion: duplicate.person.version,
    };
    return {
      title: "Merge these records?",
      back,
      notice: (
        <>
          <PersonWarnings overview={kept} />
          <PersonWarnings overview={duplicate} />
        </>
      ),
      content: (
        <Section title="What will change">
          <SummaryList facts={facts} />
          {!preview.ok ? (
            <Notice tone="caution">{preview.error.message}</Notice>
          ) : (
            <FrontDeskForm action={`people/${id}/merge`} hidden={hidden} className="space-y-4">
              <p>
                This can&apos;t be undone.{" "}
                {merged.email &&
                  !merged.isUnlinked &&
                  `Whoever signs in as ${merged.email} will see the appointments of both${!merged.userId && merged.dateOfBirth ? ", after confirming the date of birth" : ""}.`}
              </p>
              <button className="button-danger">Merge records</button>
            </FrontDeskForm>
          )}
        </Section>
      ),
    };
  },
);
