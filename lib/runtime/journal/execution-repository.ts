import { ACCOUNT_GRANT, getActorKey } from "@/lib/platform/context/actor";
import type { Identification } from "@/lib/platform/context/identification";
import type { Database } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { runPoolQuery } from "@/lib/platform/db/run-pool-query";
import type { FrozenWrite, ToolCommandContext, ToolContext, ToolResult } from "../tools/tool";
import type { DispatchMetadata } from "./dispatch-metadata";
import type { EncryptedRequest } from "./transport-registry";

const UNIQUE_VIOLATION = "23505";

export interface ApprovedWrite {
  approvalKey: string;
  toolId: string;
  write: FrozenWrite;
  /** The preview is stale if a case on the lock key was settled after this time. */
  frozenAt: number;
}

interface RemoteClaim {
  encrypted: EncryptedRequest;
  dispatch: DispatchMetadata;
  deadlineAt: number;
}

/** True while no case on the lock key is open, or has been settled since the preview. */
function buildNoBlockingCaseSql({ write, frozenAt }: ApprovedWrite): Prisma.Sql {
  return Prisma.sql`NOT EXISTS (
    SELECT FROM "Case" WHERE "lockKey" = ${write.lockKey}
      AND (state = 'open' OR "settledAt" > ${new Date(frozenAt)}))`;
}

/** The approver's actor key, session and channel. */
export interface ClaimOwner {
  actor: string;
  sessionId: string;
  channel: string;
  now: number;
  identification?: Pick<Identification, "email" | "accountId" | "proofs">;
}

function toClaimOwner({ actor, channel, now, grants, proofs = [] }: ToolContext): ClaimOwner {
  const accountId = grants?.[ACCOUNT_GRANT];
  const identification = {
    email: actor.kind === "call" ? null : actor.email,
    accountId: typeof accountId === "string" ? accountId : null,
    proofs,
  };
  return { actor: getActorKey(actor), sessionId: actor.sessionId, channel, now, identification };
}

/** Copies from rows that are later pruned or updated. Subqueries add no round trip. */
function buildIdentificationSql({ sessionId, identification }: ClaimOwner): Prisma.Sql {
  return Prisma.sql`${JSON.stringify(identification ?? {})}::jsonb || jsonb_build_object(
    'signInMethod', (SELECT "signInMethod" FROM "Session" WHERE id = ${sessionId}),
    'phone', (SELECT number FROM "Call" WHERE id = ${sessionId}))`;
}

function buildClaimInsertSql(
  owner: ClaimOwner,
  approval: ApprovedWrite,
  id: string,
  remote?: RemoteClaim,
): Prisma.Sql {
  const { actor, sessionId, channel, now } = owner;
  return Prisma.sql`
    INSERT INTO "Execution" (id, "approvalKey", "lockKey", "toolId", actor, "sessionId", channel,
      preview, state, "createdAt", "deadlineAt", dispatch, "encryptedRequest", identification)
    SELECT ${id}, ${approval.approvalKey}, ${approval.write.lockKey}, ${approval.toolId},
      ${actor}, ${sessionId}, ${channel}, ${JSON.stringify(approval.write.preview)}::json,
      'claimed', ${new Date(now)}::timestamp, ${remote ? new Date(remote.deadlineAt) : null}::timestamp,
      ${remote ? JSON.stringify(remote.dispatch) : null}::json, ${remote?.encrypted.encryptedRequest ?? null},
      ${buildIdentificationSql(owner)}`;
}

/**
 * Returns false if the approval key or the lock key is taken. A concurrent claim on either waits
 * here until the other transaction ends.
 */
export async function claimLocalWrite(
  context: ToolCommandContext,
  approval: ApprovedWrite,
  id: string,
): Promise<boolean> {
  // ON CONFLICT DO NOTHING: a violation would abort the caller's transaction.
  const claimed = await context.db.$executeRaw`
    ${buildClaimInsertSql(toClaimOwner(context), approval, id)} WHERE ${buildNoBlockingCaseSql(approval)} ON CONFLICT DO NOTHING`;
  return claimed === 1;
}

/** Commits a claim without a session swap. False if the approval key or the lock key is taken. */
export async function claimUnattendedWrite(
  db: Database,
  owner: ClaimOwner,
  approval: ApprovedWrite,
  remote: RemoteClaim,
): Promise<boolean> {
  const insert = buildClaimInsertSql(owner, approval, remote.encrypted.executionId, remote);
  const { rowCount } = await runPoolQuery(
    db,
    Prisma.sql`${insert} WHERE ${buildNoBlockingCaseSql(approval)} ON CONFLICT DO NOTHING`,
  );
  return rowCount === 1;
}

/** Swaps the session and inserts the claim atomically, in one statement. */
export async function claimRemoteWrite(
  { db, context }: { db: Database; context: ToolContext },
  approval: ApprovedWrite,
  remote: RemoteClaim,
  buildTurnWrites: (condition: Prisma.Sql) => Prisma.Sql,
): Promise<boolean> {
  try {
    const { rowCount } = await runPoolQuery(
      db,
      Prisma.sql`
      WITH ${buildTurnWrites(buildNoBlockingCaseSql(approval))}
      ${buildClaimInsertSql(toClaimOwner(context), approval, remote.encrypted.executionId, remote)} FROM swapped`,
    );
    return rowCount === 1;
  } catch (error) {
    // A taken key must raise an error here, because only that rolls back the swap.
    if ((error as { code?: string }).code === UNIQUE_VIOLATION) return false;
    throw error;
  }
}

/**
 * Records `outcome`, which releases the lock key. With `from: "sender"` it changes no row once a
 * case has opened.
 */
export function buildSettlementSql(
  id: string,
  outcome: ToolResult,
  { now, from }: { now: number; from: "sender" | "case" },
): Prisma.Sql {
  const isSender = from === "sender";
  return Prisma.sql`
    UPDATE "Execution" SET state = ${outcome.ok ? "happened" : "did_not_happen"}::"ExecutionState",
      outcome = ${JSON.stringify(outcome)}::json, "settledAt" = ${new Date(now)}
      ${isSender ? Prisma.sql`, "encryptedRequest" = NULL` : Prisma.empty}
    WHERE id = ${id} ${isSender ? Prisma.sql`AND state IN ('claimed', 'pending')` : Prisma.empty}`;
}
