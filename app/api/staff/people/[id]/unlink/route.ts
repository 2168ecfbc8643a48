import { z } from "zod";
import { getPersonPath } from "@/app/staff/_front-desk/paths";
import { unlinkPerson } from "@/lib/features/people/login-link";
import { NonNegativeInteger, defineFrontDeskRoute } from "@/app/api/staff/_define-front-desk-route";

export const POST = defineFrontDeskRoute({
  name: "desk_unlink_person",
  input: z.object({ version: NonNegativeInteger }),
  write: (desk, { version }, id) => unlinkPerson(desk, { id, version }),
  page: ({ id }: { id: string }) => getPersonPath(id),
});
