import { SpanStatusCode, trace, type Span } from "@opentelemetry/api";

export const TRACER_NAME = "duebook";

/** Values are ids, codes and configured names, never user input or personal data. */
export type SpanAttributes = Record<`duebook.${string}`, string | undefined>;

/** Runs `work` in a span, which is a no-op span if tracing is disabled. */
export function withSpan<T>(
  name: string,
  attributes: SpanAttributes,
  work: () => Promise<T>,
  getResultAttributes?: (result: T) => SpanAttributes,
): Promise<T> {
  const runInSpan = async (span: Span): Promise<T> => {
    try {
      const result = await work();
      if (getResultAttributes && span.isRecording())
        span.setAttributes(getResultAttributes(result));
      return result;
    } catch (error) {
      span.setAttribute("error.type", error instanceof Error ? error.name : typeof error);
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  };
  return trace.getTracer(TRACER_NAME).startActiveSpan(name, { attributes }, runInSpan);
}

export function getCurrentTraceId(): string | undefined {
  const span = trace.getActiveSpan();
  return span?.isRecording() ? span.spanContext().traceId : undefined;
}
