import { randomUUID } from "node:crypto";
import { Mutex } from "async-mutex";
import { storeDemoEmail } from "./mailbox-file";
import { startSmtpReceiver, type LocalSmtpServer } from "./smtp-server";

/** Starts an SMTP server that stores every email in the mailbox file in `dataDir`. */
export function startMailSink(dataDir: string): Promise<LocalSmtpServer> {
  const writeLock = new Mutex();
  return startSmtpReceiver((mail, recipients) =>
    writeLock.runExclusive(() =>
      storeDemoEmail(dataDir, {
        id: randomUUID(),
        to: recipients.join(", "),
        subject: mail.subject ?? "",
        receivedAt: Date.now(),
        text: mail.text ?? "",
        html: mail.html || "",
      }),
    ),
  );
}
