import { listRooms } from "@/lib/features/booking";
import { defineSettingsPage } from "../_define-settings-page";
import { joinNames, ResourceList } from "../_resource-components";

export default defineSettingsPage(async ({ context }) => {
  const rows = (await listRooms(context)).map((room) => ({
    ...room,
    summary: joinNames(room.services) || "No service needs it yet",
  }));
  return {
    title: "Rooms",
    lead: "A room or a chair takes one appointment at a time. Add it here, then tick it on the services that need it.",
    content: <ResourceList kind="room" rows={rows} />,
  };
});
