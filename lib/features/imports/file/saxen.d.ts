// saxen ships no types. This declares the part of its API that parse-xml-entry.ts uses.
declare module "saxen" {
  type DecodeEntities = (text: string) => string;

  interface Hooks {
    openTag: (
      name: string,
      getAttributes: () => Record<string, string> | false,
      decodeEntities: DecodeEntities,
    ) => void;
    closeTag: (name: string) => void;
    text: (text: string, decodeEntities: DecodeEntities) => void;
    cdata: (text: string) => void;
  }

  export class Parser {
    on<Name extends keyof Hooks>(name: Name, hook: Hooks[Name]): this;
    /** Throws on malformed XML, unless an `error` hook is registered. */
    write(xml: string): this;
    end(): void;
  }
}
