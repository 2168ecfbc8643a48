import type { ReactNode } from "react";
import type { FormState } from "@/app/_components/field";
import { PostForm } from "@/app/_components/post-form";

export const ROW_BUTTON_CLASS = "link min-h-8 text-sm";

interface SettingsButtonProps {
  /** The form posts to /api/staff/settings/<name>. */
  name: string;
  /** The path to redirect to after saving. */
  returnPath: string;
  hidden?: NodeJS.Dict<string>;
  className?: string;
  children: ReactNode;
}

/** A form that has only `hidden` fields and a button. */
export function SettingsButton({
  name,
  returnPath,
  hidden,
  className = ROW_BUTTON_CLASS,
  children,
}: SettingsButtonProps): ReactNode {
  return (
    <PostForm action={`/api/staff/settings/${name}`} hidden={{ ...hidden, then: returnPath }}>
      <button className={className}>{children}</button>
    </PostForm>
  );
}

interface SettingsFormProps extends Omit<SettingsButtonProps, "className"> {
  submitLabel: string;
  /** The page's query. With `from=setup`, the setup page replaces `returnPath`. */
  query: NodeJS.Dict<string>;
}

export function SettingsForm({
  name,
  returnPath,
  hidden,
  submitLabel,
  query,
  children,
}: SettingsFormProps): ReactNode {
  return (
    <PostForm
      action={`/api/staff/settings/${name}`}
      hidden={{ ...hidden, form: name, then: query.from === "setup" ? "/staff/setup" : returnPath }}
      className="flex flex-col gap-5"
    >
      {children}
      <button className="button sm:self-start">{submitLabel}</button>
    </PostForm>
  );
}

/** On a page with several forms, returns `form` only if the form called `name` was submitted. */
export function selectFormState(form: FormState | null, name: string): FormState | null {
  return form?.values.form === name ? form : null;
}

/** Expanded after a rejected submission, so that no field error is hidden. */
export function CollapsedFields({
  summary,
  form,
  children,
}: {
  summary: string;
  form: FormState | null;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={form !== null}>
      <summary className="link py-1">{summary}</summary>
      <div className="flex flex-col gap-5 pt-4">{children}</div>
    </details>
  );
}
