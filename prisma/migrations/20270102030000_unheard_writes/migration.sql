-- The case of an unheard write leaves no doubt about its outcome, so a repeat still gets that.
CREATE OR REPLACE FUNCTION journal_entry(approval_key text) RETURNS json
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN (SELECT row_to_json(entry) FROM (
        SELECT id, "approvalKey", "toolId", actor, outcome,
            extract(epoch FROM "deadlineAt") * 1000 AS "deadlineAt",
            (SELECT reference FROM "Case"
                WHERE "executionId" = e.id AND state = 'open' AND kind = 'unknown_write') AS "openCase"
        FROM "Execution" e WHERE "approvalKey" = approval_key) entry);
END;
$$;
