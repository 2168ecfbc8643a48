import ICAL from "ical.js";
import { expect } from "vitest";
import { appointmentEmail } from "@/lib/features/booking/notifications/appointment-email";
import { getJobStatus } from "@/lib/platform/jobs/job";
import { runDueJobs } from "@/lib/platform/jobs/run-due-jobs";
import { saveSettings } from "@/lib/platform/settings/business-settings";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { MAIL_FROM, PORTAL_URL, test } from "@/tests/support/fixtures";
import { startSmtpServer } from "@/tests/support/smtp-server";
import { bookCheckup, TUESDAY } from "./fixtures";

function parseInvitation({ attachments }) {
  const calendar = new ICAL.Component(ICAL.parse(attachments[0].content.toString()));
  const events = calendar.getAllSubcomponents("vevent");
  expect(events).toHaveLength(1);
  return { method: calendar.getFirstPropertyValue("method"), event: new ICAL.Event(events[0]) };
}

test("an appointment after a DST transition is at 09:00 everywhere", async ({
  app,
  customer,
  smtp,
  clock,
}) => {
  clock.set("2027-11-05T12:00Z");
  const jordan = await customer("Jordan Lee");
  const { when, reference } = await bookCheckup(jordan, { date: "2027-11-08", time: "09:00" });
  expect(when).toBe("Monday, November 8, 2027 at 9:00 AM EST");
  await runDueJobs(app.jobs);

  const [email] = smtp.messages;
  expect(email.recipients).toEqual([jordan.actor.email]);
  expect(email.from.value).toEqual([{ name: "Alder Street Dental", address: MAIL_FROM }]);
  expect(email.subject).not.toContain("Check-up");
  for (const body of [email.text, email.html]) {
    expect(body).toContain(when);
    expect(body).toContain(`${PORTAL_URL}/appointments/${reference}`);
  }
  expect(parseInvitation(email).event.startDate.toString()).toBe("2027-11-08T14:00:00Z");
});

test("booking, rescheduling twice and canceling update one calendar entry", async ({
  app,
  customer,
  smtp,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await jordan.complete("reschedule", { date: TUESDAY, time: "11:00" });
  await jordan.complete("reschedule", { date: TUESDAY, time: "12:00" });
  await jordan.complete("cancel_appointment", {});
  await runDueJobs(app.jobs);

  const sent = smtp.messages.map(parseInvitation);
  expect(sent.map(({ method, event }) => [event.sequence, method, event.startDate.hour])).toEqual([
    [0, "REQUEST", 15],
    [1, "REQUEST", 16],
    [2, "REQUEST", 17],
    [3, "CANCEL", 17],
  ]);
  expect(new Set(sent.map(({ event }) => event.uid)).size).toBe(1);
});

test("a customer's text stays text", async ({ app, customer, smtp }) => {
  const jordan = await customer("Jordan Lee");
  const name = `<a href="//x">Zoë</a>; A, B\\n\r\nEND:VEVENT\rBcc: other@example.com`;
  const { person } = await bookCheckup(jordan, { name });
  await runDueJobs(app.jobs);

  const [email] = smtp.messages;
  expect(email.recipients).toEqual([jordan.actor.email]);
  expect(email.text).toContain(person);
  expect(email.html).toContain("&lt;a href=&quot;//x&quot;&gt;Zoë");
  expect(parseInvitation(email).event.description).toContain(person);
});

test("the business's text stays text", async ({ app, customer, smtp }) => {
  const name = `Lee, "Smile" & <Sons>; DDS: \r\nBcc: other@example.com`;
  await saveSettings(app.db, { name, address: "1 Main St; Suite 2,\r\nEND:VEVENT\rBoston" });
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await runDueJobs(app.jobs);

  const [email] = smtp.messages;
  expect(email.recipients).toEqual([jordan.actor.email]);
  expect(email.html).not.toContain("<Sons>");
  const { event } = parseInvitation(email);
  expect(event.organizer).toBe(`mailto:${MAIL_FROM}`);
  const organizer = event.component.getFirstProperty("organizer");
  expect(organizer.getParameter("cn")).toBe(name.replace("\r", ""));
  expect(event.location).toBe("1 Main St; Suite 2,\nEND:VEVENT\nBoston");
});

test("with the SMTP server down the booking commits, and the email is retried", async ({
  app,
  customer,
  smtp,
  clock,
  onTestFinished,
}) => {
  await smtp.stop();
  const { reference } = await bookCheckup(await customer("Jordan Lee"));
  await runDueJobs(app.jobs);
  expect(await app.db.appointment.count({ where: { status: "booked" } })).toBe(1);
  expect(await getJobStatus(app.db, appointmentEmail, reference)).toBe("retrying");

  const restarted = await startSmtpServer({ port: smtp.port });
  onTestFinished(restarted.stop);
  clock.advance(MINUTE_MS);
  await runDueJobs(app.jobs);
  expect(restarted.messages).toHaveLength(1);
  expect(await getJobStatus(app.db, appointmentEmail, reference)).toBe("done");
});

test("an email that is sent again keeps its message id", async ({ app, customer, smtp, clock }) => {
  await bookCheckup(await customer("Jordan Lee"));
  await runDueJobs(app.jobs);
  await app.db.job.updateMany({ data: { state: "queued", runAt: new Date(clock.now()) } });
  await runDueJobs(app.jobs);
  const [first, second] = smtp.messages;
  expect(second.messageId).toBe(first.messageId);
});

test("a delayed email is skipped once a later one is sent", async ({
  app,
  customer,
  smtp,
  clock,
  db,
}) => {
  const jordan = await customer("Jordan Lee");
  await bookCheckup(jordan);
  await db.job.updateMany({ data: { runAt: new Date(clock.now() + 10 * MINUTE_MS) } });
  await jordan.complete("reschedule", { date: TUESDAY, time: "14:00" });
  await runDueJobs(app.jobs);
  clock.advance(10 * MINUTE_MS);
  await runDueJobs(app.jobs);
  expect(smtp.messages.map(({ text }) => text)).toEqual([expect.stringContaining("2:00 PM")]);
  expect(await db.job.count({ where: { state: "done" } })).toBe(2);
});
