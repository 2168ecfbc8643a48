import { formatHolderName } from "@/lib/features/billing";
import type { Database } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { runSeed } from "./run-seed";

interface SampleFamily {
  holder: Omit<Prisma.PersonUncheckedCreateInput, "name">;
  dependents?: Prisma.PersonCreateManyInput[];
}

const FAMILIES_BY_ACCOUNT_NUMBER: Record<string, SampleFamily> = {
  "00104321": {
    holder: { chartNumber: "1041", street: "18 Pearl Street", city: "Cambridge", state: "MA" },
  },
  "00107788": {
    holder: {
      ...{
        chartNumber: "1077",
        street: "240 Franklin Street, Apt 3",
        city: "Allston",
        state: "MA",
      },
      staffNotes: "Prefers Spanish, and morning appointments.",
    },
  },
  "00109050": {
    holder: { chartNumber: "1090", street: "55 West 26th Street", city: "New York", state: "NY" },
  },
  "00110042": {
    holder: {
      ...{ chartNumber: "1100", street: "912 Valencia Street", city: "San Francisco", state: "CA" },
      dateOfBirth: "1981-06-14",
      otherPhones: { create: { phone: "+14155550105", label: "work" } },
    },
    dependents: [
      {
        name: "Lily Zhang",
        chartNumber: "1101",
        dateOfBirth: "2015-02-09",
        staffAlert: "Latex allergy",
      },
      { name: "Kai Zhang", chartNumber: "1102", dateOfBirth: "2018-10-27" },
    ],
  },
};

/** Inserts the holder and family of each sample account, unless any account has a holder. */
export async function seedSampleAccountHolders(database: Database): Promise<void> {
  await runSeed(database, async (db) => {
    if (await db.account.count({ where: { holderId: { not: null } } })) return;
    for (const [number, { holder, dependents = [] }] of Object.entries(
      FAMILIES_BY_ACCOUNT_NUMBER,
    )) {
      const account = await db.account.findUnique({ where: { number } });
      if (!account) continue;
      const { id: accountId, email, phone, zip } = account;
      const name = formatHolderName(account);
      // A demo directory from an earlier version can have this login, with its own person.
      if (email && (await db.user.count({ where: { email } }))) continue;
      const userId = email ? (await db.user.create({ data: { email, name } })).id : null;
      const shared = { email, phone, zip, accountId, userId };
      const {
        id: holderId,
        street,
        city,
        state,
      } = await db.person.create({
        data: { ...holder, ...shared, name, phoneLabel: "mobile", isSelf: userId !== null },
      });
      await db.account.update({ where: { number }, data: { holderId } });
      await db.person.createMany({
        data: dependents.map((each) => ({ ...each, ...shared, street, city, state })),
      });
    }
  });
}
