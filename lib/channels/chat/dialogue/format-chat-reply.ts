import { z } from "zod";
import { AppointmentListOutput, ServiceSearchOutput } from "@/lib/features/booking";
import { isPointerWithin, listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import type { TurnReply } from "@/lib/runtime/turn/turn-result";
import { isJsonObject, type JsonObject } from "@/lib/shared/json";
import { formatKeyAsLabel } from "@/lib/shared/text/humanize";

export const VERIFICATION_INSTRUCTIONS =
  "Please send the last four digits of your account number and your ZIP code, or your date of birth if we have no address for you. The statement code from a statement or receipt also works by itself.";

/** The fields that chat reads from the output of `verify_identity` and `account_summary`. */
const BalanceSummary = z.object({
  summary: z.string(),
  customer_share: z.number().default(0),
  offers: z.array(z.object({ description: z.string() })),
  other_schedules: z.unknown().optional(),
  next_step: z.string().optional(),
});

/** The fields that chat reads from the output of `business_info`. */
const BusinessInfo = z.object({
  hours: z.array(z.object({ days: z.string(), hours: z.string() })),
  address: z.string(),
  phone: z.string(),
});

function formatBalanceSummary(data: JsonObject): string {
  const {
    summary,
    offers,
    other_schedules: otherSchedules,
    customer_share: share,
    next_step: nextStep,
  } = BalanceSummary.parse(data);
  const choices = offers.map(
    ({ description }, index) =>
      `${index + 1}. ${formatKeyAsLabel(description.slice(0, 1))}${description.slice(1)}`,
  );
  const otherChoices = otherSchedules ? ["Or ask to pay weekly or every two weeks."] : [];
  if (choices.length > 0)
    return [`${summary} You can choose:`, ...choices, ...otherChoices].join("\n");
  // With no share to pay, `next_step` repeats `summary`.
  return share > 0 && nextStep ? `${summary} ${nextStep}` : summary;
}

const FORMATTERS_BY_TOOL_ID: NodeJS.Dict<(data: JsonObject) => string> = {
  business_info(data) {
    const { hours, address, phone } = BusinessInfo.parse(data);
    const lines = [...hours.map((each) => `${each.days}: ${each.hours}`), address, phone].filter(
      Boolean,
    );
    return lines.length > 0 ? lines.join("\n") : "I don't have our hours or address.";
  },
  search_services: (data) =>
    ServiceSearchOutput.parse(data)
      .services.map(({ name, length, price }) => `${name}: ${length}${price ? `, ${price}` : ""}`)
      .join("\n"),
  my_appointments: (data) =>
    AppointmentListOutput.parse(data)
      .appointments.map(({ service, person, when }) => `${service} for ${person}, ${when}`)
      .join("\n"),
  verify_identity: formatBalanceSummary,
  account_summary: formatBalanceSummary,
};

function formatMissingInputPrompt(tool: Tool, missing: string[]): string {
  if (tool.id === "verify_identity") return VERIFICATION_INSTRUCTIONS;
  if (missing.length === 1 && missing[0] === "/date") return "What day would suit you?";
  const titles = listInputFields(tool)
    .filter(({ pointer }) => missing.some((each) => isPointerWithin(pointer, each)))
    .map(({ pointer, schema }) =>
      typeof schema.title === "string" ? schema.title : formatKeyAsLabel(pointer.slice(1)),
    );
  return `I still need this: ${titles.join("; ")}.`;
}

/** Formats `reply` as text. Every fact comes from the reply's data. */
export function formatChatReply(reply: TurnReply, tool: Tool | undefined): string {
  if (reply.message !== undefined || !tool) return reply.message ?? "";
  if (reply.status === "needs_input") return formatMissingInputPrompt(tool, reply.missing);
  const data =
    reply.status === "completed" && tool.isBuiltIn && isJsonObject(reply.data) && reply.data;
  return (
    (data && FORMATTERS_BY_TOOL_ID[tool.id]?.(data)) ||
    (tool.kind === "read" ? `${tool.title}:` : `Done: ${tool.title}.`)
  );
}
