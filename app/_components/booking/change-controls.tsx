// The controls of a preview form. Each posts to the invoke route with the form's other fields, so
// a note that has been typed is kept.
import type { ReactNode } from "react";
import type { RenderContext } from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import { withQuery } from "@/app/_server/local-path";
import {
  ANY_PROVIDER,
  getRestartArguments,
  listAvailableSlots,
  listServiceProviders,
  SlotSearchInput,
  type SlotSearch,
} from "@/lib/features/booking";
import type { JsonObject } from "@/lib/shared/json";
import { resolveFlowSearch } from "./resolve-flow-search";

const INVOKE_PATH = "/api/runtime/invoke";

export interface ChangeOptions {
  /** The arguments that produce the current preview. */
  known: JsonObject;
  /** The arguments that reopen the slot picker. */
  pickerArguments: JsonObject;
  /** Null if the flow's arguments have become invalid. */
  search: SlotSearch | null;
}

export async function loadChangeOptions(
  { context, pending }: RenderContext,
  time: string | undefined,
): Promise<ChangeOptions> {
  const known = { ...(pending && getRestartArguments(pending)), time };
  const { date } = SlotSearchInput.parse(known);
  const result = await resolveFlowSearch(context, known);
  const search = result.ok ? result.data : null;
  const slots =
    search && date ? await listAvailableSlots(context, search, { from: date, to: date }) : [];
  // The runtime auto-selects a date's only slot, which would skip the picker, so `date` is omitted.
  const pickerArguments = { ...known, date: slots.length > 1 ? date : undefined, time: undefined };
  return { known, pickerArguments, search };
}

/** The back control of a booking preview. A new attendee has no id for a URL, so it posts instead. */
export function buildCalendarBack({
  known,
  pickerArguments,
  search,
}: ChangeOptions): Screen["back"] {
  const label = "Back to the calendar";
  const { date, person, name } = SlotSearchInput.parse(known);
  const service = search?.services[0];
  if (!search || !service || (name !== undefined && search.personId === null)) {
    const fields = { tool: "book", arguments: JSON.stringify(pickerArguments) };
    return { label, href: INVOKE_PATH, fields };
  }
  const { providerId, personId } = search;
  const query = {
    ...(date && { date }),
    ...(providerId && { provider: providerId }),
    ...((person ?? name) && personId && { person: personId }),
  };
  return { label, href: withQuery(`/services/${service.id}`, query) };
}

export function ChangeLabel({ fieldName }: { fieldName: string }): ReactNode {
  return (
    <>
      Change<span className="sr-only"> {fieldName}</span>
    </>
  );
}

export function ChangeTimeButton({ pickerArguments }: ChangeOptions): ReactNode {
  return (
    <button
      formAction={INVOKE_PATH}
      name="arguments"
      value={JSON.stringify(pickerArguments)}
      className="link"
    >
      <ChangeLabel fieldName="the time" />
    </button>
  );
}

/** Each button keeps the time. If that provider is not free then, the runtime offers other slots. */
export function ProviderChoices({ known, search }: ChangeOptions): ReactNode {
  const providers = listServiceProviders(search?.services ?? []);
  if (providers.length < 2) return null;
  return (
    <details className="border-t border-line pt-3">
      <summary className="link">Change the provider</summary>
      <div role="group" aria-label="Provider" className="flex flex-wrap gap-2 pt-3">
        {[{ id: ANY_PROVIDER, name: "Any provider" }, ...providers].map(({ id, name }) => (
          <button
            key={id}
            formAction={INVOKE_PATH}
            name="arguments"
            value={JSON.stringify({ ...known, provider: id })}
            aria-pressed={id === (search?.providerId ?? ANY_PROVIDER)}
            className="chip"
          >
            {name}
          </button>
        ))}
      </div>
    </details>
  );
}
