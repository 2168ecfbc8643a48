import { createEncryptor } from "@/lib/platform/crypto/encryptor";
import type { DbTransaction } from "@/lib/platform/db/client";
import { getLogger } from "@/lib/platform/telemetry/logger";
import type { Json } from "@/lib/shared/json";
import type { ToolResult } from "../tools/tool";
import type { Transport, TransportLookupResult, TransportSendResult } from "./transport";

/** A frozen request as stored in the journal. */
export interface EncryptedRequest {
  executionId: string;
  transport: string;
  encryptedRequest: string;
}

/** Sends and looks up stored requests. An exception becomes an `unknown` or `failed` result. */
export interface TransportRegistry {
  encrypt(executionId: string, transport: string, request: Json): EncryptedRequest;
  send(encrypted: EncryptedRequest, deadlineAt: number): Promise<TransportSendResult>;
  lookUp(encrypted: EncryptedRequest, options?: { fence: boolean }): Promise<TransportLookupResult>;
  apply(
    db: DbTransaction,
    encrypted: EncryptedRequest,
    outcome: ToolResult,
    now: number,
  ): Promise<void>;
  /** The names of the configured transports. */
  transports: string[];
  /** Returns null if the request cannot be decrypted, since its private fields are then unknown. */
  redact(encrypted: EncryptedRequest, data: Json): Promise<Json>;
}

const STORED_REQUEST_ERROR_MESSAGE =
  "Duebook could not use its stored request. Has AUTH_SECRET changed? See the log.";

export function createTransportRegistry(
  transports: Transport[],
  secret: string,
): TransportRegistry {
  const encryptor = createEncryptor(secret, "execution requests");

  async function runWithTransport<T>(
    encrypted: EncryptedRequest,
    work: (transport: Transport, request: Json) => T | Promise<T>,
    fallback: T,
  ): Promise<T> {
    try {
      const transport = transports.find(({ name }) => name === encrypted.transport);
      if (!transport) throw new Error(`There is no transport "${encrypted.transport}".`);
      const request = JSON.parse(
        encryptor.decrypt(encrypted.encryptedRequest, encrypted.executionId),
      ) as Json;
      return await work(transport, request);
    } catch (error) {
      getLogger().error({ error, executionId: encrypted.executionId }, "transport failed");
      return fallback;
    }
  }

  return {
    encrypt: (executionId, transport, request) => ({
      executionId,
      transport,
      encryptedRequest: encryptor.encrypt(JSON.stringify(request), executionId),
    }),
    send: (encrypted, deadlineAt) =>
      runWithTransport<TransportSendResult>(
        encrypted,
        (transport, request) => transport.send(request, { key: encrypted.executionId, deadlineAt }),
        { kind: "unknown", reason: STORED_REQUEST_ERROR_MESSAGE },
      ),
    transports: transports.map(({ name }) => name),
    async apply(db, { transport, executionId }, outcome, now) {
      await transports
        .find(({ name }) => name === transport)
        ?.apply?.(db, executionId, outcome, now);
    },
    lookUp: (encrypted, options = { fence: true }) =>
      runWithTransport<TransportLookupResult>(
        encrypted,
        (transport, request) => transport.lookUp(request, encrypted.executionId, options),
        {
          kind: "failed",
          reason: STORED_REQUEST_ERROR_MESSAGE,
        },
      ),
    redact: (encrypted, data) =>
      runWithTransport(encrypted, (transport, request) => transport.redact(request, data), null),
  };
}
