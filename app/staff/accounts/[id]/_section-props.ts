import type { FormState } from "@/app/_components/field";
import type { BusinessLocale } from "@/app/_server/parse-form";
import type { AccountOverview, LedgerEntry } from "@/lib/features/billing";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatShortDate } from "@/lib/shared/time/format-time";

/** The props shared by the sections of an account's page. */
export interface AccountSectionProps {
  overview: AccountOverview;
  locale: BusinessLocale;
  form: FormState | null;
  customerNoun: string;
}

export interface LedgerSectionProps extends AccountSectionProps {
  /** The page numbers of both tables. */
  query: NodeJS.Dict<string>;
  canVoid: (entry: LedgerEntry) => boolean;
}

export function formatLocalDate(instant: Date, { timeZone }: BusinessLocale): string {
  return formatShortDate(getLocalDate(instant.getTime(), timeZone));
}
