import { isDeepStrictEqual } from "node:util";
import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { PostForm } from "@/app/_components/post-form";
import { JsonView } from "@/app/_components/result/json-view";
import { RecordSection, TechnicalDetails } from "@/app/staff/inbox/_record-parts";
import {
  DUPLICATE_WINDOW_DAYS,
  getCaseApprover,
  getCaseCheckOptions,
  getDispatchMetadata,
  type ExecutionCaseRecord,
} from "@/lib/features/cases";
import { formatDateTime, formatListDateTime } from "@/lib/shared/time/format-time";
import type { CaseSectionProps } from "./_approval-section";
import { getCaseActionPath } from "./_forms";

type Props = CaseSectionProps & { now: number };

const EVIDENCE_EVENT_KINDS = ["checked", "late_reply", "reopened"];

/** The timeline has the rest. */
const MAX_LISTED_CHECKS = 3;

const BLOCK_MESSAGES = {
  customer: "They cannot ask for it again until this is settled.",
  staff: "It cannot be sent again until this is settled.",
  autopay: "No other payment is taken until this is settled.",
};

function describeLastCheck(
  record: ExecutionCaseRecord,
  conclusiveAt: number | null,
  timeZone: string,
): string | null {
  if (record.lastCheckResult === "could_not_check")
    return "The last check says nothing about whether it happened.";
  if (record.lastCheckResult !== "not_found" || record.state !== "open") return null;
  if (conclusiveAt === null)
    return "“Not found” is not proof: the other system could still be working on it.";
  if ((record.lastCheckedAt?.getTime() ?? 0) >= conclusiveAt) return null;
  return `“Not found” is not proof before ${formatDateTime(conclusiveAt, timeZone)}, as it could still be working on it.`;
}

function CheckList({ details: { record, events }, business: { timeZone }, now }: Props): ReactNode {
  const { canCheck, canResend, conclusiveAt } = getCaseCheckOptions(record, now);
  const checks = events.filter(({ kind }) => EVIDENCE_EVENT_KINDS.includes(kind));
  const formatInstant = (at: Date): string => formatListDateTime(at.getTime(), now, timeZone);
  const remarks = [
    describeLastCheck(record, conclusiveAt, timeZone),
    !canCheck && "Duebook has no way to ask the other system about this.",
    !canCheck && record.state === "open" && "Look there yourself, then decide.",
    canCheck && checks.length === 0 && "Not checked yet.",
    canCheck && record.nextCheckAt && `Next automatic check: ${formatInstant(record.nextCheckAt)}.`,
    canResend && "A check may send the same request again, which the other system counts once.",
  ];
  return (
    <div className="space-y-1">
      <h3 className="font-semibold">Checks</h3>
      {checks.slice(0, MAX_LISTED_CHECKS).map(({ id, at, text }) => (
        <p key={id}>
          {text} <span className="whitespace-nowrap text-muted">{formatInstant(at)}</span>
        </p>
      ))}
      <p className="text-muted empty:hidden">{remarks.filter(Boolean).join(" ")}</p>
    </div>
  );
}

function DuplicateList({ details, business: { timeZone }, now }: Props): ReactNode {
  const { record, possibleDuplicates } = details;
  return (
    <div className="space-y-1">
      <h3 className="font-semibold">Possible duplicates</h3>
      {possibleDuplicates.length === 0 && (
        <p className="text-muted">None within {DUPLICATE_WINDOW_DAYS} days of it.</p>
      )}
      {possibleDuplicates.map(({ id, state, preview, createdAt }) => (
        <details key={id}>
          <summary className="py-0.5">
            {formatListDateTime(createdAt.getTime(), now, timeZone)}:{" "}
            {state === "happened" ? "went through" : "outcome unknown"}{" "}
            {isDeepStrictEqual(preview, record.execution.preview) && (
              <Badge tone="caution">Same details</Badge>
            )}
          </summary>
          <div className="mt-1 rounded-lg bg-paper px-3 py-2">
            <JsonView data={preview} timeZone={timeZone} />
          </div>
        </details>
      ))}
    </div>
  );
}

/** The evidence about a write whose outcome is or was unknown. */
export function EvidenceSection(props: Props & { returnPath: string }): ReactNode {
  const { record } = props.details;
  const { execution } = record;
  return (
    <RecordSection
      title="What is known"
      action={
        getCaseCheckOptions(record, props.now).canCheck && (
          <PostForm action={getCaseActionPath(record, "check")} hidden={{ next: props.returnPath }}>
            <button className="button-plain min-h-8 px-2.5 py-1">Check now</button>
          </PostForm>
        )
      }
    >
      <p>
        {record.cause} {record.state === "open" && BLOCK_MESSAGES[getCaseApprover(execution)]}
      </p>
      <CheckList {...props} />
      <DuplicateList {...props} />
      <TechnicalDetails>
        <p>
          Request key: <code className="select-all">{execution.id}</code>
        </p>
        <p>The request, without its secrets:</p>
        <pre className="text-xs whitespace-pre-wrap">
          {JSON.stringify(getDispatchMetadata(execution).redacted, null, 2)}
        </pre>
      </TechnicalDetails>
    </RecordSection>
  );
}
