import type { Role } from "@/lib/platform/context/actor";

export const MY_SCHEDULE_PATH = "/staff/my-schedule";

/** The first page for each role after signing in. */
export const HOME_PATHS = {
  customer: "/",
  provider: MY_SCHEDULE_PATH,
  support: "/staff/calendar",
  owner: "/staff/calendar",
} satisfies Record<Role, string>;
