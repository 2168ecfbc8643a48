import { notFoundScreen } from "@/app/_components/http-error-screens";
import { listStaffRoles } from "@/lib/features/settings";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import { defineSettingsPage, SETTINGS_PATH } from "../../../_define-settings-page";
import { SettingsButton } from "../../../_settings-form";

const RETURN_PATH = `${SETTINGS_PATH}/staff`;

export default defineSettingsPage(async ({ context, actor, params }) => {
  const member = (await listStaffRoles(context)).find(({ id }) => id === params.id);
  if (!member || member.id === actor.id) return notFoundScreen;
  const name = getStaffDisplayName(member);
  return {
    title: `Remove ${name} from the staff?`,
    back: { href: RETURN_PATH, label: "Staff" },
    content: (
      <div className="card space-y-4">
        <ul className="list-disc space-y-1 pl-5">
          <li>{member.email} is signed out everywhere and can no longer open staff pages.</li>
          <li>Inbox items that are assigned to them stay open and become unassigned.</li>
          <li>
            If they are a provider, their calendar feed stops. Their appointments stay booked.
          </li>
          <li>The audit log keeps what they did. You can invite them again later.</li>
        </ul>
        <div className="actions">
          <SettingsButton
            name="role"
            hidden={{ id: member.id, role: "customer", version: member.version }}
            returnPath={RETURN_PATH}
            className="button-danger"
          >
            Remove {name}
          </SettingsButton>
          <a href={RETURN_PATH} className="button-plain">
            Keep on the staff
          </a>
        </div>
      </div>
    ),
  };
});
