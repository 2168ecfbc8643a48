import { randomUUID } from "node:crypto";
import { ensurePersonAccount, findAccount } from "@/lib/features/billing";
import { createPerson } from "@/lib/features/people";
import { runTransaction } from "@/lib/platform/db/transaction";
import { test as base } from "@/tests/features/billing/fixtures";

export const ANA = { name: "Ana de la Cruz", email: "ana@example.com", phone: "617-555-0140" };
export const ANA_PHONE = "+16175550140";
export const WORK_PHONE = "+16175550141";
export const DATE_OF_BIRTH = "1985-03-04";

export const test = base.extend("records", ({ db, staff, clock }) => {
  const context = { db, actor: staff, now: clock.now() };
  const getPerson = (id) => db.person.findUniqueOrThrow({ where: { id } });
  const buildInput = async (id, input) => ({
    nonce: randomUUID(),
    version: (await getPerson(id)).version,
    ...input,
  });
  return {
    context,
    getPerson,
    addPerson: async (input) =>
      (await createPerson(context, { nonce: randomUUID(), ...input })).data.id,
    runCommand: async (command, id, input = {}) =>
      command(context, id, await buildInput(id, input)),
    async ensureAccount(personId) {
      const id = await runTransaction(db, (tx) =>
        ensurePersonAccount({ ...context, db: tx }, personId),
      );
      return findAccount(context, id);
    },
  };
});

export async function addLoginWithChildren(db, signIn) {
  const { actor } = await signIn("parent@example.com");
  const parent = await db.person.findFirstOrThrow({ where: { userId: actor.id, isSelf: true } });
  const children = await db.person.createManyAndReturn({
    data: ["Mia", "Noa", "Kai"].map((name) => ({ name, userId: actor.id })),
  });
  return { parent, children };
}
