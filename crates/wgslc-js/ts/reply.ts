// Turns the JSON of a reply into what suits JavaScript.

import type { Diagnostic, Place, Reply } from "./protocol.js";

/** WGSL, "Blankspace and Line Breaks". */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

export function parseReply(json: string, source: string): Reply {
  const reply = JSON.parse(json);
  for (const output of reply.outputs) {
    if (output.base64 === undefined) continue;
    output.code = Uint8Array.fromBase64(output.base64);
    delete output.base64;
  }
  // In a bad request, the source may not even be a string.
  const text = reply.status === "bad-request" ? "" : source;
  if (reply.diagnostics.length > 0) addOffsets(reply.diagnostics, text);
  return reply;
}

function addOffsets(diagnostics: Diagnostic[], source: string): void {
  const starts = [0, ...Array.from(source.matchAll(LINE_BREAK), (at) => at.index + at[0].length)];
  const offsetOf = (line: number, column: number): number => {
    let offset = starts[line - 1] ?? 0;
    for (let passed = 1; passed < column; passed++) {
      offset += (source.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    }
    return offset;
  };
  for (const place of diagnostics.flatMap((each): Place[] => [each, ...(each.related ?? [])])) {
    place.offset = offsetOf(place.line, place.column);
    place.length = offsetOf(place.end_line, place.end_column) - place.offset;
  }
}
