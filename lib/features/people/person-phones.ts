import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import type { Person, Prisma } from "@/lib/platform/db/generated/client";
import { PhoneLabel } from "@/lib/platform/db/generated/enums";
import type { DbClient } from "@/lib/platform/db/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";

export { PhoneLabel };

export interface LabeledPhone {
  /** E.164. */
  phone: string;
  label: PhoneLabel | null;
}

export const MAX_OTHER_PHONES = 20;

export const PHONE_LABELS: Record<PhoneLabel, string> = {
  mobile: "Mobile",
  home: "Home",
  work: "Work",
  other: "Other",
};

/** Matches the people who have `phone` as their primary number or as another. */
export async function buildPhoneFilter(
  db: DbClient,
  phone: string,
): Promise<Prisma.PersonWhereInput> {
  // A relation filter inside `OR` would prevent index scans.
  const rows = await db.personPhone.findMany({ where: { phone }, select: { personId: true } });
  return {
    OR: [{ phone }, { id: { in: rows.map(({ personId }) => personId) } }],
    ...PUBLISHED_FILTER,
  };
}

/** Every number of `person`, the primary first. */
export async function listPersonPhones(
  { db }: Pick<AppContext, "db">,
  { id, phone, phoneLabel }: Person,
): Promise<LabeledPhone[]> {
  const otherPhones = await db.personPhone.findMany({
    where: { personId: id },
    select: { phone: true, label: true },
    orderBy: [{ label: "asc" }, { phone: "asc" }],
  });
  return phone === null ? otherPhones : [{ phone, label: phoneLabel }, ...otherPhones];
}

/** Stores `phones` without duplicates, and returns the person's columns for the first, the primary. */
export async function replacePersonPhones(
  { db }: CommandContext,
  personId: string,
  phones: LabeledPhone[],
): Promise<Pick<Person, "phone" | "phoneLabel">> {
  const [primary, ...others] = phones.filter(
    ({ phone }, index) => phones.findIndex((each) => each.phone === phone) === index,
  );
  await db.personPhone.deleteMany({ where: { personId } });
  if (others.length > 0)
    await db.personPhone.createMany({ data: others.map((each) => ({ ...each, personId })) });
  return { phone: primary?.phone ?? null, phoneLabel: primary?.label ?? null };
}
