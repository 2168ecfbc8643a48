// Runs Next's CLI and exits with the parent process. The IPC channel closes even after SIGKILL,
// which prevents an orphaned server from holding the port.
if (process.connected === false) process.exit(1);
process.on("disconnect", () => process.kill(process.pid, "SIGTERM"));

// lib/bootstrap/graceful-shutdown.ts handles the signals.
if (process.argv[2] === "start") process.env.NEXT_MANUAL_SIG_HANDLE = "true";

await import("next/dist/bin/next");
