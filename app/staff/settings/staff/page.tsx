import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { Field } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import { getInvitationStatus, listStaffRoles } from "@/lib/features/settings";
import { getStaffDisplayName } from "@/lib/platform/auth/list-staff";
import type { Role } from "@/lib/platform/context/actor";
import type { JobStatus } from "@/lib/platform/jobs/job";
import { defineSettingsPage, SETTINGS_PATH } from "../_define-settings-page";
import { ROW_BUTTON_CLASS, SettingsButton, SettingsForm } from "../_settings-form";
import { renderProviderSections } from "./_provider-sections";

const RETURN_PATH = `${SETTINGS_PATH}/staff`;

const ROLE_OPTIONS = [
  { value: "support", label: "Support" },
  { value: "owner", label: "Owner" },
  { value: "provider", label: "Provider" },
];

const INVITATION_PROBLEMS = new Map<JobStatus | null, string>([
  ["retrying", "The invitation has not gone out yet. We keep trying."],
  ["failed", "The invitation was not delivered. Check the address."],
]);

export default defineSettingsPage(async (call) => {
  const { context, actor, query, form } = call;
  const { providerField, sections } = await renderProviderSections(call);
  const rows = await Promise.all(
    (await listStaffRoles(context)).map(async (member) => {
      const problem = INVITATION_PROBLEMS.get(await getInvitationStatus(context, member.id));
      const isOwner = member.role === "owner";
      const renderButton = (role: Role, label: string): ReactNode => (
        <SettingsButton
          name="role"
          hidden={{ id: member.id, role, version: member.version }}
          returnPath={RETURN_PATH}
        >
          {label}
          <span className="sr-only">: {getStaffDisplayName(member)}</span>
        </SettingsButton>
      );
      return (
        <li key={member.id} className="row sm:grid-cols-[1fr_auto]">
          <div>
            <span className="mr-2 font-semibold">{getStaffDisplayName(member)}</span>
            <Badge tone={isOwner ? "accent" : "plain"}>
              {ROLE_OPTIONS.find(({ value }) => value === member.role)?.label}
            </Badge>
            <p className="text-sm text-muted">{member.name ? member.email : "Invited"}</p>
            {problem && (
              <p className="text-sm font-medium text-danger">
                {problem}{" "}
                <a href="/staff/status" className="link">
                  See why, or retry
                </a>
              </p>
            )}
          </div>
          {/* Only another owner can demote the actor, which proves that an owner can still sign in. */}
          {member.id === actor.id ? (
            <p className="text-sm text-muted">You</p>
          ) : (
            <div className="flex gap-5">
              {member.role === "support"
                ? renderButton("owner", "Make owner")
                : renderButton("support", "Make support")}
              {member.role === "support" && renderButton("provider", "Make provider")}
              <a
                href={`${RETURN_PATH}/${member.id}/remove`}
                className={`${ROW_BUTTON_CLASS} inline-flex items-center`}
              >
                Remove<span className="sr-only">: {getStaffDisplayName(member)}</span>
              </a>
            </div>
          )}
        </li>
      );
    }),
  );
  return {
    title: "Staff",
    lead: "Who can sign in to these pages, and what they can do.",
    content: (
      <>
        <ul className="rows">{rows}</ul>
        <Section title="Invite someone">
          <SettingsForm
            name="invite"
            submitLabel="Send invitation"
            returnPath={RETURN_PATH}
            query={query}
          >
            <Field
              name="email"
              label="Email address"
              type="email"
              required
              autoComplete="off"
              form={form}
            />
            <Field
              name="role"
              label="Role"
              hint="Support does the daily work. Only an owner changes settings or writes off debt."
              options={ROLE_OPTIONS}
              form={form}
            />
            {providerField}
          </SettingsForm>
        </Section>
        {sections}
      </>
    ),
  };
});
