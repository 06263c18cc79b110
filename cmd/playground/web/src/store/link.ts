// A link holds a spec after its #, which a browser never sends to a server.
import { type Bytes, fromBase64, toBase64 } from "../bytes";
import { mostSpecBytes } from "./incoming";

export interface Linked {
  name: string;
  text: string;
}

/** Browsers take an address of up to 2 MB. */
const mostLinkLength = 1 << 20;

export async function makeLink({ name, text }: Linked): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const spec = toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (spec.length > mostLinkLength) {
    throw new Error("This spec is too long for a link. Download it, and send the file.");
  }
  const link = new URL(location.href);
  link.hash = new URLSearchParams({ name, spec }).toString();
  return link.href;
}

/** Returns the spec in the part of an address after #, if there is one. It throws if the link is damaged. */
export async function readLink(hash: string): Promise<Linked | undefined> {
  const fields = new URLSearchParams(hash.slice(1));
  const spec = fields.get("spec");
  if (spec === null) {
    return undefined;
  }
  const packed = new Blob([fromBase64(spec.replaceAll("-", "+").replaceAll("_", "/"))]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(upTo(mostSpecBytes));
  return { name: fields.get("name") ?? "", text: await new Response(unpacked).text() };
}

function upTo(limit: number): TransformStream<Bytes, Bytes> {
  let seen = 0;
  return new TransformStream({
    transform(chunk, controller): void {
      seen += chunk.length;
      if (seen > limit) {
        throw new RangeError("the link holds too much");
      }
      controller.enqueue(chunk);
    },
  });
}
