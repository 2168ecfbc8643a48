import { tokenizeName } from "@/lib/shared/text/match-name";
import { createValueMapper, type ValueMapper } from "../appointments/value-mapper";
import type { ImportParams } from "../importer";

export const CLOSED_STATUS = "closed";

const OPEN_PATTERN =
  /^(?:open|active|unpaid|not paid|outstanding|(?:over|past )?due(?: .+)?|overdue .+|late|sent|viewed|issued|billed|posted|partial|part(?:ly|ially)? paid|awaiting payment|authori[sz]ed|approved|unapplied)$/;
const CLOSED_PATTERN =
  /^(?:paid(?: in full)?|fully paid|deposited|closed|settled|void(?:ed)?|draft|deleted|cancell?ed|refunded|no charge|written off|write off|awaiting approval|scheduled)$/;

/** Document types that appear in a list of invoices but are not a debt. */
export const NON_POSTING_TYPE_PATTERN = /^(?:estimate|quote|sales (?:order|receipt))$/i;

export function createInvoiceStatusMapper(params: ImportParams): ValueMapper {
  return createValueMapper(params, {
    field: "invoiceStatus",
    label: "Invoice status",
    choices: [
      { value: "open", label: "Still owed" },
      { value: CLOSED_STATUS, label: "Nothing is owed" },
    ],
    proposeTarget(text) {
      const words = tokenizeName(text).join(" ");
      if (CLOSED_PATTERN.test(words)) return CLOSED_STATUS;
      return OPEN_PATTERN.test(words) ? "open" : null;
    },
  });
}

export const INSURER_PAYER = "insurer";

export function createPayerMapper(params: ImportParams): ValueMapper {
  return createValueMapper(params, {
    field: "payer",
    label: "Payer",
    choices: [
      { value: "customer", label: "The customer owes it" },
      { value: INSURER_PAYER, label: "An insurer owes it" },
    ],
    proposeTarget(text) {
      if (/^(?:patient|client|customer|guarantor|self|private|cash)(?:[ -]pay)?$/i.test(text))
        return "customer";
      return /^insur(?:ance|er)$/i.test(text) ? INSURER_PAYER : null;
    },
  });
}
