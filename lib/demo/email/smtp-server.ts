import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser, type ParsedMail } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface LocalSmtpServer {
  url: string;
  stop: () => Promise<void>;
}

/** Starts a non-relaying SMTP server on loopback. It accepts a message once `onMessage` resolves. */
export async function startSmtpReceiver(
  onMessage: (mail: ParsedMail, recipients: string[]) => unknown,
  port = 0,
): Promise<LocalSmtpServer> {
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
    disableReverseLookup: true,
    // Do not wait for idle client connections on close.
    closeTimeout: 1,
    onData(stream, session, done): void {
      const recipients = session.envelope.rcptTo.map(({ address }) => address);
      simpleParser(stream)
        .then((mail) => onMessage(mail, recipients))
        .then(() => {
          done();
        }, done);
    },
  });
  // A client disconnect emits `error`, which terminates the process if it has no listener.
  server.on("error", () => undefined);
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    url: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    stop: () =>
      new Promise((resolve) => {
        server.close(resolve);
      }),
  };
}
