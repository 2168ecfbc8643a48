import type { SpanProcessorOrName } from "@vercel/otel";
import { TRACER_NAME } from "./span";

type SpanProcessor = Exclude<SpanProcessorOrName, string>;
type EndedSpan = Parameters<SpanProcessor["onEnd"]>[0];

/**
 * Allows route patterns such as /api/opt-out/[token]. Raw paths and queries contain tokens and
 * search terms.
 */
const ALLOWED_ATTRIBUTES = new Set([
  "http.method",
  "http.route",
  "http.status_code",
  "net.peer.name",
  "net.peer.port",
  "error.type",
  "next.route",
  "next.rsc",
  "next.span_type",
  "operation.name",
  "vercel.request_id",
]);

/**
 * Rebuilds the names of other tracers' spans, because Next includes the full URL in a fetch span.
 */
function getRedactedSpanName({ name, attributes, instrumentationScope }: EndedSpan): string {
  if (instrumentationScope.name === TRACER_NAME) return name;
  const type = attributes["next.span_type"] ?? instrumentationScope.name;
  const route = attributes["http.route"] ?? attributes["next.route"];
  const parts = type === "BaseServer.handleRequest" ? [] : [type];
  return [...parts, attributes["http.method"], route].filter(Boolean).join(" ");
}

/** Must precede the exporters, which receive the span objects that it mutates. */
export const redactingSpanProcessor: SpanProcessor = {
  onEnd(span) {
    const attributes = Object.entries(span.attributes).filter(
      ([key]) => ALLOWED_ATTRIBUTES.has(key) || key.startsWith("duebook."),
    );
    Object.assign(span, {
      name: getRedactedSpanName(span),
      attributes: Object.fromEntries(attributes),
      // `events` and `status` include exception messages, which can contain personal data.
      events: [],
      status: { code: span.status.code },
    });
  },
  onStart: () => undefined,
  forceFlush: () => Promise.resolve(),
  shutdown: () => Promise.resolve(),
};
