import type { Screen } from "@/app/_components/screen";
import { ACCOUNT_GRANT } from "@/lib/features/billing";
import { isPointerWithin, listInputFields } from "@/lib/runtime/tools/input-fields";
import type { Tool } from "@/lib/runtime/tools/tool";
import { CancelFlowButton } from "./cancel-flow-button";
import { ToolForm } from "./tool-form";
import type { RenderContext, ReplyWithStatus } from "./tool-views";

export function renderInputScreen(
  reply: ReplyWithStatus<"needs_input">,
  { pending, business }: RenderContext,
  tool?: Tool,
): Screen {
  const missingFields = (tool ? listInputFields(tool) : []).filter(({ pointer }) =>
    reply.missing.some((missing) => isPointerWithin(pointer, missing)),
  );
  return {
    title: tool?.title ?? "A few more details",
    lead: reply.message,
    content: (
      <>
        {tool && (
          <ToolForm
            timeZone={business.timeZone}
            tool={tool.id}
            fields={missingFields}
            known={pending?.arguments ?? {}}
            accountId={pending?.expectedGrants?.[ACCOUNT_GRANT]}
          />
        )}
        <CancelFlowButton />
      </>
    ),
  };
}
