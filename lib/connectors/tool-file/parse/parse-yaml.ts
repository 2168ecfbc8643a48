import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Alias,
  type Document,
  type Node,
  type Pair,
  type YAMLMap,
} from "yaml";
import type { JsonPath } from "@/lib/connectors/http/json-schema/json-path";
import type { Diagnostic, LocatedDiagnostic } from "./diagnostic";
import { expandYaml } from "./expand-yaml";

export const MAX_TOOL_FILE_BYTES = 1024 * 1024;

type ParsedYaml =
  | { ok: true; data: unknown; locate: (diagnostic: Diagnostic) => LocatedDiagnostic }
  | { ok: false; errors: LocatedDiagnostic[] };

export function parseYaml(source: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const createDiagnostic = (
    offset: number,
    cause: string,
    path: JsonPath = [],
  ): LocatedDiagnostic => {
    const { line, col } = lineCounter.linePos(offset);
    return line === 0 ? { line: 1, column: 1, path, cause } : { line, column: col, path, cause };
  };
  const createFailure = (cause: string): ParsedYaml => ({
    ok: false,
    errors: [createDiagnostic(0, cause)],
  });
  if (Buffer.byteLength(source) > MAX_TOOL_FILE_BYTES)
    return createFailure("The file is larger than 1 MiB.");

  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    stringKeys: true,
    // The library compares each key with every earlier key. `indexDocument` uses a map instead.
    uniqueKeys: false,
    schema: "core",
    resolveKnownTags: false,
  });
  const errors = [...document.errors, ...document.warnings].map(({ pos, message, code }) =>
    createDiagnostic(
      pos[0],
      code === "MULTIPLE_DOCS" ? "Only one YAML document is allowed." : `${message}.`,
    ),
  );
  if (errors.length > 0) return { ok: false, errors };

  try {
    const index = indexDocument(document, (node, cause) => {
      errors.push(createDiagnostic(node.range?.[0] ?? 0, cause));
    });
    if (errors.length > 0) return { ok: false, errors };
    return {
      ok: true,
      data: expandYaml(document.contents, index.aliasTargets),
      locate: ({ path, cause }) => createDiagnostic(findOffset(document, index, path), cause, path),
    };
  } catch (error) {
    return createFailure(`${(error as Error).message}.`);
  }
}

interface DocumentIndex {
  aliasTargets: Map<Alias, Node>;
  pairsByMap: Map<YAMLMap, Map<unknown, Pair>>;
}

/** Indexes aliases and keys in one pass, and reports unresolved aliases and duplicate keys. */
function indexDocument(
  document: Document,
  reportError: (node: Node, cause: string) => void,
): DocumentIndex {
  const index: DocumentIndex = { aliasTargets: new Map(), pairsByMap: new Map() };
  const anchors = new Map<string, Node>();
  visit(document, {
    Node(_key, node) {
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (target) index.aliasTargets.set(node, target);
        else reportError(node, `No anchor "&${node.source}" comes before this.`);
      } else if (node.anchor) anchors.set(node.anchor, node);
      if (!isMap(node)) return;
      const pairs = index.pairsByMap.getOrInsert(node, new Map());
      for (const pair of node.items) {
        if (!isScalar(pair.key)) continue;
        if (pairs.has(pair.key.value)) reportError(pair.key, "Map keys must be unique.");
        pairs.set(pair.key.value, pair);
      }
    },
  });
  return index;
}

/** Returns the offset of the last key of `path`, or of its nearest existing ancestor. */
function findOffset(document: Document, index: DocumentIndex, path: JsonPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    if (isAlias(node)) node = index.aliasTargets.get(node);
    const pair = isMap(node) ? index.pairsByMap.get(node)?.get(step) : undefined;
    const keyNode = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(keyNode)) break;
    offset = keyNode.range?.[0] ?? offset;
    node = pair ? pair.value : keyNode;
  }
  return offset;
}
