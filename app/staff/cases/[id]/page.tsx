import type { ReactNode } from "react";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Timeline } from "@/app/_components/staff/timeline";
import type { PageContext } from "@/app/_server/define-page";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { renderInboxScreen, type ReturnPaths } from "@/app/staff/inbox/_inbox-screen";
import { RecordColumns, RecordSection } from "@/app/staff/inbox/_record-parts";
import { getCallPath } from "@/lib/channels/studio/call-queries";
import {
  getCaseDetails,
  getExecutionSuccess,
  hasExecution,
  type CaseDetails,
} from "@/lib/features/cases";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { ApprovalSection } from "./_approval-section";
import { EvidenceSection } from "./_evidence-section";
import { CaseNoteForm, CloseCaseForm, ReopenCaseForm, ResolveCaseForm } from "./_forms";

interface Props {
  call: PageContext<"staff">;
  details: CaseDetails;
  paths: ReturnPaths;
}

function CaseFacts({ call: { business, context }, details, paths }: Props): ReactNode {
  const { record } = details;
  if (!hasExecution(record)) {
    return (
      <RecordSection title="What differed">
        <p>{record.cause}</p>
      </RecordSection>
    );
  }
  const sectionProps = { details: { ...details, record }, business };
  const answer = getExecutionSuccess(record.execution)?.message;
  return (
    <>
      <ApprovalSection {...sectionProps} />
      {record.kind === "unknown_write" ? (
        <EvidenceSection {...sectionProps} now={context.now} returnPath={paths.current} />
      ) : (
        <RecordSection
          title="What is known"
          action={
            <a href={getCallPath(record.execution.sessionId)} className="link py-0.5">
              See the call
            </a>
          }
        >
          <p>
            It went through. The answer did not reach the phone agent, so the{" "}
            {business.customerNoun} may believe that it failed.
          </p>
          {answer && <p>They should have heard: “{answer}”</p>}
        </RecordSection>
      )}
    </>
  );
}

function CaseDecision({ call: { form }, details: { record, events }, paths }: Props): ReactNode {
  const isUnknownWrite = hasExecution(record) && record.kind === "unknown_write";
  if (record.state === "open") {
    return isUnknownWrite ? (
      <ResolveCaseForm record={record} form={form} next={paths.afterClose} />
    ) : (
      <CloseCaseForm record={record} form={form} next={paths.afterClose} />
    );
  }
  return (
    <RecordSection title={`Settled by ${record.settledBy ?? "an automatic check"}`}>
      <p className="whitespace-pre-line">{events.find(({ kind }) => kind === "settled")?.text}</p>
      {isUnknownWrite && <ReopenCaseForm record={record} form={form} next={paths.current} />}
    </RecordSection>
  );
}

export default defineStaffPage({ access: "staff" }, async (call) => {
  const details = await getCaseDetails(call.context, call.params.id ?? "");
  if (!details) return notFoundScreen;
  const { record, events } = details;
  return renderInboxScreen(call, {
    id: record.id,
    title: `${record.title} for ${wrapBidiIsolate(record.customerName)}`,
    render: (paths) => (
      <>
        <RecordColumns
          decision={
            <PinnedForm>
              <CaseDecision call={call} details={details} paths={paths} />
            </PinnedForm>
          }
        >
          <CaseFacts call={call} details={details} paths={paths} />
        </RecordColumns>
        <RecordSection title="Timeline">
          <PinnedForm>
            <CaseNoteForm record={record} form={call.form} next={paths.current} />
          </PinnedForm>
          <Timeline items={events} timeZone={call.business.timeZone} />
        </RecordSection>
      </>
    ),
  });
});
