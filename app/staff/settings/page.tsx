import { SETTINGS_LINK_GROUPS } from "@/app/staff/_workspace/settings-navigation";
import { defineSettingsPage } from "./_define-settings-page";

export default defineSettingsPage(() => ({
  title: "Settings",
  back: undefined,
  width: "wide",
  content: (
    <div className="grid items-start gap-6 xl:grid-cols-3">
      {Object.entries(SETTINGS_LINK_GROUPS).map(([group, links]) => (
        <section key={group} className="space-y-2">
          <h2>{group}</h2>
          <ul className="rows">
            {links.map(({ href, title, description }) => (
              <li key={href}>
                <a href={href} className="row gap-y-0 py-2.5">
                  <span className="font-medium">{title}</span>
                  <span className="text-sm text-muted">{description}</span>
                </a>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  ),
}));
