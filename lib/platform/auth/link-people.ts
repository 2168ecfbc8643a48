import type { DbClient } from "@/lib/platform/db/client";

/**
 * Links the login with `email`, if there is one, to the people who have that address and no login.
 * Skips those whom staff unlinked, and those with a date of birth, which `linkPeopleByBirthDate` verifies.
 */
export async function linkPeopleByEmail(db: DbClient, email: string): Promise<void> {
  await db.$executeRaw`
    UPDATE "Person" p SET "userId" = u.id FROM "User" u
    WHERE u.email = ${email} AND p.email = ${email} AND p."userId" IS NULL
      AND p."dateOfBirth" IS NULL AND NOT p."isUnlinked"`;
}
