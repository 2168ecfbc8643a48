import { describe, expect, onTestFinished, vi } from "vitest";
import { startSmtpReceiver } from "@/lib/demo/email/smtp-server";
import { runDailyOutreach } from "@/lib/features/outreach/daily-outreach";
import { DEBTOR_BATCH_SIZE } from "@/lib/features/outreach/list-debtors";
import { parseOptOutToken, recordOptOut } from "@/lib/features/outreach/opt-out";
import { previewOutreach } from "@/lib/features/outreach/preview-outreach";
import { startSmtpServer } from "@/tests/support/smtp-server";
import { test } from "./fixtures";

describe("a reminder", () => {
  test("is off at first, then previewed, then sent once with no backlog", async ({
    db,
    clock,
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    smtp,
    listOutcomes,
  }) => {
    await openOverdueAccount();
    await runJobsOn("2027-03-01");
    expect(await previewOutreach({ db, now: clock.now() }, "email")).toMatchObject({ count: 1 });
    expect(await listOutcomes()).toEqual([]);
    await updateSettings({ sendsReminders: true });
    await runJobsOn("2027-03-01", "19:00");
    await updateSettings({ overdueEmailDays: [1, 31, 60] });
    await runJobsOn("2027-03-02");
    expect(await listOutcomes()).toEqual(["sent"]);
    expect(smtp.messages).toHaveLength(1);
    expect(smtp.messages[0].subject).toMatch(/^A message from \w/);
    expect(smtp.messages[0].text).toMatch(/Amount now: \$1,240.50.*is wrong.*\/opt-out\//s);
    await expect(db.outreachAttempt.deleteMany()).rejects.toThrow();
  });

  test.for(["before", "after"])(
    "waits for an import that commits %s it is queued",
    async (order, { db, clock, openOverdueAccount, updateSettings, runJobsOn, listOutcomes }) => {
      await openOverdueAccount();
      await updateSettings({ sendsReminders: true });
      clock.set("2027-03-01T16:00Z");
      if (order === "after")
        await runDailyOutreach({ db, clock: () => clock.now(), channels: ["email"] });
      const data = {
        kind: "accounts",
        state: "importing",
        sequence: 1,
        fileName: "a.csv",
        options: {},
      };
      await db.import.create({ data: { ...data, createdAt: new Date(clock.now()) } });
      await runJobsOn("2027-03-01");
      expect(await listOutcomes()).toEqual([]);
      await db.import.updateMany({ data: { state: "done" } });
      await runJobsOn("2027-03-01", "19:00");
      expect(await listOutcomes()).toEqual(["sent"]);
    },
  );

  test("waits for the morning in the zone of the phone number too", async ({
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    await openOverdueAccount({ phone: "+14155550101" });
    await updateSettings({ sendsReminders: true });
    await runJobsOn("2027-03-01", "13:59");
    expect(await listOutcomes()).toEqual([]);
    await runJobsOn("2027-03-01", "16:00");
    expect(await listOutcomes()).toEqual(["sent"]);
  });

  test("is logged and not repeated if the server rejects it", async ({
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    smtp,
    db,
  }) => {
    await openOverdueAccount();
    await updateSettings({ sendsReminders: true });
    await smtp.stop();
    const reject = vi.fn(() => {
      throw Object.assign(new Error("5.7.1 Rejected as spam"), { responseCode: 554 });
    });
    onTestFinished((await startSmtpReceiver(reject, smtp.port)).stop);
    for (const day of ["01", "02"]) await runJobsOn(`2027-03-${day}`);
    expect(reject).toHaveBeenCalledOnce();
    expect(await db.outreachAttempt.findMany()).toMatchObject([{ outcome: "rejected" }]);
  });

  test("is checked again after an outage", async ({
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    smtp,
    listOutcomes,
    placeHold,
  }) => {
    const account = await openOverdueAccount();
    await updateSettings({ sendsReminders: true });
    await smtp.stop();
    await runJobsOn("2027-03-01");
    const restartedSmtp = await startSmtpServer({ port: smtp.port });
    await runJobsOn("2027-03-02", "03:00");
    await placeHold(account);
    for (const day of ["02", "03", "04"]) await runJobsOn(`2027-03-${day}`);
    await restartedSmtp.stop();
    expect(restartedSmtp.messages).toEqual([]);
    expect(await listOutcomes()).toEqual(["outside_hours", "hold"]);
  });

  test("has a signed opt-out that covers every account with its address, even a later one", async ({
    app,
    openOverdueAccount,
    updateSettings,
    runJobsOn,
    smtp,
    listOutcomes,
  }) => {
    const account = await openOverdueAccount();
    await updateSettings({ sendsReminders: true });
    await runJobsOn("2027-03-01");
    const headers = smtp.messages[0].headerLines.map(({ line }) => line).join("\n");
    expect(headers).toContain("List-Unsubscribe-Post: List-Unsubscribe=One-Click");
    const token = /List-Unsubscribe: <https:.*\/api\/opt-out\/(.+)>/.exec(headers)[1];
    const other = await openOverdueAccount({ number: "5555" });
    expect(parseOptOutToken(app.secret, token.replace(account.id, other.id))).toBeNull();
    await recordOptOut({ db: app.db, now: app.clock() }, parseOptOutToken(app.secret, token));
    await openOverdueAccount({ number: "6666" });
    await runJobsOn("2027-03-25");
    expect(await listOutcomes()).toEqual(["sent", ...Array(3).fill("contact_stopped")]);
  });

  test("is not sent for a new charge on the date of a bill that was paid", async ({
    openOverdueAccount,
    post,
    updateSettings,
    runJobsOn,
    listOutcomes,
  }) => {
    const account = await openOverdueAccount();
    await post(account, "payment", 1240_50);
    await post(account, "charge", 80_00, { effectiveDate: "2027-03-01" });
    await updateSettings({ sendsReminders: true });
    await runJobsOn("2027-03-01");
    expect(await listOutcomes()).toEqual([]);
  });

  test("is queued once for each account by a run that crashes and is resumed by two processes", async ({
    db,
    clock,
    updateSettings,
    addAccountsInZip,
  }) => {
    await addAccountsInZip(DEBTOR_BATCH_SIZE + 5);
    const charge = {
      type: "charge",
      amountMinor: 100,
      description: "",
      effectiveDate: "2027-01-01",
      recordedAt: new Date(),
    };
    const accounts = await db.account.findMany();
    await db.ledgerEntry.createMany({
      data: accounts.map(({ id }) => ({ ...charge, id, accountId: id, sourceKey: id })),
    });
    await db.charge.createMany({
      data: accounts.map(({ id }) => ({ id, accountId: id, dueDate: "2027-01-20" })),
    });
    await updateSettings({ sendsReminders: true });
    const services = { db, clock: clock.now, channels: ["email"] };
    let batches = 0;
    const failingClock = () => (batches++ === 0 ? clock.now() : expect.unreachable());
    await expect(runDailyOutreach({ ...services, clock: failingClock })).rejects.toThrow();
    expect(await db.job.count()).toBe(DEBTOR_BATCH_SIZE);
    await Promise.all([runDailyOutreach(services), runDailyOutreach(services)]);
    expect(await db.job.count()).toBe(DEBTOR_BATCH_SIZE + 5);
  });
});
