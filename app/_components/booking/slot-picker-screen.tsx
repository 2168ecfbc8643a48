import { Notice } from "@/app/_components/notice";
import { InvokeForm } from "@/app/_components/post-form";
import { buildCancelFlowBack, CancelFlowButton } from "@/app/_components/result/cancel-flow-button";
import { renderErrorScreen } from "@/app/_components/result/error-screen";
import { SelectionForm } from "@/app/_components/result/selection-screen";
import type { RenderContext, ReplyWithStatus } from "@/app/_components/result/tool-views";
import type { Screen } from "@/app/_components/screen";
import {
  getAppointmentPath,
  getRestartArguments,
  listServiceProviders,
  loadMonthAvailability,
  SLOT_QUESTION,
  SlotSearchInput,
  toBookingToolFailure,
  type SlotSearch,
} from "@/lib/features/booking";
import type { ToolInvocation } from "@/lib/runtime/errors";
import type { Failure } from "@/lib/shared/result";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatTimeZone } from "@/lib/shared/time/format-time";
import { MonthCalendar } from "./month-calendar";
import { resolveFlowSearch } from "./resolve-flow-search";
import { formatDurationAndPrice } from "./service-list";
import { ProviderFilter, SlotPicker, YearMonth } from "./slot-picker";

/** For arguments that became invalid during the flow, such as a canceled appointment. */
function renderBookingErrorScreen(
  failure: Failure,
  retry: ToolInvocation,
  renderContext: RenderContext,
): Screen {
  const { error } = toBookingToolFailure(failure);
  const details = error.details?.problems && { ...error.details, retry };
  return renderErrorScreen(
    { ...error, details },
    renderContext,
    renderContext.app.runtime.catalog.tools.get(retry.tool),
  );
}

function getSlotPickerHeading(
  tool: string,
  { services }: SlotSearch,
  { appointment }: SlotSearchInput,
  currency: string,
): Omit<Screen, "content"> {
  const service = services.length === 1 ? services[0] : undefined;
  if (tool !== "reschedule") {
    return {
      title: "Choose a time",
      lead:
        service &&
        `${wrapBidiIsolate(service.name)} · ${formatDurationAndPrice(service, currency)}`,
    };
  }
  const href = appointment ? getAppointmentPath(appointment) : "/appointments";
  return {
    title: "Choose a new time",
    lead: service?.name,
    back: buildCancelFlowBack("Keep the current time", href),
  };
}

/** Returns null unless the flow needs a date or a slot. */
export async function renderSlotPickerScreen(
  reply: ReplyWithStatus<"needs_input" | "needs_selection">,
  renderContext: RenderContext,
): Promise<Screen | null> {
  const { pending, context, business, query } = renderContext;
  const selection = reply.status === "needs_selection" ? reply.selection : null;
  const needsSlot =
    reply.status === "needs_input"
      ? reply.missing.includes("/date")
      : pending?.choosingFrom === "availability";
  if (!pending || !needsSlot) return null;

  const known = getRestartArguments(pending);
  const { date } = SlotSearchInput.parse(known);
  const tool = pending.toolId;
  const result = await resolveFlowSearch(context, known);
  if (!result.ok)
    return renderBookingErrorScreen(result, { tool, arguments: known }, renderContext);
  const search = result.data;

  const requestedMonth = YearMonth.safeParse(query.month).data ?? date?.slice(0, 7);
  const view = await loadMonthAvailability(context, search, requestedMonth);
  const selectedDate = selection ? date : undefined;
  const providers = listServiceProviders(search.services);
  const warning = reply.message?.replace(SLOT_QUESTION, "").trim();

  return {
    ...getSlotPickerHeading(tool, search, known, business.currency),
    notice: warning && <Notice tone="caution">{warning}</Notice>,
    width: "wide",
    content: (
      <>
        {providers.length > 1 && (
          <InvokeForm tool={tool} known={{ ...known, time: undefined }}>
            <ProviderFilter
              fieldName="arguments.provider"
              providers={providers}
              providerId={search.providerId}
            />
          </InvokeForm>
        )}
        <SlotPicker
          calendar={
            <InvokeForm tool={tool} known={{ ...known, time: undefined }} anchor="times">
              <MonthCalendar {...view} selectedDate={selectedDate} fieldName="arguments.date" />
            </InvokeForm>
          }
          selectedDate={selectedDate}
          timeZoneName={formatTimeZone(business.timeZone, context.now)}
          hasAvailableDates={view.slots.length > 0}
        >
          {selection && <SelectionForm selection={selection} compact />}
        </SlotPicker>
        <CancelFlowButton />
      </>
    ),
  };
}
