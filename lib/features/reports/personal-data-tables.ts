// Every table is in `PERSONAL_DATA_TABLES` or `EXCLUDED_TABLES`. Only listed columns are exported.
import { z } from "zod";
import { describeCaseEvent } from "@/lib/features/cases";
import { describeEncodedStep } from "@/lib/features/outreach";
import { Prisma } from "@/lib/platform/db/generated/client";

const { sql } = Prisma;

/** The subject of an export. `logins`, `people` and `accounts` are subqueries of ids. */
export interface DataSubject {
  logins: Prisma.Sql;
  people: Prisma.Sql;
  accounts: Prisma.Sql;
  isOwnCopy: boolean;
}

export interface PersonalDataTable {
  /** Its key in the export. */
  title: string;
  where: (subject: DataSubject) => Prisma.Sql;
  /** A select list, ordered by its first column. Null omits the table from the customer's own copy. */
  columns: string | null;
  /** Columns for the owner's copy only: staff notes and names, and text that may mention third parties. */
  ownerColumns?: string;
  /** Renders the codes in a row of the owner's copy as text. */
  formatOwnerRow?: (row: object) => object;
}

const CaseEventRow = z.object({ code: z.string().nullable(), text: z.string() });
const OutreachRow = z.object({ about: z.string() });

/** Unlike `IN`, this can use an index when it is one side of an `OR`. */
const buildAnyCondition = (values: Prisma.Sql): Prisma.Sql => sql`= ANY(ARRAY(${values}))`;

const buildUserFilter = ({ logins }: DataSubject): Prisma.Sql =>
  sql`"userId" ${buildAnyCondition(logins)}`;
const buildAccountFilter = ({ accounts }: DataSubject): Prisma.Sql =>
  sql`"accountId" ${buildAnyCondition(accounts)}`;
const buildActorFilter = ({ logins }: DataSubject): Prisma.Sql =>
  sql`actor ${buildAnyCondition(sql`SELECT 'user:' || id FROM (${logins}) l`)}`;

/** Matches `lockKey`, which identifies a write's subject. A tool file's key has the tool id as a suffix. */
function buildLockKeyFilter({ logins, people, accounts }: DataSubject): Prisma.Sql {
  return sql`"lockKey" ${buildAnyCondition(sql`
    SELECT 'bookings:' || id FROM (${people}) p UNION ALL
    SELECT unnest(ARRAY['account:' || id, 'payments:' || id]) FROM (${accounts}) a UNION ALL
    SELECT 'requests:user:' || id FROM (${logins}) l UNION ALL
    SELECT unnest(ARRAY(
      SELECT DISTINCT "lockKey" FROM "Execution" WHERE "lockKey" > prefix || ':' AND "lockKey" < prefix || ';'))
    FROM (SELECT 'user:' || id FROM (${logins}) l UNION ALL SELECT 'account:' || id FROM (${accounts}) a) w (prefix)`)}`;
}

/** Returns a row if call `c` wrote for, verified or dialed someone whose phone is not `c.number`. */
const CALL_THIRD_PARTY_QUERY = sql`
  SELECT FROM "Person" p WHERE p.phone IS DISTINCT FROM c.number AND p.id IN (
    SELECT split_part("lockKey", ':', 2) FROM "Execution"
      WHERE "sessionId" = c.id AND "lockKey" LIKE 'bookings:%'
    UNION ALL SELECT "personId" FROM "Appointment" WHERE "unverifiedCallId" = c.id)
  UNION ALL SELECT FROM "Account" a WHERE a.phone IS DISTINCT FROM c.number AND a.id IN (
    SELECT "accountId" FROM "Verification" WHERE "sessionId" = c.id
    UNION ALL SELECT "accountId" FROM "OutreachAttempt" WHERE "callId" = c.id)`;

function selectSessionIds(subject: DataSubject): Prisma.Sql {
  return sql`SELECT "sessionId" FROM "Execution" WHERE ${buildLockKeyFilter(subject)}
    UNION SELECT "unverifiedCallId" FROM "Appointment" WHERE "personId" IN (${subject.people})
    UNION SELECT "sessionId" FROM "Verification" WHERE ${buildAccountFilter(subject)}
    UNION SELECT "callId" FROM "OutreachAttempt" WHERE ${buildAccountFilter(subject)}
    UNION SELECT id FROM "Call" c WHERE number ${buildAnyCondition(selectUnsharedPhones(subject))}
      AND NOT EXISTS (${CALL_THIRD_PARTY_QUERY})`;
}

/** A number identifies the subject only if no other person or account holder has it. */
function selectUnsharedPhones({ people, accounts }: DataSubject): Prisma.Sql {
  return sql`SELECT phone FROM (
      SELECT phone, name FROM "Person" WHERE id IN (${people})
      UNION SELECT o.phone, p.name FROM "PersonPhone" o JOIN "Person" p ON p.id = o."personId" WHERE p.id IN (${people})
      UNION SELECT phone, "firstName" || ' ' || "lastName" FROM "Account" WHERE id IN (${accounts})) own
    WHERE NOT EXISTS (SELECT FROM "Person" p WHERE p.phone = own.phone AND lower(p.name) <> lower(own.name))
      AND NOT EXISTS (SELECT FROM "PersonPhone" o JOIN "Person" p ON p.id = o."personId"
        WHERE o.phone = own.phone AND lower(p.name) <> lower(own.name))
      AND NOT EXISTS (SELECT FROM "Account" a WHERE a.phone = own.phone
        AND lower(a."firstName" || ' ' || a."lastName") <> lower(own.name))
      AND (SELECT count(*) FROM "Person" p WHERE p.phone = own.phone)
        + (SELECT count(*) FROM "PersonPhone" o WHERE o.phone = own.phone) <= 1`;
}

/** With `isOwnCopy`, matches only the cases whose `actor` is the subject. */
function buildCaseFilter(subject: DataSubject): Prisma.Sql {
  const actorFilter = buildActorFilter(subject);
  return subject.isOwnCopy ? actorFilter : sql`${actorFilter} OR ${buildLockKeyFilter(subject)}`;
}

/** With `isOwnCopy`, excludes other actors' requests and those about an unverified account. */
function buildCustomerRequestFilter(subject: DataSubject): Prisma.Sql {
  const actorFilter = buildActorFilter(subject);
  return subject.isOwnCopy
    ? sql`${actorFilter} AND ("accountId" IS NULL OR ${buildAccountFilter(subject)})`
    : sql`${actorFilter} OR ${buildAccountFilter(subject)} OR "accountId" IS NULL AND phone ${buildAnyCondition(selectUnsharedPhones(subject))}`;
}

/** With `isOwnCopy`, excludes messages about an unverified account. */
function buildChatMessageFilter(subject: DataSubject): Prisma.Sql {
  const requestFilter = subject.isOwnCopy
    ? buildActorFilter(subject)
    : buildCustomerRequestFilter(subject);
  return sql`"requestId" ${buildAnyCondition(sql`SELECT id FROM "CustomerRequest" WHERE ${requestFilter}`)}
    AND (NOT ${subject.isOwnCopy}::boolean OR "accountId" IS NULL OR ${buildAccountFilter(subject)})`;
}

/** With `isOwnCopy`, ignores the profile's phone number, which is unverified. */
function buildContactStopFilter(subject: DataSubject): Prisma.Sql {
  const addresses = sql`SELECT email FROM "User" WHERE id IN (${subject.logins})
    UNION SELECT unnest(ARRAY[email, phone]) FROM "Account" WHERE id IN (${subject.accounts})
    UNION SELECT unnest(ARRAY[email, phone]) FROM "Person"
      WHERE id IN (${subject.people}) AND NOT ${subject.isOwnCopy}::boolean`;
  return sql`${buildAccountFilter(subject)} OR address ${buildAnyCondition(addresses)}`;
}

/** With `isOwnCopy`, includes the appointments of every person linked to the login. */
function buildAppointmentFilter(subject: DataSubject): Prisma.Sql {
  return subject.isOwnCopy
    ? sql`"personId" IN (SELECT id FROM "Person" WHERE ${buildUserFilter(subject)})`
    : sql`"personId" IN (${subject.people})`;
}

function buildAuditFilter(subject: DataSubject): Prisma.Sql {
  return sql`subject IN (${subject.logins} UNION ${subject.people} UNION ${subject.accounts}
    UNION SELECT reference FROM "Appointment" WHERE ${buildAppointmentFilter(subject)}
    UNION SELECT reference FROM "PaymentPlan" WHERE ${buildAccountFilter(subject)}
    UNION SELECT reference FROM "CustomerRequest" WHERE ${buildCustomerRequestFilter(subject)}
    UNION SELECT reference FROM "Case" WHERE ${buildCaseFilter(subject)})`;
}

const buildLookupColumn = (
  table: Prisma.ModelName,
  column: string,
  key: string,
  as: string,
): string => `(SELECT ${column} FROM "${table}" WHERE id = t."${key}") AS "${as}"`;

export const PERSONAL_DATA_TABLES = {
  User: {
    title: "login",
    where: ({ logins }) => sql`id IN (${logins})`,
    columns: `"createdAt", email, name, role, "emailVerified", "allowsAppointmentReminders"`,
  },
  LinkedLogin: { title: "singleSignOn", where: buildUserFilter, columns: "issuer, subject" },
  CalendarFeed: { title: "calendarFeeds", where: buildUserFilter, columns: `"createdAt"` },
  Session: { title: "signIns", where: buildUserFilter, columns: "expires" },
  Person: {
    title: "person",
    where: ({ people }) => sql`id IN (${people})`,
    columns: `"createdAt", name, email, phone, "phoneLabel", "dateOfBirth", "chartNumber"`,
    // The ZIP code is a verification answer, so an unverified login must not be able to read it.
    ownerColumns: `street, city, state, zip, "staffNotes", "staffAlert", ${buildLookupColumn("Account", "number", "accountId", "chargedToAccount")}`,
  },
  PersonPhone: {
    title: "otherPhones",
    where: ({ people }) => sql`"personId" IN (${people})`,
    columns: "phone, label",
  },
  Appointment: {
    title: "appointments",
    where: buildAppointmentFilter,
    columns: `"startsAt", "endsAt", reference, status, ${buildLookupColumn("Person", "name", "personId", "for")},
      ${buildLookupColumn("Service", "name", "serviceId", "service")},
      ${buildLookupColumn("Provider", "name", "providerId", "provider")},
      CASE WHEN "serviceId" NOT IN (SELECT id FROM "Service" WHERE "isPriceHidden")
        THEN "priceMinor" END AS "priceMinor",
      notes, "intakeAnswers", channel, "createdAt", "rescheduledAt" AS "movedAt", "remindedAt"`,
    ownerColumns: `"priceMinor" AS "bookedPriceMinor", "staffNotes", "isLateCancellation", "absenceReason", "waivedFeeMinor",
      ${buildLookupColumn("Room", "name", "roomId", "room")}`,
  },
  Account: {
    title: "account",
    where: ({ accounts }) => sql`id IN (${accounts})`,
    columns: `number, "firstName", "lastName", email, phone, zip, "balanceMinor",
      "callConsentAt", "createdAt"`,
    ownerColumns: `"minimumMonthlyMinor"`,
  },
  AccountClaim: {
    title: "loginsTiedToAccount",
    where: buildAccountFilter,
    columns: null,
    ownerColumns: `"claimedAt", ${buildLookupColumn("User", "email", "userId", "login")}`,
  },
  Verification: { title: "verifications", where: buildAccountFilter, columns: "at, channel" },
  LedgerEntry: {
    title: "ledger",
    where: buildAccountFilter,
    columns: `"recordedAt", "effectiveDate", type, "amountMinor", description, id, "correctsId"`,
  },
  Charge: {
    title: "charges",
    where: buildAccountFilter,
    columns: `id, "dueDate", "minShortfallDueDate", "insuranceMinor"`,
  },
  PaymentPlan: {
    title: "plans",
    where: buildAccountFilter,
    columns: `"createdAt", reference, status, "totalMinor", terms, channel, "endedAt"`,
    ownerColumns: `"endReason", "missedDueDate", evidence - 'nonce' AS evidence`,
  },
  Installment: {
    title: "instalments",
    where: (subject) =>
      sql`"paymentPlanId" IN (SELECT id FROM "PaymentPlan" WHERE ${buildAccountFilter(subject)})`,
    columns: `"dueDate", ${buildLookupColumn("PaymentPlan", "reference", "paymentPlanId", "plan")}, number, "amountMinor"`,
  },
  Payment: {
    title: "cardPayments",
    where: buildAccountFilter,
    columns: `"createdAt", kind, state, "amountMinor"`,
    ownerColumns: `failure, "stripeId"`,
  },
  Autopay: {
    title: "autopay",
    where: buildAccountFilter,
    columns: `state, card, "delayDays", consent->>'words' AS "agreedTo", notice AS "announcedCharge"`,
    ownerColumns: `consent, declines, "customerId" AS "stripeCustomerId"`,
  },
  Hold: {
    title: "holds",
    where: buildAccountFilter,
    columns: `"placedAt", kind, "amountMinor", "liftedAt"`,
    ownerColumns: "reason",
  },
  ContactStop: {
    title: "requestsToStopContact",
    where: buildContactStopFilter,
    columns: `"placedAt", channel, "liftedAt"`,
    ownerColumns: `address, "requesterEmail"`,
  },
  CustomerRequest: {
    title: "requests",
    where: buildCustomerRequestFilter,
    columns: `"createdAt", reference, kind, name, phone, email, details, channel, "closedAt", outcome`,
    ownerColumns: `"closedBy", note`,
  },
  ChatMessage: {
    title: "conversationsWithStaff",
    where: buildChatMessageFilter,
    columns: `id, at, ${buildLookupColumn("CustomerRequest", "reference", "requestId", "request")}, sender, text`,
    ownerColumns: `"staffName"`,
  },
  FailedMessage: {
    title: "undeliveredEmails",
    where: ({ logins, people, accounts }) =>
      sql`address ${buildAnyCondition(sql`SELECT email FROM "User" WHERE id IN (${logins})
        UNION SELECT email FROM "Person" WHERE id IN (${people})
        UNION SELECT email FROM "Account" WHERE id IN (${accounts})`)}`,
    columns: null,
    ownerColumns: `"failedAt", address, heading, rejection, "closedAt", "closedBy", outcome`,
  },
  OutreachAttempt: {
    title: "reminders",
    where: buildAccountFilter,
    columns: "at, channel, outcome",
    ownerColumns: "about, reason, address",
    formatOwnerRow: (row) => ({ ...row, about: describeEncodedStep(OutreachRow.parse(row).about) }),
  },
  Case: {
    title: "cases",
    where: buildCaseFilter,
    columns: `"openedAt", reference, title, state, "settledAt"`,
    ownerColumns: `"customerName", "customerEmail", "customerPhone", cause, "settledBy"`,
  },
  CaseEvent: {
    title: "caseTimelines",
    where: (subject) => sql`"caseId" IN (SELECT id FROM "Case" WHERE ${buildCaseFilter(subject)})`,
    columns: null,
    ownerColumns: `at, ${buildLookupColumn("Case", "reference", "caseId", "case")}, kind, "by", text, code`,
    formatOwnerRow(row) {
      return { ...row, text: describeCaseEvent(CaseEventRow.parse(row)) };
    },
  },
  Execution: {
    title: "approvals",
    where: buildLockKeyFilter,
    columns: null,
    ownerColumns: `"createdAt", "toolId" AS tool, channel, preview, identification, state, "settledAt"`,
  },
  Call: {
    title: "calls",
    where: (subject) => sql`id IN (${selectSessionIds(subject)})`,
    columns: null,
    ownerColumns: `"startedAt", "endedAt", channel, direction, number, status, result->'transcript' AS transcript`,
  },
  SessionEvent: {
    title: "sessionTimelines",
    where: (subject) => sql`"sessionId" IN (${selectSessionIds(subject)})`,
    columns: null,
    ownerColumns: "at, kind, name, text",
  },
  ImportReview: {
    title: "importQuestions",
    where: buildAccountFilter,
    columns: null,
    ownerColumns: `"withheldMinor", "fileMinor", reasons, "decidedBy"`,
  },
  EmailDelivery: {
    title: "emails",
    where: buildAuditFilter,
    columns: null,
    ownerColumns: `at, recipient, title, "isSent"`,
  },
  DomainEvent: {
    title: "auditLog",
    where: buildAuditFilter,
    columns: null,
    ownerColumns: "at, type AS action, actor, subject, payload AS details",
  },
} satisfies Partial<Record<Prisma.ModelName, PersonalDataTable>>;

const NO_PERSONAL_DATA_REASON = "It describes the business.";

export const EXCLUDED_TABLES = {
  VerificationToken:
    "A sign-in code's hash and the details typed with it, deleted once it expires.",
  RateLimit: "Counters, which are deleted once they reset.",
  RuntimeSession:
    "Session state, deleted a day after it expires. The customer's own copy has its chat history.",
  Job: "Outbox jobs, derived from exported records. A payload can contain private links.",
  Reservation: "It duplicates its appointment's time.",
  ImportPart: "An uploaded file about many people, deleted when its import ends.",
  ImportMapping: "What a file's columns, statuses, providers and services mean.",
  Import: "A report on a whole file.",
  ImportedAccount: "Sums of the exported ledger.",
  ImportedAppointment: "It duplicates an appointment's time and name.",
  StripeEvent: "Only Stripe's ids.",
  OutreachCursor: "The daily outreach job's cursor.",
  AllocationCache: "Derived from the ledger.",
  CachedAmountDue: "Derived from the ledger.",
  ReceivablesDelta: "Totals over all accounts.",
  Settings: NO_PERSONAL_DATA_REASON,
  Connection: NO_PERSONAL_DATA_REASON,
  Logo: NO_PERSONAL_DATA_REASON,
  ProviderPhoto: NO_PERSONAL_DATA_REASON,
  Service: NO_PERSONAL_DATA_REASON,
  Provider: NO_PERSONAL_DATA_REASON,
  Room: NO_PERSONAL_DATA_REASON,
  Holiday: NO_PERSONAL_DATA_REASON,
  DateOverride: NO_PERSONAL_DATA_REASON,
  TimeOff: NO_PERSONAL_DATA_REASON,
} satisfies Record<Exclude<Prisma.ModelName, keyof typeof PERSONAL_DATA_TABLES>, string>;
