export interface SqlStatement {
  sql: string;
  /** The raw text of its parameters, to be searched. */
  parameters: string;
  values: (string | null)[];
}

/** Splits a PostgreSQL client's byte stream into messages, and extracts each one's statement. */
export function createStatementParser(
  onMessage: (message: Buffer, statement?: SqlStatement) => void,
) {
  const prepared = new Map<string, string>();
  let buffer = Buffer.alloc(0);
  // Only the first message, the start-up packet, has no type before its length.
  let typeBytes = 0;

  function parseStatement(message: Buffer): SqlStatement | undefined {
    const type = message.toString("ascii", 0, typeBytes);
    const body = message.toString("utf8", typeBytes + 4);
    const [first = "", second = ""] = body.split("\0");
    if (type === "P") prepared.set(first, second);
    // A Query holds its SQL, and a Bind names the SQL of an earlier Parse.
    const sql = { Q: first, B: prepared.get(second) }[type];
    const values = type === "B" ? parseBindValues(message.subarray(typeBytes + 4)) : [];
    return sql ? { sql: sql.trim().replace(/\s+/g, " "), parameters: body, values } : undefined;
  }

  return (chunk: Buffer) => {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= typeBytes + 4) {
      const end = typeBytes + buffer.readInt32BE(typeBytes);
      if (buffer.length < end) return;
      const message = buffer.subarray(0, end);
      onMessage(message, parseStatement(message));
      buffer = buffer.subarray(end);
      typeBytes = 1;
    }
  };
}

/** The parameters of a Bind message, as text. They follow two names and a list of formats. */
function parseBindValues(bind: Buffer) {
  let at = bind.indexOf(0, bind.indexOf(0) + 1) + 1;
  at += 2 + 2 * bind.readUInt16BE(at) + 2;
  return Array.from({ length: bind.readUInt16BE(at - 2) }, () => {
    const length = bind.readInt32BE(at);
    at += 4 + Math.max(length, 0);
    return length < 0 ? null : bind.toString("utf8", at - length, at);
  });
}
