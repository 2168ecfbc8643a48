// Runs each step on the runtime and on the reference model, then checks the invariants.
import { expect } from "vitest";
import {
  checkCaseAsStaff,
  reopenCaseAsStaff,
  resolveCase,
} from "@/lib/features/cases/staff-commands";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { createRuntimeClient, getResultCode } from "@/tests/support/runtime-client";
import { createTestUser } from "@/tests/support/sign-up";
import { APPLE_INPUT, setupRemoteShop, UNCERTAIN } from "./fixtures";
import { createReferenceModel, RESULT_BY_CASE_STATE, STALE } from "./reference-model";

const STALE_CODES = ["CONFIRMATION_STALE", "INPUT_SELECTION_STALE", "SESSION_EXPIRED"];

export async function startSimulation({ db, clock }, settings) {
  const { app, user, otherDevice, staff, system, advanceAndRunJobs } = await setupRemoteShop(
    { db, clock },
    settings,
  );
  const sessions = [user, otherDevice];
  const otherUser = createRuntimeClient(app.runtime, await createTestUser(db));
  const model = createReferenceModel(clock.now);
  const shown = { selection: [], confirmation: [] };
  const lateReplies = [];
  let executions = [];

  function assertResult(session, result, expected) {
    expect(STALE_CODES.includes(getResultCode(result)) ? STALE : getResultCode(result)).toBe(
      expected,
    );
    for (const kind of Object.keys(shown).filter((each) => result[each])) {
      shown[kind].push(result[kind]);
      model.show(session, result[kind]);
    }
  }

  /**
   * A null `pick` selects the session's pending prompt; otherwise any prompt shown in either
   * session.
   */
  const findPrompt = (kind, { session, pick }) =>
    pick === null
      ? shown[kind].find(({ id }) => id === model.getPendingStepId(session))
      : shown[kind][pick % shown[kind].length];

  function findExecutionWithCase({ pick }) {
    const withCases = executions.filter((execution) => execution.case);
    return withCases.at(-1 - ((pick ?? 0) % withCases.length));
  }

  const steps = {
    async invoke({ session, asks }) {
      const expected = model.invoke(asks ? "needs_selection" : "needs_confirmation");
      assertResult(
        session,
        await sessions[session].invoke("deliver", asks ? {} : APPLE_INPUT),
        expected,
      );
    },
    async select(step) {
      const offer = findPrompt("selection", step);
      if (!offer) return;
      const input = { selectionId: offer.id, choice: offer.options[0].id };
      const expected = model.select(step.session, offer.id);
      assertResult(step.session, await sessions[step.session].send("select", input), expected);
    },
    async confirm({ session, pick, scenario, isDelayed }) {
      const id = findPrompt("confirmation", { session, pick })?.id ?? "made-up";
      const send = () => sessions[session].send("confirm", { confirmationId: id });
      const before = model.writes.size;
      const expected = model.confirm(session, id, isDelayed ? "reply_lost" : scenario);
      system.scenario = scenario;
      if (isDelayed && model.writes.size > before) {
        const { reached, release } = system.hold("send");
        lateReplies.push({ release, result: send() });
        await Promise.race([reached, lateReplies.at(-1).result]);
        await advanceAndRunJobs(MINUTE_MS);
      } else {
        assertResult(session, await send(), expected);
      }
    },
    async write(step) {
      await steps.invoke({ ...step, asks: false });
      await steps.confirm({ ...step, pick: null });
    },
    async confirmAsOtherUser(step) {
      const confirmationId = findPrompt("confirmation", step)?.id ?? "made-up";
      assertResult(null, await otherUser.send("confirm", { confirmationId }), STALE);
    },
    async cancel({ session }) {
      model.cancel(session);
      assertResult(session, await sessions[session].cancel(), "completed");
    },
    async lateReply() {
      const late = lateReplies.shift();
      late?.release();
      await late?.result;
    },
    wait: ({ ms }) => clock.advance(ms),
    runJobs({ ms, scenario, isLookupAvailable }) {
      Object.assign(system, { scenario, isLookupAvailable });
      return advanceAndRunJobs(ms);
    },
    async check({ pick, scenario, isLookupAvailable }) {
      Object.assign(system, { scenario, isLookupAvailable });
      const execution = findExecutionWithCase({ pick });
      if (execution) await checkCaseAsStaff(app, staff, execution.case.id);
    },
    async decide({ pick, state, isCurrent }) {
      const execution = findExecutionWithCase({ pick });
      if (!execution) return;
      const { id, version } = execution.case;
      const decision = { outcome: state, note: "Looked.", version: version - (isCurrent ? 0 : 1) };
      const act = state === "open" ? reopenCaseAsStaff : resolveCase;
      const isOpen = model.writes.get(execution.approvalKey).answer === UNCERTAIN;
      const isAllowed = isCurrent && isOpen !== (state === "open");
      expect((await act(app, staff, id, decision)).ok).toBe(isAllowed);
      if (isAllowed) model.moveCase(execution.approvalKey, state);
    },
  };

  /** An automatic state change must agree with what the remote system has written. */
  function verifyCase({ id, approvalKey, case: { state } }) {
    const { answer, wasDecided } = model.writes.get(approvalKey);
    if (answer === RESULT_BY_CASE_STATE[state]) return;
    const actualState = system.written.has(id) ? "happened" : "did_not_happen";
    if (state === "open")
      expect(answer, "reopened for nothing").not.toBe(RESULT_BY_CASE_STATE[actualState]);
    else expect([state, wasDecided], "settled wrongly").toEqual([actualState, undefined]);
    if (state === "did_not_happen") expect(settings.settleMs, "guessed").toBeDefined();
    model.moveCase(approvalKey, state);
  }

  function verifyResend({ key, deadlineAt, request }) {
    const { approvalKey, createdAt } = executions.find(({ id }) => id === key);
    expect(model.writes.get(approvalKey).wasDecided, "resent after a decision").toBeUndefined();
    expect(deadlineAt - createdAt).toBeLessThanOrEqual(settings.resendWithinMs ?? 0);
    expect(request).toEqual(system.sends.find((first) => first.key === key).request);
  }

  return async function runStep(step) {
    const sentBefore = system.sends.length;
    clock.advance(1);
    await steps[step.kind](step);

    executions = await db.execution.findMany({
      include: { case: true },
      orderBy: { createdAt: "asc" },
    });
    const keys = system.sends.map(({ key }) => key);
    expect(executions.map(({ approvalKey }) => approvalKey)).toEqual([...model.writes.keys()]);
    expect([...new Set(keys)]).toEqual(executions.map(({ id }) => id));
    system.sends
      .filter(({ key }, at) => at >= sentBefore && keys.indexOf(key) < at)
      .forEach(verifyResend);
    for (const execution of executions) {
      if (execution.case) verifyCase(execution);
      else
        expect(execution.state).toBe(
          system.written.has(execution.id) ? "happened" : "did_not_happen",
        );
    }
  };
}
