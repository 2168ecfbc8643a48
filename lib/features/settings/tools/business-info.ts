import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import { describeWeeklyHours } from "@/lib/shared/time/hours";

export const businessInfoTool = defineReadTool({
  id: "business_info",
  title: "Hours and contact details",
  description: "The business's opening hours, address and phone number.",
  input: z.strictObject({}),
  async run(_input, context) {
    const { name, address, phone, timeZone, openingHours } = await getSettings(context);
    const hours = openingHours.length === 0 ? [] : describeWeeklyHours(openingHours);
    return { ok: true, data: { name, address, phone, timeZone, hours } };
  },
});
