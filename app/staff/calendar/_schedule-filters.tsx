"use client";

import Form from "next/form";
import { useRouter } from "next/navigation";
import { useEffect, useRef, type ReactNode } from "react";
import { tinykeys } from "tinykeys";
import { CALENDAR_PATH } from "../_front-desk/paths";
import type { ScheduleParams } from "./_schedule-params";

/** Typing a date changes the input's value with each digit. */
const SUBMIT_DELAY_MS = 350;

const INPUT_CLASSES = "input min-h-8! rounded-md! py-0! text-sm";

/** The date and the provider. With JavaScript, a change submits the form. */
export function ScheduleFilters({
  params,
  providers,
}: {
  params: ScheduleParams;
  providers: { id: string; name: string }[];
}): ReactNode {
  const formRef = useRef<HTMLFormElement>(null);
  const dateRef = useRef<HTMLInputElement>(null);
  const providerRef = useRef<HTMLSelectElement>(null);
  const timerRef = useRef<number>(undefined);
  // A `key` would also reset the inputs, but would take their focus.
  useEffect(() => {
    if (dateRef.current && dateRef.current.value !== params.date)
      dateRef.current.value = params.date;
    if (providerRef.current) providerRef.current.value = params.provider ?? "";
  }, [params.date, params.provider]);

  const scheduleSubmit = (): void => {
    clearTimeout(timerRef.current);
    timerRef.current = window.setTimeout(() => {
      if (formRef.current?.checkValidity()) formRef.current.requestSubmit();
    }, SUBMIT_DELAY_MS);
  };
  return (
    <Form
      ref={formRef}
      action={CALENDAR_PATH}
      prefetch={false}
      scroll={false}
      onChange={scheduleSubmit}
      className="flex min-w-0 gap-2 max-md:w-full"
    >
      {params.view && <input type="hidden" name="view" value={params.view} />}
      {params.by && <input type="hidden" name="by" value={params.by} />}
      <input
        ref={dateRef}
        type="date"
        name="date"
        aria-label="Go to date"
        defaultValue={params.date}
        min="1971-01-01"
        max="2999-12-31"
        required
        className={`${INPUT_CLASSES} min-w-0 px-2! md:w-33!`}
      />
      {providers.length > 1 && !params.by && (
        <select
          ref={providerRef}
          name="provider"
          aria-label="Show"
          defaultValue={params.provider ?? ""}
          className={`${INPUT_CLASSES} min-w-0 md:w-33!`}
        >
          <option value="">Everyone</option>
          {providers.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <noscript>
        <button className="toolbar-button">Go</button>
      </noscript>
    </Form>
  );
}

/** Navigates to `pathsByKey[key]` when `key` is pressed outside a field. */
export function ScheduleShortcuts({ pathsByKey }: { pathsByKey: Record<string, string> }): null {
  const router = useRouter();
  useEffect(() => {
    const bindings = Object.entries(pathsByKey).map(([key, path]) => {
      const navigate = ({ target }: KeyboardEvent): void => {
        // Leaving the date would discard what was entered in the panel or a dialog.
        if (target instanceof Element && target.closest("[data-panel], [role=dialog], dialog"))
          return;
        router.push(path, { scroll: false });
      };
      return [key, navigate] as const;
    });
    return tinykeys(window, Object.fromEntries(bindings));
  }, [pathsByKey, router]);
  return null;
}
