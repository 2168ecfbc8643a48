import { mkdir } from "node:fs/promises";
import { createTransport } from "nodemailer";
import { expect, onTestFinished, test } from "vitest";
import { startMailSink } from "@/lib/demo/email/mail-sink";
import { loadDemoEmails, MAILBOX_SIZE } from "@/lib/demo/email/mailbox-file";
import { createTemporaryDirectory } from "../support/temporary-directory";

test("the mailbox stores concurrent emails, and retains the newest MAILBOX_SIZE", async () => {
  const directory = await createTemporaryDirectory();
  onTestFinished(directory.remove);
  await mkdir(`${directory.path}/demo`);
  const sink = await startMailSink(directory.path);
  onTestFinished(sink.stop);
  const mail = { to: "jordan@example.com", text: "Héllo", html: "<p>Héllo</p>" };
  const sendEmail = (subject: string) =>
    createTransport(sink.url).sendMail({ ...mail, from: "hello@example.com", subject });
  expect(await loadDemoEmails(directory.path)).toEqual([]);

  await Promise.all(Array.from({ length: MAILBOX_SIZE }, (_, index) => sendEmail(`Mail ${index}`)));
  const storedEmails = await loadDemoEmails(directory.path);
  expect(new Set(storedEmails.map(({ subject }) => subject)).size).toBe(MAILBOX_SIZE);

  await sendEmail("Newest");
  expect(await loadDemoEmails(directory.path)).toMatchObject([
    { ...mail, subject: "Newest" },
    ...storedEmails.slice(0, -1),
  ]);
});
