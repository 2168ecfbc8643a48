import { notFoundScreen } from "@/app/_components/http-error-screens";
import { FrontDeskForm } from "@/app/staff/_front-desk/front-desk-form";
import { getTimeOffPath, TIME_OFF_PATH } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import { renderConflictList } from "@/app/staff/conflicts/_conflict-list";
import { findTimeOff } from "@/lib/features/booking";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { toTimeInterval } from "@/lib/shared/time/intervals";
import { describeTimeOff } from "../_describe-time-off";

export default defineStaffPage({ access: "staff" }, async (call) => {
  const timeOff = await findTimeOff(call.context, call.params.id ?? "");
  if (!timeOff) return notFoundScreen;
  const filter = { providerId: timeOff.providerId, interval: toTimeInterval(timeOff) };
  return {
    title: `Time off for ${wrapBidiIsolate(timeOff.provider.name)}`,
    lead: describeTimeOff(timeOff, call.business.timeZone),
    back: { href: TIME_OFF_PATH, label: "Time off" },
    width: "wide",
    isLive: true,
    actions: (
      <PinnedForm key={timeOff.id}>
        <FrontDeskForm action={`time-off/${timeOff.id}/remove`}>
          <button className="button-plain">Remove this time off</button>
        </FrontDeskForm>
      </PinnedForm>
    ),
    content: await renderConflictList(call, filter, getTimeOffPath(timeOff.id)),
  };
});
