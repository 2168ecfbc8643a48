import type { ReactNode } from "react";
import { Badge } from "@/app/_components/badge";
import { PostForm } from "@/app/_components/post-form";
import { PinnedForm } from "@/app/staff/_workspace/pinned-form";
import type { InboxItem } from "@/lib/features/inbox";
import { getAssigneeVersion } from "@/lib/platform/auth/assignment";
import { getStaffDisplayName, type StaffMember } from "@/lib/platform/auth/list-staff";

interface Props {
  title: string;
  item: InboxItem;
  /** The formatted `item.openedAt`. */
  openedText: string;
  staff: StaffMember[];
  userId: string;
  returnPath: string;
}

export function RecordHeader({
  title,
  item,
  openedText,
  staff,
  userId,
  returnPath,
}: Props): ReactNode {
  const assigneeId = item.assignee?.id ?? null;
  const action = `/api/staff/inbox/${item.id}/assign`;
  const hidden = { assigneeVersion: getAssigneeVersion({ assigneeId }), next: returnPath };
  const buttonClass = "button-plain min-h-8 px-2.5 py-1 whitespace-nowrap";
  return (
    <div className="space-y-1.5">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      <div className="flex flex-wrap items-center gap-x-1.5 gap-y-2">
        <p className="mr-auto flex flex-wrap items-center gap-2 text-muted">
          <Badge tone={item.tone}>{item.label}</Badge>
          {[item.reference, openedText].filter(Boolean).join(" · ")}
        </p>
        <PinnedForm>
          <PostForm action={action} hidden={hidden} className="flex gap-1.5">
            <select
              key={assigneeId}
              id="assigneeId"
              name="assigneeId"
              aria-label="Assigned to"
              defaultValue={assigneeId ?? ""}
              className="input min-h-8 w-36 py-1 pl-2"
            >
              <option value="">Unassigned</option>
              {staff.map((member) => (
                <option key={member.id} value={member.id}>
                  {getStaffDisplayName(member)}
                </option>
              ))}
            </select>
            <button className={buttonClass}>Assign</button>
          </PostForm>
        </PinnedForm>
        {assigneeId !== userId && !item.closedAt && (
          <PostForm id="assign-to-me" action={action} hidden={{ ...hidden, assigneeId: userId }}>
            <button className={buttonClass} aria-keyshortcuts="a">
              Assign to me
            </button>
          </PostForm>
        )}
      </div>
    </div>
  );
}
