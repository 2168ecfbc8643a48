import { randomUUIDv7 } from "node:crypto";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { parse } from "csv-parse/sync";
import pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { generateClaimCode } from "@/lib/features/billing/accounts/account-identifiers";

/** The baseline: parses `bytes` and runs COPY into Account, Person, LedgerEntry and Charge, with their indexes but no triggers. */
export async function copyAccounts(url: string, bytes: Buffer) {
  const [accounts, people, entries, charges] = [[], [], [], []];
  const now = new Date().toISOString();
  for (const row of parse(bytes, { from: 2 })) {
    const [number, first, last, email, phone, zip, balance, minimum, due] = row;
    const [id, amount] = [randomUUIDv7(), Math.round(balance * 100)];
    const holder = [number, number.slice(-4), first, last, email, phone, zip];
    accounts.push([id, ...holder, minimum * 100, generateClaimCode(), amount, id].join("\t"));
    people.push([id, `${first} ${last}`, email, phone, zip, id].join("\t"));
    const entry = ["charge", amount, "Balance brought forward", now.slice(0, 10), now];
    entries.push([id, id, ...entry, `import:${id}`].join("\t"));
    charges.push([id, id, due].join("\t"));
  }

  const client = new pg.Client(url);
  await client.connect();
  const copy = (table: string, lines: string[]) =>
    pipeline(Readable.from([lines.join("\n")]), client.query(copyFrom(`COPY ${table} FROM STDIN`)));
  await client.query("BEGIN");
  // Disables triggers, including those that check foreign keys.
  await client.query("SET LOCAL session_replication_role = replica");
  await copy(
    `"Account" (id, number, last4, "firstName", "lastName", email, phone, zip,
      "minimumMonthlyMinor", "claimCode", "balanceMinor", "holderId")`,
    accounts,
  );
  await copy(`"Person" (id, name, email, phone, zip, "accountId")`, people);
  await copy(
    `"LedgerEntry" (id, "accountId", type, "amountMinor", description, "effectiveDate",
      "recordedAt", "sourceKey")`,
    entries,
  );
  await copy(`"Charge" (id, "accountId", "dueDate")`, charges);
  await client.query("COMMIT");
  await client.end();
}
