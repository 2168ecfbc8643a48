import { notFoundScreen } from "@/app/_components/http-error-screens";
import { defineSettingsPage, SETTINGS_PATH } from "@/app/staff/settings/_define-settings-page";
import { NameField } from "@/app/staff/settings/_fields";
import { ArchiveSection } from "@/app/staff/settings/_resource-components";
import { SettingsForm } from "@/app/staff/settings/_settings-form";
import { listRooms } from "@/lib/features/booking";

const RETURN_PATH = `${SETTINGS_PATH}/rooms`;

export default defineSettingsPage(async ({ context, params, query, form }) => {
  const room = (await listRooms(context)).find(({ id }) => id === params.id);
  if (!room && params.id !== "new") return notFoundScreen;
  return {
    title: room?.name ?? "Add a room",
    back: { href: RETURN_PATH, label: "Rooms" },
    content: (
      <>
        <div className="card">
          <SettingsForm
            name="room"
            submitLabel="Save room"
            returnPath={RETURN_PATH}
            hidden={{ id: room?.id, version: room?.version }}
            query={query}
          >
            <NameField value={room?.name} form={form} />
          </SettingsForm>
        </div>
        {room && <ArchiveSection kind="room" resource={room} />}
      </>
    ),
  };
});
