import type { OutreachAttempt } from "@/lib/platform/db/generated/client";
import { SKIP_REASON_LABELS } from "./policy/outreach-policy";

const REASON_LABELS: NodeJS.Dict<string> = {
  ...SKIP_REASON_LABELS,
  dialer_unreachable: "jambonz could not be reached",
  dialer_response_invalid: "jambonz gave no clear answer",
};

/** A `reason` that is not a code, such as a mail server's response, is returned unchanged. */
export function describeAttemptReason({ reason }: Pick<OutreachAttempt, "reason">): string | null {
  if (reason === null) return null;
  return REASON_LABELS[reason] ?? reason.replace(/^dialer_http_(?=\d+$)/, "jambonz answered ");
}
