import { SetupError } from "@/lib/platform/config/environment";
import { redactingSpanProcessor } from "./span-redaction";

const COLLECTOR_ENDPOINT_VARIABLES = [
  "OTEL_EXPORTER_OTLP_ENDPOINT",
  "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
  "VERCEL_OTEL_ENDPOINTS",
];

/** With any other protocol, @vercel/otel silently exports to localhost. */
function validateOtlpProtocol(env: NodeJS.ProcessEnv): void {
  const name = ["OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL"].find(
    (variableName) => env[variableName],
  );
  if (!name || ["http/protobuf", "http/json"].includes(env[name] ?? "")) return;
  throw new SetupError(
    `${name} must be http/protobuf or http/json. A collector's HTTP port is usually 4318.`,
  );
}

/** Loads the SDK only if a collector endpoint is configured. */
export async function startTracing(): Promise<void> {
  const { env } = process;
  if (!COLLECTOR_ENDPOINT_VARIABLES.some((name) => env[name]?.trim())) return;
  validateOtlpProtocol(env);
  // @vercel/otel appends "/v1/traces" without removing a trailing slash.
  env.OTEL_EXPORTER_OTLP_ENDPOINT &&= env.OTEL_EXPORTER_OTLP_ENDPOINT.replace(/\/$/, "");
  const { registerOTel } = await import("@vercel/otel");
  registerOTel({
    serviceName: "duebook",
    // @vercel/otel sets `cloud.provider` to "vercel" on every host.
    attributes: env.VERCEL ? {} : { "cloud.provider": undefined },
    // Fetch instrumentation can add headers, and a frozen request must be sent unmodified.
    instrumentations: [],
    spanProcessors: [redactingSpanProcessor, "auto"],
  });
}
