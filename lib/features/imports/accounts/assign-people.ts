// Finds or adds the holder of each new account, and the patients that charges name.
import { randomUUIDv7 } from "node:crypto";
import type { AccountMember } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import type { Person } from "@/lib/platform/db/generated/client";
import type { FileAccount } from "./file-account";
import { formatAccountName, toNameKey } from "./match-accounts";

const CONTACT_FIELDS = ["email", "phone", "zip", "dateOfBirth"] as const;

type Namesake = Pick<Person, "id" | "name" | "accountId" | (typeof CONTACT_FIELDS)[number]> & {
  hasLogin: boolean;
  /** False if the person holds an account or has an unlinked email. */
  isAvailable: boolean;
};

/** A name that this many people have identifies none of them. */
const MAX_NAMESAKES = 20;

const NO_CONTACT = { email: null, phone: null, zip: null, dateOfBirth: null };

export interface PeopleAssigner {
  /** The people to add, and the existing ones who join an account. */
  members: AccountMember[];
  assignHolder(accountId: string, file: FileAccount): string;
  /** Null if `name` does not identify one person. */
  assignPatient(accountId: string, name: string): string | null;
}

/** `names` has the name of every holder and patient that will be assigned. */
export async function createPeopleAssigner(db: DbClient, names: string[]): Promise<PeopleAssigner> {
  const people = await db.$queryRaw<Namesake[]>`
    SELECT p.*
    FROM (SELECT DISTINCT fold_for_search(name) AS key FROM unnest(${names}::text[]) name) names, LATERAL (
      SELECT id, name, "accountId", email, phone, zip, "dateOfBirth", "userId" IS NOT NULL AS "hasLogin",
        NOT "isUnlinked" AND NOT EXISTS (SELECT FROM "Account" WHERE "holderId" = "Person".id OFFSET 0) AS "isAvailable"
      FROM "Person" WHERE fold_for_search(name) COLLATE "C" = key LIMIT ${MAX_NAMESAKES}) p`;
  const peopleByName = Map.groupBy(people, ({ name }) => toNameKey(name));
  const members: AccountMember[] = [];

  const isUnassigned = (person: Namesake): boolean =>
    person.isAvailable && person.accountId === null;

  function joinAccount(accountId: string, person: Namesake): string {
    members.push(Object.assign(person, { accountId }));
    return person.id;
  }

  function addPerson(
    accountId: string,
    name: string,
    namesakes: Namesake[],
    contact: Pick<Namesake, (typeof CONTACT_FIELDS)[number]>,
  ): string {
    const { email, phone, zip, dateOfBirth } = contact;
    const person = {
      id: randomUUIDv7(),
      name,
      accountId,
      email,
      phone,
      zip,
      dateOfBirth,
      hasLogin: false,
      isAvailable: false,
    };
    namesakes.push(person);
    return joinAccount(accountId, person);
  }

  return {
    members,

    assignHolder(accountId, file) {
      const name = formatAccountName(file);
      const namesakes = peopleByName.getOrInsert(toNameKey(name), []);
      const isCompatible = (person: Namesake): boolean =>
        CONTACT_FIELDS.every(
          (field) => file[field] === null || (person[field] ?? file[field]) === file[field],
        );
      const [person, ...others] =
        namesakes.length < MAX_NAMESAKES ? namesakes.filter(isCompatible) : [];
      // Anyone can sign up under any name, and a holder's edits are copied to the account.
      const isHolder =
        person &&
        others.length === 0 &&
        isUnassigned(person) &&
        (!person.hasLogin || (file.email !== null && person.email === file.email));
      return isHolder
        ? joinAccount(accountId, person)
        : addPerson(accountId, name, namesakes, file);
    },

    assignPatient(accountId, name) {
      const namesakes = peopleByName.getOrInsert(toNameKey(name), []);
      const [member, ...otherMembers] = namesakes.filter(
        (person) => person.accountId === accountId,
      );
      if (member) return otherMembers.length === 0 ? member.id : null;
      const [person, ...others] = namesakes;
      if (!person) return addPerson(accountId, name, namesakes, NO_CONTACT);
      const isPatient = others.length === 0 && isUnassigned(person) && !person.hasLogin;
      return isPatient ? joinAccount(accountId, person) : null;
    },
  };
}
