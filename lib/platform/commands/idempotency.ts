import { hash, randomUUID } from "node:crypto";
import { z } from "zod";
import { getActorKey, type UserActor } from "@/lib/platform/context/actor";
import { toJsonColumn } from "@/lib/platform/db/json-column";
import { toSuccess, type Result } from "@/lib/shared/result";
import type { IdempotencyGuard } from "./execute-command";

interface IdempotentRequest<Data> {
  /** The command's name in the journal. */
  name: string;
  /** The whole input, including the form's `nonce`. */
  input: unknown;
  /** Parses the stored result's `data` when the request is repeated. */
  data: z.ZodType<Data>;
}

/** Stored keys have this prefix, so it never changes. */
const KEY_PREFIX = "desk:";

/** The same input from the same user gets the first result, which the journal stores. */
export function deduplicateRequest<Data>(
  request: IdempotentRequest<Data>,
): IdempotencyGuard<UserActor, Result<Data>> {
  const calculateKey = (actor: UserActor): string =>
    KEY_PREFIX +
    hash("sha256", JSON.stringify([getActorKey(actor), request.name, request.input]), "base64url");

  return {
    async claim({ db, actor, now }) {
      const approvalKey = calculateKey(actor);
      // A concurrent insert of the same key waits here until the other transaction ends.
      const { count } = await db.execution.createMany({
        skipDuplicates: true,
        data: {
          id: randomUUID(),
          approvalKey,
          // Not the record's lock key: an open case warns staff, but does not block them.
          lockKey: approvalKey,
          toolId: request.name,
          actor: getActorKey(actor),
          sessionId: actor.sessionId,
          channel: "web",
          preview: {},
          state: "claimed",
          createdAt: new Date(now),
        },
      });
      if (count === 1) return null;
      const { outcome } = await db.execution.findUniqueOrThrow({ where: { approvalKey } });
      return toSuccess(request.data.parse(z.object({ data: z.unknown() }).parse(outcome).data));
    },

    async complete({ db, actor, now }, result) {
      await db.execution.updateMany({
        where: { approvalKey: calculateKey(actor) },
        data: { state: "happened", outcome: toJsonColumn(result), settledAt: new Date(now) },
      });
      return result;
    },
  };
}
