/** Whether `hostname` is a loopback address, which needs no TLS. */
export function isLoopbackUrl({ hostname }: URL): boolean {
  return ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
}
