import { searchPeople, type Person } from "@/lib/features/people";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { formatPhone } from "@/lib/shared/text/contact-details";
import { formatDate } from "@/lib/shared/time/format-time";

export interface PersonSearchResults {
  q: string;
  people: { id: string; name: string; details: string }[];
  isCut: boolean;
}

/** Returns text such as "March 4, 1985". */
export function formatDateOfBirth(dateOfBirth: string): string {
  return formatDate(dateOfBirth).replace(/^\w+, /, "");
}

/** Two lines at most. Empty if the person has no address. */
export function formatAddress({ street, city, state, zip }: Person): string {
  const locality = [city, [state, zip].filter(Boolean).join(" ")].filter(Boolean).join(", ");
  return [street, locality].filter(Boolean).join("\n");
}

/** Formats `phone`, `email`, `dateOfBirth` and `chartNumber`, which distinguish people with the same name. */
export function describePerson(
  { phone, email, dateOfBirth, chartNumber }: Person,
  country: string,
): string {
  const details = [
    phone && formatPhone(phone, country),
    email,
    dateOfBirth && `born ${formatDateOfBirth(dateOfBirth)}`,
    chartNumber && `chart ${chartNumber}`,
  ];
  return details.filter(Boolean).join(" · ") || "No contact details";
}

/** Used by both server-rendered pages and `GET /api/staff/people`. */
export async function findPeople(context: AppContext, q = ""): Promise<PersonSearchResults> {
  const { country } = await getSettings(context);
  const { people, isTruncated } = await searchPeople(context, q.slice(0, 200));
  return {
    q: q.trim(),
    people: people.map((person) => ({
      id: person.id,
      name: person.name,
      details: describePerson(person, country),
    })),
    isCut: isTruncated,
  };
}
