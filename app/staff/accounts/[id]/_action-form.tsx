import type { ReactNode } from "react";
import { Field, type FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";
import { MAX_TEXT_CHARS } from "@/app/_server/field-schemas";

interface Props {
  /** Identifies this form among those on the page, to restore it after a rejected submission. */
  id: string;
  action: string;
  hidden?: NodeJS.Dict<string>;
  summary: string;
  effect: string;
  label: string;
  button: string;
  form: FormState | null;
}

/** A collapsed form with a description of its effect, a note field and a submit button. */
export function AccountActionForm({
  id,
  action,
  hidden,
  summary,
  effect,
  label,
  button,
  form,
}: Props): ReactNode {
  const rejectedForm = form?.values.formId === id ? form : null;
  return (
    <details open={rejectedForm !== null}>
      <summary className="link py-1 text-sm">{summary}</summary>
      <PostForm
        action={action}
        hidden={{ ...hidden, formId: id }}
        className="mt-2 space-y-3 rounded-lg bg-paper p-4"
      >
        <p className="text-sm">{effect}</p>
        <Field
          name="note"
          id={rejectedForm ? "note" : `note-${id}`}
          label={label}
          maxLength={MAX_TEXT_CHARS}
          autoComplete="off"
          required
          form={rejectedForm}
        />
        <button className="button-plain">{button}</button>
      </PostForm>
    </details>
  );
}
