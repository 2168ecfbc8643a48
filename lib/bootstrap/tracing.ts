import type { Actor } from "@/lib/platform/context/actor";
import type { JobHandler } from "@/lib/platform/jobs/job";
import { withSpan, type SpanAttributes } from "@/lib/platform/telemetry/span";
import type { EncryptedRequest, TransportRegistry } from "@/lib/runtime/journal/transport-registry";
import type { Runtime } from "@/lib/runtime/runtime";
import type { TurnCommand } from "@/lib/runtime/turn/turn-commands";
import type { TurnResult } from "@/lib/runtime/turn/turn-result";

export function traceTurns(runtime: Runtime): Runtime {
  const describeResult = ({ tool, ...result }: TurnResult): SpanAttributes => ({
    // An unknown tool id is client input, so it is not recorded.
    "duebook.tool": tool && runtime.catalog.tools.get(tool.id)?.id,
    "duebook.status": result.status,
    "duebook.error": result.status === "error" ? result.error.code : undefined,
    "duebook.request_id": result.requestId,
  });
  const getChannelAttributes = (actor: Actor): SpanAttributes => ({
    "duebook.channel": actor.kind === "call" ? actor.channel : "web",
  });
  const traceTurn = (
    kind: TurnCommand["kind"],
    actor: Actor,
    runTurn: () => Promise<TurnResult>,
  ): Promise<TurnResult> =>
    withSpan(`turn ${kind}`, getChannelAttributes(actor), runTurn, describeResult);

  return {
    ...runtime,
    invoke: (actor, input) => traceTurn("invoke", actor, () => runtime.invoke(actor, input)),
    select: (actor, input) => traceTurn("select", actor, () => runtime.select(actor, input)),
    confirm: (actor, input) => traceTurn("confirm", actor, () => runtime.confirm(actor, input)),
    cancel: (actor, origin) => traceTurn("cancel", actor, () => runtime.cancel(actor, origin)),
    chat: (actor, input) => traceTurn("chat", actor, () => runtime.chat(actor, input)),
    perform: (actor, input) =>
      withSpan(
        "turn perform",
        getChannelAttributes(actor),
        () => runtime.perform(actor, input),
        ({ result }) => describeResult(result),
      ),
  };
}

export function traceTransportRegistry(transportRegistry: TransportRegistry): TransportRegistry {
  const traceCall = <T extends { kind: string }>(
    operation: string,
    { transport, executionId }: EncryptedRequest,
    work: () => Promise<T>,
  ): Promise<T> =>
    withSpan(
      `${operation} ${transport}`,
      { "duebook.execution_id": executionId },
      work,
      ({ kind }) => ({
        "duebook.outcome": kind,
      }),
    );

  return {
    ...transportRegistry,
    send: (request, deadlineAt) =>
      traceCall("send", request, () => transportRegistry.send(request, deadlineAt)),
    lookUp: (request, options) =>
      traceCall("check", request, () => transportRegistry.lookUp(request, options)),
  };
}

/** Only a claimed job gets a span, so an idle poll creates none. */
export function traceJob(handler: JobHandler): JobHandler {
  return {
    ...handler,
    run: (payload, run) =>
      withSpan(`job ${handler.name}`, { "duebook.job_id": run.jobId }, () =>
        handler.run(payload, run),
      ),
  };
}
