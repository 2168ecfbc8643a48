import { STAFF_ROLES, type Role } from "@/lib/platform/context/actor";
import type { DbClient } from "@/lib/platform/db/client";

export interface StaffMember {
  id: string;
  name: string | null;
  email: string;
}

export function getStaffDisplayName({ name, email }: Omit<StaffMember, "id">): string {
  return name ?? email;
}

export function listStaff(
  db: DbClient,
  roles: Role[] = STAFF_ROLES,
): Promise<(StaffMember & { role: Role })[]> {
  return db.user.findMany({
    where: { role: { in: roles } },
    select: { id: true, name: true, email: true, role: true },
    orderBy: { name: "asc" },
  });
}
