import type { z } from "zod";
import type { AccessLevel } from "@/lib/platform/auth/access";

/** A JSON body and its name in the OpenAPI `components`. */
interface NamedSchema {
  name: string;
  schema: z.ZodType;
}

export interface ResponseDoc {
  description: string;
  json?: NamedSchema;
  /** For a body that is not JSON. */
  mediaType?: string;
}

/** OpenAPI details that cannot be derived from the route options. */
export interface RouteDoc {
  summary?: string;
  /** For a handler that parses its own input. */
  input?: z.ZodType;
  /** By HTTP status. */
  responses?: Record<number, ResponseDoc>;
}

/** Attached to each handler, for the access test and the OpenAPI document. */
export interface RouteMetadata<Who = AccessLevel | "credential"> {
  access: Who;
  about: RouteDoc;
}

/** Compiles only if `Type` and the schema's output are mutually assignable. */
export function defineNamedSchema<Type>(
  name: string,
): <Schema extends z.ZodType<Type>>(
  schema: Schema & ([Type] extends [z.output<Schema>] ? unknown : never),
) => NamedSchema {
  return (schema) => ({ name, schema });
}
