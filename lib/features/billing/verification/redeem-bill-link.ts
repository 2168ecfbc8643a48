import { z } from "zod";
import { isSameSecret } from "@/lib/platform/auth/bearer-token";
import { createBillLinkSession, type SessionCookie } from "@/lib/platform/auth/session-token";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import {
  lockAttemptCounters,
  recordFailedAttempt,
} from "@/lib/platform/rate-limit/failed-attempts";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { INVALID_PHONE_MESSAGE, parsePhone } from "@/lib/shared/text/contact-details";
import { formatCount } from "@/lib/shared/text/format-count";
import { parseZipCode } from "@/lib/shared/text/parse-digits";
import { billLinkVerifiedEvent } from "../events";
import { findBillLink, getBillLinkFailureLimit, type BillLinkFact } from "./bill-link";

/** A form field with this name is never stored in the flash cookie. */
const ANSWER_FIELD = "secret";

const SIGN_IN_REQUIRED = toFailure(
  "LINK_STALE",
  "This link can't open your bill. Please sign in, or call us.",
);

const ANSWER_PARSERS = {
  date_of_birth: {
    parse: (answer) => z.iso.date().safeParse(answer).data ?? null,
    message: "Enter a real date of birth.",
  },
  phone: { parse: parsePhone, message: INVALID_PHONE_MESSAGE },
  zip: { parse: parseZipCode, message: "Enter the five digits of the ZIP code." },
} satisfies Record<
  BillLinkFact,
  { parse: (answer: string, country: string) => string | null; message: string }
>;

/**
 * Creates a session for the link's account if `answer` matches its challenge. An unparsable
 * `answer` is not counted as an attempt.
 */
export async function redeemBillLink(
  rootContext: RootContext<unknown>,
  secret: string,
  { token, answer }: { token: string; answer: string },
): Promise<Result<SessionCookie>> {
  const link = await findBillLink(rootContext, secret, token);
  if (!link?.challenge) return SIGN_IN_REQUIRED;
  const { account, source } = link;
  const { fact, expected } = link.challenge;
  const { parse, message } = ANSWER_PARSERS[fact];
  const parsedAnswer = parse(answer.trim(), (await getSettings(rootContext)).country);
  if (parsedAnswer === null) return toFieldFailure(ANSWER_FIELD, message);

  const limit = getBillLinkFailureLimit(account.id);
  const actor = { kind: "bill_link", id: account.id } as const;
  // A rejection is wrapped in a success, because a failure would roll back the attempt count.
  const outcome = await executeCommand(
    { ...rootContext, actor },
    async (context): Promise<Result<Result<SessionCookie>>> => {
      const { db, now } = context;
      const remainingCount = limit.max - (await lockAttemptCounters(db, [limit], now)).count(limit);
      if (remainingCount <= 0) return SIGN_IN_REQUIRED;
      if (!isSameSecret(parsedAnswer, expected)) {
        await recordFailedAttempt(db, [limit]);
        if (remainingCount === 1) return toSuccess(SIGN_IN_REQUIRED);
        const advice = `You can try ${formatCount(remainingCount - 1, "more time")}.`;
        return toSuccess(toFieldFailure(ANSWER_FIELD, `That doesn't match our records. ${advice}`));
      }
      const { id: sessionId, ...cookie } = await createBillLinkSession(
        db,
        account,
        `bill_link_${fact}`,
        now,
      );
      await db.verification.create({
        data: { accountId: account.id, sessionId, channel: actor.kind, at: new Date(now) },
      });
      const payload = { source, fact, sessionId };
      await emitEvent(context, billLinkVerifiedEvent, { subject: account.id, payload });
      return toSuccess(toSuccess(cookie));
    },
  );
  return outcome.ok ? outcome.data : outcome;
}
