import { StringDecoder } from "node:string_decoder";
import { setImmediate } from "node:timers/promises";
import type { ZipEntry } from "node:zlib";
import { Parser } from "saxen";
import { splitBuffer } from "./sheet";
import { assertWithinLimit } from "./size-limits";

/** Element and attribute names have no namespace prefix. */
export interface XmlHandlers {
  onOpen?: (name: string, getAttributes: () => NodeJS.Dict<string>) => void;
  onClose?: (name: string) => void;
  onText?: (text: string) => void;
}

const CHUNK_BYTES = 16 * 1024;

/** The parser buffers an incomplete token, and keeps a stack of the open elements. */
const MAX_TOKEN_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;

const stripPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Streams `entry` through `handlers`. Yields after each chunk, so that the caller can drain its output. */
export async function* streamXmlEntry(
  entry: ZipEntry,
  { onOpen, onClose, onText }: XmlHandlers,
): AsyncGenerator<void> {
  let depth = 0;
  let tokenBytes = 0;
  const parser = new Parser()
    .on("openTag", (name, getAttributes, decodeEntities) => {
      tokenBytes = 0;
      assertWithinLimit(++depth, MAX_DEPTH, "levels of nested XML");
      onOpen?.(stripPrefix(name), () => {
        const attributes: NodeJS.Dict<string> = {};
        for (const [key, value] of Object.entries(getAttributes() || {}))
          attributes[stripPrefix(key)] = decodeEntities(value);
        return attributes;
      });
    })
    .on("closeTag", (name) => {
      tokenBytes = 0;
      depth -= 1;
      onClose?.(stripPrefix(name));
    })
    .on("text", (text, decodeEntities) => onText?.(decodeEntities(text)))
    .on("cdata", (text) => onText?.(text));

  const decoder = new StringDecoder();
  // `contentIterator` throws if the content exceeds `entry.size` or fails its checksum.
  for await (const content of entry.contentIterator()) {
    // An uncompressed entry arrives as one buffer.
    for (const chunk of splitBuffer(content, CHUNK_BYTES)) {
      tokenBytes += chunk.length;
      assertWithinLimit(tokenBytes, MAX_TOKEN_BYTES, "bytes in one XML element");
      parser.write(decoder.write(chunk));
      yield;
      await setImmediate();
    }
  }
  parser.end();
}

export async function parseXmlEntry(
  entry: ZipEntry | undefined,
  handlers: XmlHandlers,
): Promise<void> {
  if (!entry) return;
  const stream = streamXmlEntry(entry, handlers);
  while (!(await stream.next()).done);
}
