import { z } from "zod";
import { defineRoute } from "@/app/_server/define-route";
import { LocalPath } from "@/app/_server/local-path";
import { findPeople } from "@/app/staff/_front-desk/find-people";
import { PEOPLE_PATH } from "@/app/staff/_front-desk/paths";
import { createPerson } from "@/lib/features/people";
import { PersonInput } from "./_person-input";

export const GET = defineRoute(
  { access: "staff", input: z.object({ q: z.string().max(200).default("") }) },
  async ({ context, input }) => ({ json: await findPeople(context, input.q) }),
);

export const POST = defineRoute(
  // `next` is a path prefix, to which the new person's id is appended.
  { access: "staff", form: PersonInput.extend({ next: LocalPath.optional() }) },
  async ({ context, input }) => {
    const result = await createPerson(context, input);
    if (!result.ok) return result;
    return { json: result.data, page: (input.next ?? `${PEOPLE_PATH}/`) + result.data.id };
  },
);
