import { randomInt, randomUUID } from "node:crypto";
import type pg from "pg";
import { MAX_AMOUNT_MINOR } from "@/lib/shared/money/money";
import { generateReference } from "@/lib/shared/text/reference";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time/units";
import { seedAccount } from "./records";

/** Each is within the 100 characters that a name may have. */
export const EDGE_CASE_NAMES = {
  unbroken: "Wolfeschlegelsteinhausenbergerdorff".repeat(3).slice(0, 100),
  long: "María de los Ángeles Featherstonehaugh-Cholmondeley Fernández de Córdoba y Álvarez de Toledo",
  arabic: "د. عبد الرحمن بن محمد الخوارزمي (الابن)",
  chinese: "王小明口腔颌面外科综合诊疗中心",
  hindi: "श्रीमती लक्ष्मीबाई त्रिवेदी",
  emoji: "👩🏽‍⚕️ Zoë 🦷",
};

async function insertRow(db: pg.Pool, table: string, row: object) {
  const columns = Object.keys(row).map((name) => `"${name}"`);
  const placeholders = columns.map((_name, index) => `$${index + 1}`);
  await db.query(
    `INSERT INTO "${table}" (${columns.join()}) VALUES (${placeholders.join()})`,
    Object.values(row),
  );
}

/**
 * Inserts a provider, service, person, appointment, account, customer request and call named
 * `name`, with maximum amounts. The person and the account belong to the user with `email`.
 */
export async function seedLongTextRecords(db: pg.Pool, email: string, name: string) {
  const id = randomUUID();
  const now = new Date().toISOString();
  const description = `${name} ${name}.`;
  const { rows } = await db.query(`SELECT id FROM "User" WHERE email = $1`, [email]);

  const account = await seedAccount(db, email);
  await db.query(`UPDATE "Account" SET "firstName" = $2, "lastName" = $2 WHERE id = $1`, [
    account.id,
    name,
  ]);
  for (const index of [1, 2, 3]) {
    await insertRow(db, "LedgerEntry", {
      ...{ id: id + index, sourceKey: id + index, accountId: account.id, type: "charge" },
      ...{ amountMinor: MAX_AMOUNT_MINOR, description: name },
      ...{ effectiveDate: "2026-09-02", recordedAt: "2026-09-02" },
    });
  }

  const hours = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
    weekday,
    startMinute: 540,
    endMinute: 720,
  }));
  await insertRow(db, "Provider", { id, name, title: name, weeklyHours: JSON.stringify(hours) });
  await insertRow(db, "Service", {
    ...{ id, name, description: description, position: 99, priceMinor: MAX_AMOUNT_MINOR },
    ...{ durationMinutes: 30, stepMinutes: 30, noticeMinutes: 0 },
    ...{ horizonDays: 90, changeCutoffMinutes: 0 },
  });
  await insertRow(db, "_ProviderToService", { A: id, B: id });
  await insertRow(db, "Person", { id, name, email, userId: rows[0].id, accountId: account.id });

  const date = new Date(Date.now() + 2 * DAY_MS).toISOString().slice(0, 10);
  const appointmentReference = generateReference("APT");
  const startsAt = Date.parse(`${date}T15:00Z`);
  await insertRow(db, "Appointment", {
    ...{
      id,
      reference: appointmentReference,
      personId: id,
      serviceId: id,
      providerId: id,
      channel: "web",
    },
    startsAt: new Date(startsAt).toISOString(),
    endsAt: new Date(startsAt + HOUR_MS / 2).toISOString(),
    ...{ priceMinor: MAX_AMOUNT_MINOR, notes: description },
  });
  await insertRow(db, "CustomerRequest", {
    ...{ id, reference: generateReference("REQ"), kind: "callback", accountId: account.id },
    ...{
      name,
      email,
      details: description,
      channel: "web",
      actor: `user:${rows[0].id}`,
      createdAt: now,
    },
  });
  const callId = `call${randomInt(1e9)}`;
  const transcript = ["agent", "caller"].map((speaker) => ({ speaker, text: description }));
  await insertRow(db, "Call", {
    ...{ id: `phone:${callId}`, channel: "phone", startedAt: now },
    result: JSON.stringify({ tools: [], transcript }),
  });
  await insertRow(db, "Verification", {
    ...{ accountId: account.id, sessionId: `phone:${callId}`, channel: "phone", at: now },
  });
  return { id, account, appointmentReference, date };
}

/** Merges `changes` into the business settings, and returns a function that restores them. */
export async function overrideBusinessSettings(db: pg.Pool, changes: object) {
  const { rows } = await db.query(`SELECT value FROM "Settings"`);
  const save = (value: object) => db.query(`UPDATE "Settings" SET value = $1`, [value]);
  await save({ ...rows[0].value, ...changes });
  return () => save(rows[0].value);
}
