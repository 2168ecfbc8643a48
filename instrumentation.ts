export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== "nodejs") return;
  const { startTracing } = await import("@/lib/platform/telemetry/start-tracing");
  await startTracing();
  const { startServer } = await import("@/lib/bootstrap/start-server");
  await startServer();
}
