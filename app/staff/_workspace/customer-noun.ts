import type { BusinessSettings } from "@/lib/platform/settings/business-settings";

/** The heading for a list of people, such as "Patients". */
export function formatPeopleLabel(noun: BusinessSettings["customerNoun"]): string {
  return `${noun.charAt(0).toUpperCase()}${noun.slice(1)}s`;
}
