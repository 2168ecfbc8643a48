/** The wire protocol messages that a client sends before it waits for a response. */
interface ProtocolRequest {
  bytes: Buffer;
  /** True if the last message is Flush, so more messages of the statement will follow. */
  isPartial: boolean;
}

const LENGTH_BYTES = 4;
const FLUSH = "H";
/** Query, Sync, Flush, and StartupMessage, which has no type byte. */
const TERMINATING_MESSAGE_TYPES = new Set(["Q", "S", FLUSH, ""]);

/** Splits a byte stream into requests, independently of chunk boundaries. */
export async function* readProtocolRequests(
  chunks: AsyncIterable<Buffer>,
): AsyncGenerator<ProtocolRequest> {
  let buffer: Buffer = Buffer.alloc(0);
  let offset = 0;
  for await (const chunk of chunks) {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length > offset + LENGTH_BYTES) {
      // A StartupMessage begins with its length, whose first byte is zero.
      const type = buffer[offset] === 0 ? "" : buffer.toString("latin1", offset, offset + 1);
      const length = buffer.readUInt32BE(offset + type.length);
      if (length < LENGTH_BYTES) throw new Error("Not a PostgreSQL message");
      const end = offset + type.length + length;
      if (end > buffer.length) break;
      offset = end;
      if (!TERMINATING_MESSAGE_TYPES.has(type)) continue;
      yield { bytes: buffer.subarray(0, end), isPartial: type === FLUSH };
      buffer = buffer.subarray(end);
      offset = 0;
    }
  }
}
