import { z } from "zod";

/** The fields that Nodemailer sets on an error for a 5xx reply to the recipient or the message. */
const SmtpRejection = z.object({
  command: z.enum(["RCPT TO", "DATA"]),
  responseCode: z.int().min(500).max(599),
  response: z.string(),
});

/** RFC 3463: a bad destination address (X.1.1 to X.1.4, X.1.6, X.1.10) or mailbox (X.2.X). */
const RECIPIENT_STATUS = /^5\.(1\.([1-46]|10)|2\.\d+)$/;

/** RFC 3463 and 4954: a bad sender address, a sending quota, a full system, or authentication. */
const ACCOUNT_STATUS = /^5\.(1\.[78]|4\.5|3\.[15]|7\.[089])$/;

/** Many servers send no enhanced status code, or a generic one, so only the text names the cause. */
const ACCOUNT_TEXT = /relay|auth|sender|send ?as|quota|(?<!size )limit|verified|suspend/i;

/**
 * Whether the server rejected this recipient or this message for good. A 5xx reply about our own
 * account or configuration is not permanent: the same email succeeds once that is corrected.
 */
export function isPermanentRejection(error: unknown): boolean {
  const { data } = SmtpRejection.safeParse(error);
  if (!data || data.responseCode === 530) return false;
  const status = /^\d{3}[ -](5\.\d+\.\d+)/.exec(data.response)?.[1] ?? "";
  if (data.command === "RCPT TO") {
    if (RECIPIENT_STATUS.test(status)) return true;
    // Servers defer their checks of the client and the sender until this command.
    if (status.startsWith("5.7.")) return false;
  }
  const textWithoutAddresses = data.response.replace(/\S+@\S+/g, "");
  return !ACCOUNT_STATUS.test(status) && !ACCOUNT_TEXT.test(textWithoutAddresses);
}
