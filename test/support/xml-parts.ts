// What a parser makes of a document: a list of its parts, or undefined if it refuses it.
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { MddError, SourceText } from "../../src/diagnostics/index.js";
import { scanXml } from "../../src/formats/xml/scan/scanner.js";

export function partsOf(text: string, pieces = [text]) {
  const parts: unknown[] = [];
  const source = Object.assign(new SourceText("a.xml", text), { pieces: () => pieces });
  try {
    scanXml(source, {
      open: ({ name, attributes }) => parts.push(["open", name, attributes.map(({ name, value }) => [name, value])]),
      close: ({ name }, end) => parts.push(["close", name, end]),
      text: (content, isCdata) => parts.push([isCdata ? "cdata" : "text", content]),
      comment: (content) => parts.push(["comment", content]),
      instruction: (target, data) => parts.push(["instruction", target, data]),
      doctype: (content) => parts.push(["doctype", content]),
      declaration: ({ version, encoding, standalone }) => parts.push(["xml", version, encoding, standalone]),
    });
    return parts;
  } catch (problem) {
    if (problem instanceof MddError) return undefined;
    throw problem;
  }
}

export function partsBySaxes(text: string) {
  const parts: unknown[] = [];
  const trimmed = text.trimStart();
  const parser = new SaxesParser();
  let depth = 0;
  parser.on("opentag", ({ name, attributes }) => {
    depth++;
    parts.push(["open", name, Object.entries(attributes)]);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    parts.push(["close", name, text.length - trimmed.length + parser.position]);
  });
  parser.on("text", (content) => depth > 0 && parts.push(["text", content]));
  parser.on("cdata", (content) => parts.push(["cdata", content]));
  parser.on("comment", (content) => parts.push(["comment", content]));
  parser.on("processinginstruction", ({ target, body }) => parts.push(["instruction", target, body]));
  parser.on("doctype", (content) => parts.push(["doctype", content]));
  parser.on("xmldecl", ({ version, encoding, standalone }) => parts.push(["xml", version, encoding, standalone]));
  try {
    parser.write(trimmed).close();
    return parts;
  } catch {
    return undefined;
  }
}

const INSERTED = [..."<>&;\"'=/!?-[]#: \n\r\tx1é\0\x7f\x85\u2028\uffff😀", "", "", "", "]]>", "--", "<a>", "&amp;"];

/** `text` with a few characters put in, replaced or taken out. */
export function mutations(text: string) {
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(2), fc.constantFrom(...INSERTED));
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const characters = [...text];
    for (const [at, count, inserted] of edits) characters.splice(at % characters.length, count, inserted);
    return characters.join("");
  });
}
