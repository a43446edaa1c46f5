// Text packed small enough for a link.

/** Longer links do not survive being sent about. */
const MOST_CHARACTERS = 30_000;
const MOST_BYTES = 1 << 20;

/** @type {(text: string) => Promise<string>} */
export async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (base64.length > MOST_CHARACTERS)
    throw new Error('This game is too long for a link. Export it as a file instead.');
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** @type {(packed: string) => Promise<Blob>} */
export async function unpack(packed) {
  const tooLarge = new Error('This link is larger than any that Parlour makes.');
  if (packed.length > MOST_CHARACTERS) throw tooLarge;
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, output) =>
      (size += chunk.length) > MOST_BYTES ? output.error(tooLarge) : output.enqueue(chunk),
  });
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (byte) =>
      byte.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit),
    ).blob();
  } catch (cause) {
    throw size > MOST_BYTES
      ? tooLarge
      : new Error('This link is damaged or cut short. Ask for it again.', { cause });
  }
}
