import { Notice } from "@/app/_components/notice";
import { TIME_OFF_PATH } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { listProviders, listRooms } from "@/lib/features/booking";
import { formatDate } from "@/lib/shared/time/format-time";
import { renderConflictList } from "./_conflict-list";
import { ConflictQuery, CONFLICTS_PATH, getConflictsPath } from "./_paths";

export default defineStaffPage({ access: "staff" }, async (call) => {
  const { context, query } = call;
  const filter = ConflictQuery.parse(query);
  const { providerId, roomId, date } = filter;
  const filterLabels = [
    providerId && (await listProviders(context)).find(({ id }) => id === providerId)?.name,
    roomId && (await listRooms(context)).find(({ id }) => id === roomId)?.name,
    date && formatDate(date),
  ].filter(Boolean);
  return {
    title: "Appointments to reschedule",
    lead:
      filterLabels.length > 0 ? (
        <>
          {filterLabels.join(", ")}.{" "}
          <a href={CONFLICTS_PATH} className="link print:hidden">
            Show all
          </a>
        </>
      ) : (
        "Each stays booked until you reschedule or cancel it."
      ),
    back: { href: TIME_OFF_PATH, label: "Time off" },
    notice: query.done === "saved" && (
      <Notice tone="caution">
        <p>
          Your change is in effect. It did not reschedule or cancel any appointment, and nobody has
          been told.
        </p>
      </Notice>
    ),
    width: "wide",
    isLive: true,
    content: await renderConflictList(call, filter, getConflictsPath(filter)),
  };
});
