import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { toFailure, toSuccess, type Failure, type Result } from "@/lib/shared/result";
import { lockPeople } from "./apply-person-changes";
import type { Person } from "./list-people";

export const PersonRef = z.object({ id: z.string() });
export type PersonRef = z.infer<typeof PersonRef>;

export interface PersonCommandInput {
  /** The idempotency key. */
  nonce: string;
  /** The person's `version` when the form was rendered. */
  version: number;
}

export const PERSON_CHANGED: Failure = toFailure(
  "CHANGED",
  "That person's record was changed after you opened this page. Look at it again first.",
);

/**
 * Runs `handler` on person `id` under its row lock, once per `input`. Fails with `PERSON_CHANGED`
 * if `input.version` is stale or a merge has deleted the person. It also locks the people `relatedIds`.
 */
export function executePersonCommand(
  root: RootContext<UserActor>,
  {
    name,
    id,
    input,
    relatedIds = [],
  }: { name: string; id: string; input: PersonCommandInput; relatedIds?: string[] },
  handler: (context: CommandContext<UserActor>, person: Person) => Promise<Result>,
): Promise<Result<PersonRef>> {
  return executeCommand<UserActor, Result<PersonRef>>(
    root,
    async (context) => {
      const person = await context.db.person.findFirst({ where: { id, version: input.version } });
      if (!person) return PERSON_CHANGED;
      const result = await handler(context, person);
      return result.ok ? toSuccess({ id }) : result;
    },
    {
      idempotency: deduplicateRequest({ name, input: [id, input], data: PersonRef }),
      lock: (context) => lockPeople(context, [id, ...relatedIds]),
    },
  );
}
