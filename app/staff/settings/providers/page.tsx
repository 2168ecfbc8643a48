import { listProviders } from "@/lib/features/booking";
import { describeWeeklyHours } from "@/lib/shared/time/hours";
import { defineSettingsPage } from "../_define-settings-page";
import { ResourceList } from "../_resource-components";

export default defineSettingsPage(async ({ context }) => {
  const rows = (await listProviders(context)).map((provider) => ({
    ...provider,
    summary: describeWeeklyHours(provider.weeklyHours)
      .map(({ days, hours }) => `${days}: ${hours}`)
      .join("\n"),
    warning: provider.services.length === 0 && "No service",
  }));
  return {
    title: "Providers",
    lead: "The people whom customers book. A provider needs no sign-in.",
    content: <ResourceList kind="provider" rows={rows} />,
  };
});
