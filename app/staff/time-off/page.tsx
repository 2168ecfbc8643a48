import { Badge } from "@/app/_components/badge";
import { EmptyState } from "@/app/_components/empty-state";
import { Field } from "@/app/_components/field";
import { Section } from "@/app/_components/section";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { loadTimeOffOverview } from "@/lib/features/booking";
import { FrontDeskForm } from "../_front-desk/front-desk-form";
import { CALENDAR_PATH, getTimeOffPath } from "../_front-desk/paths";
import { ProvidersEmptyState } from "../_front-desk/providers-empty-state";
import { CONFLICTS_PATH } from "../conflicts/_paths";
import { describeTimeOff } from "./_describe-time-off";

export default defineStaffPage(
  { access: "staff" },
  async ({ context, business: { timeZone }, form }) => {
    const { timeOffList, activeProviders, conflictCount } = await loadTimeOffOverview(context);
    const options = activeProviders.map(({ id, name }) => ({
      value: id,
      label: name,
    }));
    return {
      title: "Time off",
      lead: "Nobody can book a provider during their time off. If someone is sick, add their time off to reschedule or cancel their appointments together.",
      back: { href: CALENDAR_PATH, label: "Schedule" },
      actions: (
        <a href={CONFLICTS_PATH} className="button-plain">
          Appointments to reschedule
          <Badge tone={conflictCount > 0 ? "caution" : "plain"}>{conflictCount}</Badge>
        </a>
      ),
      width: "wide",
      content:
        options.length + timeOffList.length === 0 ? (
          <ProvidersEmptyState role={context.actor.role} />
        ) : (
          <div className="grid items-start gap-6 lg:grid-cols-2">
            {timeOffList.length === 0 ? (
              <EmptyState title="No time off is planned">
                Add some, and the appointments that it affects are listed.
              </EmptyState>
            ) : (
              <ul className="rows">
                {timeOffList.map((timeOff) => (
                  <li key={timeOff.id}>
                    <a href={getTimeOffPath(timeOff.id)} className="row grid-cols-[1fr_auto]">
                      <span>
                        <span className="block font-semibold">{timeOff.provider.name}</span>
                        <span className="block text-sm text-muted">
                          {describeTimeOff(timeOff, timeZone)}
                        </span>
                      </span>
                      {timeOff.conflictCount > 0 && (
                        <Badge tone="caution">{timeOff.conflictCount} to reschedule</Badge>
                      )}
                    </a>
                  </li>
                ))}
              </ul>
            )}
            <Section title="Add time off">
              <FrontDeskForm action="time-off" className="space-y-4">
                <Field name="providerId" label="Provider" options={options} required form={form} />
                <div className="grid items-end gap-4 sm:grid-cols-2">
                  <Field name="firstDate" label="First day" type="date" required form={form} />
                  <Field name="startTime" label="From (optional)" type="time" form={form} />
                  <Field name="lastDate" label="Last day (optional)" type="date" form={form} />
                  <Field name="endTime" label="Until (optional)" type="time" form={form} />
                </div>
                <p className="text-sm text-muted">Leave the times empty for whole days.</p>
                <button className="button">Add time off</button>
              </FrontDeskForm>
            </Section>
          </div>
        ),
    };
  },
);
