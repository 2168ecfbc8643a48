import type { ParsedMail } from "mailparser";
import { startSmtpReceiver } from "@/lib/demo/email/smtp-server";
import { waitUntil } from "./wait-until";

/** `recipients` is the envelope: who the message would really have gone to. */
type ReceivedEmail = ParsedMail & { recipients: string[] };

/** Pass the `port` of a stopped server to restart it. */
export async function startSmtpServer({ port = 0 } = {}) {
  const messages: ReceivedEmail[] = [];
  const { url, stop } = await startSmtpReceiver(
    (mail, recipients) => messages.push({ ...mail, recipients }),
    port,
  );
  return {
    url,
    port: Number(new URL(url).port),
    messages,
    /** The newest matching message, whether it has arrived already or is still to come. */
    waitFor: (matches: (mail: ReceivedEmail) => unknown, timeoutMs?: number) =>
      waitUntil("a matching message", () => messages.findLast(matches), timeoutMs),
    stop,
  };
}
