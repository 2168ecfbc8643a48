import type { Assignment } from "@/lib/platform/auth/assignment";
import type { StaffMember } from "@/lib/platform/auth/list-staff";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext } from "@/lib/platform/context/app-context";
import type { DbClient } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { RuntimeServices } from "@/lib/runtime/runtime-services";
import type { Result } from "@/lib/shared/result";

export interface InboxItem {
  id: string;
  /** The path of its page. */
  path: string;
  reference: string | null;
  /** Its kind or its status, for a badge. */
  label: string;
  tone: "plain" | "accent" | "caution" | "danger";
  /** Whom it concerns. */
  name: string;
  /** Why it is in the inbox. */
  reason: string;
  /** The next step or, once `closedAt` is set, how it was closed. */
  step: string;
  openedAt: Date;
  closedAt: Date | null;
  assignee: StaffMember | null;
}

/** A table whose rows are inbox items. It needs an `assigneeId` column, and a UUID-like `id`. */
export interface InboxSource {
  table: Prisma.ModelName;
  /** An index must return each kind's open rows in the order of this column. */
  openedAtColumn: string;
  closedAtColumn: string;
  isOpen: Prisma.Sql;
  /** Text columns with a trigram index. */
  searchColumns: string[];
  loadItems(db: DbClient, ids: string[]): Promise<InboxItem[]>;
  /** Replace the plain updates of `assigneeId`, for a record that has its own timeline. */
  assign?(
    services: RuntimeServices,
    actor: UserActor,
    id: string,
    assignment: Assignment,
  ): Promise<Result>;
  unassignAll?(context: CommandContext<UserActor>, assigneeId: string): Promise<void>;
}

export const INCLUDE_ASSIGNEE = { assignee: { select: { id: true, name: true, email: true } } };
