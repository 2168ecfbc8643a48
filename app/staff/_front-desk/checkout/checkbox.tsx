import type { ReactNode } from "react";
import type { FormState } from "@/app/_components/field";

interface Props {
  name: string;
  form: FormState | null;
  children: ReactNode;
}

/** Unchecked, unless the rejected `form` had it checked. */
export function Checkbox({ name, form, children }: Props): ReactNode {
  return (
    <label className="choice">
      <input
        type="checkbox"
        name={name}
        defaultChecked={form?.values[name] === "on"}
        className="size-5 shrink-0 accent-accent"
      />
      <span className="min-w-0">{children}</span>
    </label>
  );
}
