import { once } from "node:events";
import { createServer } from "node:net";
import { SetupError } from "@/lib/platform/config/environment";

/** Binds `port` first, because another program on it could pass the health check. */
export async function assertPortAvailable(port: number, host: string): Promise<void> {
  const server = createServer((socket) => socket.destroy());
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") {
      throw new SetupError(`PORT: ${port} is in use. Stop what is using it, or choose another.`);
    }
    if (code === "EACCES")
      throw new SetupError(`PORT: this user may not listen on ${port}. Choose one above 1023.`);
    throw new SetupError(
      `HOST: cannot listen on ${host} (${String(code)}). Give one of this computer's addresses, or leave it unset.`,
    );
  }
  await once(server.close(), "close");
}
