import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { Notice } from "@/app/_components/notice";
import { PostForm } from "@/app/_components/post-form";
import { RecordSection } from "@/app/staff/inbox/_record-parts";
import {
  CaseOutcome,
  describeDecisionEffects,
  MAX_CASE_NOTE_CHARS,
  type CaseRecord,
  type DecisionEffects,
  type ExecutionCaseRecord,
} from "@/lib/features/cases";

interface Props {
  record: CaseRecord;
  form: FormState | null;
  /** The path that opens after a success. */
  next: string;
}

export function getCaseActionPath({ id }: CaseRecord, action: string): string {
  return `/api/staff/cases/${id}/${action}`;
}

const NOTE_FIELD_PROPS = {
  rows: 2,
  required: true,
  maxLength: MAX_CASE_NOTE_CHARS,
  className: "min-h-14",
};

const OUTCOME_LABELS = { happened: "It happened", did_not_happen: "It did not happen" };

function EffectList({ effects }: { effects: DecisionEffects }): ReactNode {
  return (
    <span className="grid grid-cols-[3.75rem_1fr] gap-x-2 gap-y-0.5 *:odd:text-muted">
      <span>Records </span>
      <span>{effects.records} </span>
      <span>Block </span>
      <span>{effects.block} </span>
      <span>Email </span>
      <span>{effects.message}</span>
    </span>
  );
}

export function ResolveCaseForm({
  record,
  form,
  next,
}: Props & { record: ExecutionCaseRecord }): ReactNode {
  return (
    <RecordSection title="Decide">
      {record.evidence !== null && (
        <Notice tone="caution">
          The other system has said that this happened. Say otherwise only if it has been undone
          there.
        </Notice>
      )}
      <PostForm
        action={getCaseActionPath(record, "resolve")}
        hidden={{ version: record.version, next }}
        className="space-y-3"
      >
        <fieldset id="outcome" className="min-w-0 space-y-2">
          <legend className="mb-2 font-medium">What does the other system show?</legend>
          {CaseOutcome.options.map((outcome) => (
            <label key={outcome} className="choice block space-y-1.5 px-3 py-2.5">
              <span className="flex items-center gap-2 font-semibold">
                <input
                  type="radio"
                  name="outcome"
                  value={outcome}
                  defaultChecked={outcome === form?.values.outcome}
                  required
                  className="size-4 accent-accent"
                />
                {OUTCOME_LABELS[outcome]}{" "}
              </span>
              <EffectList effects={describeDecisionEffects(record, outcome)} />
            </label>
          ))}
        </fieldset>
        <Field
          name="note"
          label="How do you know?"
          placeholder="For staff and the audit log"
          form={form}
          {...NOTE_FIELD_PROPS}
        />
        <Field
          name="result"
          label="For the receipt (optional)"
          placeholder="Such as an order number"
          maxLength={MAX_CASE_NOTE_CHARS}
          form={form}
        />
        <button className="button w-full">Settle this case</button>
      </PostForm>
    </RecordSection>
  );
}

/** For a case with no unknown outcome. */
export function CloseCaseForm({ record, form, next }: Props): ReactNode {
  const isLostReply = record.kind === "unheard_write";
  return (
    <RecordSection title={isLostReply ? "Tell them, then close it" : "Look into it, then close it"}>
      <EffectList
        effects={{
          records: "Closing changes nothing that was recorded.",
          block: "Nothing is blocked.",
          message: "None is sent.",
        }}
      />
      <PostForm
        action={getCaseActionPath(record, "resolve")}
        hidden={{ version: record.version, outcome: "happened", next }}
        className="space-y-3"
      >
        <Field
          name="note"
          label={isLostReply ? "How were they told?" : "What did you find?"}
          form={form}
          {...NOTE_FIELD_PROPS}
        />
        <button className="button w-full">Close this case</button>
      </PostForm>
    </RecordSection>
  );
}

export function ReopenCaseForm({ record, form, next }: Props): ReactNode {
  return (
    <>
      <p className="text-muted">
        If that was wrong, reopen it. That blocks another attempt, and tells them that we are
        checking. Only a person can then settle it.
      </p>
      <PostForm
        action={getCaseActionPath(record, "reopen")}
        hidden={{ version: record.version, next }}
        className="space-y-3"
      >
        <Field name="note" label="Why reopen it?" form={form} {...NOTE_FIELD_PROPS} />
        <button className="button-plain w-full">Reopen this case</button>
      </PostForm>
    </>
  );
}

export function CaseNoteForm({ record, form, next }: Props): ReactNode {
  return (
    <PostForm
      action={getCaseActionPath(record, "notes")}
      hidden={{ next }}
      className="space-y-2 pb-2"
    >
      <Field name="text" label="Add a note" form={form} {...NOTE_FIELD_PROPS} />
      <button className="button-plain">Save note</button>
    </PostForm>
  );
}
