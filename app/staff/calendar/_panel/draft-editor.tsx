"use client";

import { useRouter } from "next/navigation";
import {
  createContext,
  use,
  useEffect,
  useRef,
  useState,
  useTransition,
  type ComponentProps,
  type ReactNode,
  type SyntheticEvent,
} from "react";

const PendingContext = createContext(false);

interface Props {
  action: string;
  /** Identifies the request's query. A render with the same `draftKey` is ignored. */
  draftKey: string;
  /** The current value of each named control in `fields`. */
  values: NodeJS.Dict<string>;
  /** The controls of a GET form, which is submitted on each change. */
  fields: ReactNode;
  children: ReactNode;
}

/**
 * A draft whose state is in the URL. It ignores live renders, which could otherwise make a button
 * approve a conflict or a revision that the user has not read.
 */
export function DraftEditor(props: Props): ReactNode {
  const router = useRouter();
  const formRef = useRef<HTMLFormElement>(null);
  const [isPending, startTransition] = useTransition();
  const [snapshot, setSnapshot] = useState(props);
  if (snapshot.draftKey !== props.draftKey) setSnapshot(props);
  const { action, values, fields, children } = snapshot;

  // The controls are uncontrolled, and a link can change their values.
  useEffect(() => {
    if (isPending) return;
    for (const [name, value = ""] of Object.entries(values)) {
      const control = formRef.current?.elements.namedItem(name);
      const isField = control instanceof HTMLInputElement || control instanceof HTMLSelectElement;
      if (isField && control !== document.activeElement) control.value = value;
    }
  }, [values, isPending]);

  const submitDraft = (event: SyntheticEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const query = new URLSearchParams();
    for (const [name, value] of new FormData(event.currentTarget))
      if (typeof value === "string") query.set(name, value);
    startTransition(() => {
      router.replace(`${action}?${query.toString()}`, { scroll: false });
    });
  };
  const submitChange = ({ target, currentTarget }: SyntheticEvent<HTMLFormElement>): void => {
    const isSearchText = target instanceof HTMLInputElement && target.role === "combobox";
    if (!isSearchText && currentTarget.checkValidity()) currentTarget.requestSubmit();
  };

  return (
    <PendingContext value={isPending}>
      <form
        ref={formRef}
        action={action}
        onSubmit={submitDraft}
        onChange={submitChange}
        className="space-y-3"
      >
        {fields}
        {/* The default button, without which Enter does not submit a form that has several fields. */}
        <button className="button-plain hidden w-full noscript:inline-flex">Update</button>
      </form>
      <div aria-busy={isPending} className="space-y-4 transition-opacity aria-busy:opacity-60">
        {children}
      </div>
    </PendingContext>
  );
}

/** Disabled while the draft's fields are ahead of its rendered preview. */
export function DraftSubmitButton(props: ComponentProps<"button">): ReactNode {
  return <button {...props} disabled={use(PendingContext)} />;
}
