import { z } from "zod";
import { GuarantorLink, linkGuarantors } from "@/lib/features/billing";
import { NAME_COLUMNS } from "../cells/common-fields";
import type { ImportRow } from "../cells/import-field";
import { addToRowGroup } from "../import-findings";
import { buildStagedBatchQuery } from "../import-part-repository";
import { createEmptyOutcome, type RowError } from "../import-report";
import type { Importer } from "../importer";
import { createPeopleMatcher, publishPeople } from "./match-people";
import { personRecordFields } from "./person-fields";
import type { IndexedPerson } from "./person-index";
import { loadAccountIndex, resolveGuarantor, type GuarantorReference } from "./resolve-guarantors";

const LINK_BATCH_SIZE = 500;

const StagedRows = z.array(z.object({ link: GuarantorLink.optional() }));

/** Returns null if the row has no guarantor. Open Dental's Guarantor column holds a chart number. */
function getGuarantorReference(
  { line, values }: ImportRow<typeof personRecordFields>,
  person: IndexedPerson,
): GuarantorReference | null {
  const { guarantor, guarantorChartNumber, accountNumber } = values;
  const isNumber = guarantor !== null && /^[^\s,]*\d[^\s,]*$/.test(guarantor);
  const name = isNumber ? null : guarantor;
  const chartNumber = guarantorChartNumber ?? (isNumber ? guarantor : null);
  return (name ?? chartNumber ?? accountNumber) === null
    ? null
    : { line, person, name, chartNumber, accountNumber };
}

export const peopleImporter: Importer<typeof personRecordFields> = {
  fields: personRecordFields,
  requiredFieldGroups: [NAME_COLUMNS],
  async createRun({ db }, { findings }) {
    const people = await createPeopleMatcher(db, findings);
    const outcome = createEmptyOutcome();
    const references = new Map<IndexedPerson, GuarantorReference>();
    const flagGuarantor = (reason: string, reference: GuarantorReference): void => {
      const { line, person, name, chartNumber, accountNumber } = reference;
      const guarantor = [name, chartNumber, accountNumber].filter(Boolean).join(", ");
      addToRowGroup(findings.flagged, reason, line, `${person.name}: ${guarantor}`);
    };
    return {
      planBatch(rows) {
        const staged: object[] = [];
        const errors: RowError[] = [];
        for (const row of rows) {
          const matched = people.matchRow(row);
          if (!matched.ok) {
            errors.push({ row: row.line, message: matched.error.message });
            continue;
          }
          const { person, effect, indexed, isWithheld } = matched.data;
          outcome.effects[effect] += 1;
          if (effect !== "unchanged") staged.push({ line: row.line, person });
          const reference = getGuarantorReference(row, indexed);
          if (!reference) continue;
          const earlier = references.get(indexed);
          if (earlier) {
            if (
              (["name", "chartNumber", "accountNumber"] as const).some(
                (key) => earlier[key] !== reference[key],
              )
            )
              flagGuarantor("guarantor_differs", reference);
          } else if (isWithheld && indexed.accountId === null)
            flagGuarantor("details_withheld", reference);
          else references.set(indexed, reference);
        }
        return Promise.resolve({ staged, errors });
      },

      // A guarantor can be on a later line than their dependent.
      async *finish() {
        if (references.size === 0) return;
        const accounts = await loadAccountIndex(db);
        let staged: object[] = [];
        for (const reference of references.values()) {
          const link = resolveGuarantor(people.index, accounts, reference);
          if (typeof link === "string") flagGuarantor(link, reference);
          if (link === null || typeof link === "string") continue;
          if (!reference.person.isModified) {
            outcome.effects.unchanged -= 1;
            outcome.effects.changed += 1;
          }
          if (staged.push({ link }) < LINK_BATCH_SIZE) continue;
          yield { staged, errors: [] };
          staged = [];
        }
        if (staged.length > 0) yield { staged, errors: [] };
      },

      predictOutcome: () => Promise.resolve(outcome),
    };
  },
  async publishBatch(context, _params, staged) {
    await publishPeople(context, buildStagedBatchQuery(staged));
    await linkGuarantors(
      context,
      StagedRows.parse(staged).flatMap(({ link }) => link ?? []),
    );
    return null;
  },
};
