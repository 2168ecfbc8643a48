import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage } from "node:http";
import { BlockList, isIP, isIPv6 } from "node:net";

/**
 * Next forwards the client's X-Forwarded headers and does not expose the socket. This appends the
 * socket's address to X-Forwarded-For, so its last entry cannot be forged. If `trustedProxies` is
 * 0, it deletes the host, port and protocol headers, which Next then sets from the connection.
 */
export function sanitizeForwardedHeaders(trustedProxies: number): void {
  subscribe("http.server.request.start", (message) => {
    const { headers, socket } = (message as { request: IncomingMessage }).request;
    headers["x-forwarded-for"] = [headers["x-forwarded-for"], socket.remoteAddress]
      .filter(Boolean)
      .join(",");
    if (trustedProxies > 0) return;
    delete headers["x-forwarded-host"];
    delete headers["x-forwarded-port"];
    delete headers["x-forwarded-proto"];
  });
}

export interface ClientAddresses {
  /** The socket's peer, or the peer that the outermost trusted proxy reported. */
  verified: string;
  /** The client that `verified` reported, if `verified` is on a private network. It can be forged. */
  forwarded: string | null;
  /** The number of X-Forwarded-For entries that precede `verified`. */
  untrustedHopCount: number;
}

/** Loopback, RFC 1918, shared (RFC 6598) and unique local addresses, where reverse proxies run. */
const PRIVATE_NETWORKS = new BlockList();
PRIVATE_NETWORKS.addSubnet("127.0.0.0", 8);
PRIVATE_NETWORKS.addSubnet("10.0.0.0", 8);
PRIVATE_NETWORKS.addSubnet("172.16.0.0", 12);
PRIVATE_NETWORKS.addSubnet("192.168.0.0", 16);
PRIVATE_NETWORKS.addSubnet("100.64.0.0", 10);
PRIVATE_NETWORKS.addSubnet("fc00::", 7, "ipv6");
PRIVATE_NETWORKS.addAddress("::1", "ipv6");

/** Each of `trustedProxies` appends one entry. Entries before those can be forged. */
export function getClientAddresses(headers: Headers, trustedProxies: number): ClientAddresses {
  const hops = (headers.get("x-forwarded-for") ?? "").split(",");
  const index = Math.max(0, hops.length - 1 - trustedProxies);
  const peer = parseHop(hops[index] ?? "");
  const previousHop = hops[index - 1];
  return {
    verified: toRateLimitSubject(peer),
    forwarded:
      previousHop !== undefined && isPrivateAddress(peer)
        ? toRateLimitSubject(parseHop(previousHop))
        : null,
    untrustedHopCount: index,
  };
}

function isPrivateAddress(address: string): boolean {
  return isIP(address) !== 0 && PRIVATE_NETWORKS.check(address, isIPv6(address) ? "ipv6" : "ipv4");
}

function parseHop(hop: string): string {
  const entry = hop.trim().slice(0, 64);
  // Some proxies append the source port, which differs for each connection.
  const ipv4 = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+)(?::\d+)?$/i.exec(entry)?.[1];
  return ipv4 ?? entry.replace(/^\[(.*)\](:\d+)?$/, "$1");
}

function toRateLimitSubject(address: string): string {
  return isIPv6(address) ? getIpv6NetworkPrefix(address) : address;
}

/** A client controls a whole /64, and can use a new address in it for each request. */
function getIpv6NetworkPrefix(ipv6: string): string {
  const [head = [], tail = []] = ipv6.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  const network = groups.slice(0, 4).map((group) => parseInt(group, 16).toString(16));
  return `${network.join(":")}::/64`;
}
