import { formatHolderName } from "@/lib/features/billing";
import type { DbClient } from "@/lib/platform/db/client";
import { Prisma, type Account, type Person } from "@/lib/platform/db/generated/client";
import { PUBLISHED_FILTER } from "@/lib/platform/db/import-visibility";

export interface Recipient {
  name: string | null;
  phone: string | null;
  personId?: string;
  accountId?: string;
}

const { sql } = Prisma;

/**
 * True if `subject` references the row `account`, and `address` is or was its email. The second
 * condition excludes staff alerts, which have the same subjects. A null `address` satisfies it.
 */
function buildAccountMatchSql(subject: Prisma.Sql, address: Prisma.Sql): Prisma.Sql {
  return sql`account.id = coalesce(
      (SELECT "accountId" FROM "PaymentPlan" WHERE reference = ${subject}),
      (SELECT "accountId" FROM "CustomerRequest" WHERE reference = ${subject}), ${subject})
    AND (${address} IS NULL OR account.email = ${address} OR EXISTS (
      SELECT FROM "DomainEvent" event WHERE event.subject = account.id
        AND event.type = 'account.edited' AND event.payload #>> '{email,from}' = ${address}))`;
}

/** Sets the payload's `to` of each of `jobIds` to its account's email, if staff have corrected it. */
export async function updateJobRecipients(db: DbClient, jobIds: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE "Job" job SET payload = jsonb_set(job.payload, '{to}', to_jsonb(account.email))
    FROM "Account" account
    WHERE job.id = ANY(${jobIds}::text[]) AND account.email <> job.payload->>'to'
      AND ${buildAccountMatchSql(sql`job.subject`, sql`(job.payload->>'to')`)}`;
}

function toPersonRecipient({ id, name, phone }: Person): Recipient {
  return { name, phone, personId: id };
}

function toAccountRecipient(account: Account): Recipient {
  return { name: formatHolderName(account), phone: account.phone, accountId: account.id };
}

/**
 * Identifies whom an email was for. A family shares an address, so the record that `jobSubject`
 * references takes precedence over `address`.
 */
export async function findRecipient(
  db: DbClient,
  address: string | null,
  jobSubject: string | undefined,
): Promise<Recipient | null> {
  const where = { reference: jobSubject ?? "" };
  const [subjectAccount] = await db.$queryRaw<Account[]>`
    SELECT * FROM "Account" account
    WHERE ${buildAccountMatchSql(sql`${where.reference}::text`, sql`${address}::text`)}`;
  if (subjectAccount) return toAccountRecipient(subjectAccount);
  const appointment = await db.appointment.findUnique({ where, select: { person: true } });
  if (appointment) return toPersonRecipient(appointment.person);
  if (address === null) return null;
  const person = await db.person.findFirst({
    where: { email: address, ...PUBLISHED_FILTER },
    orderBy: [{ isSelf: "desc" }, { createdAt: "asc" }, { id: "asc" }],
  });
  if (person) return toPersonRecipient(person);
  const account = await db.account.findFirst({ where: { email: address, ...PUBLISHED_FILTER } });
  if (account) return toAccountRecipient(account);
  const request = await db.customerRequest.findFirst({ where: { ...where, email: address } });
  if (request) return { name: request.name, phone: request.phone };
  const user = await db.user.findUnique({ where: { email: address } });
  return user && { name: user.name, phone: null };
}
