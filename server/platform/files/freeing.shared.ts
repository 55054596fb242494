/**
 * Frees each chunk when the next is asked for, so the reader must be done with it by then. Left to
 * the collector, some 60 MB of spent chunks would pile up. One that shares its memory is left alone.
 */
export async function* freeing<Chunk extends Uint8Array>(chunks: AsyncIterable<Chunk>) {
  for await (const chunk of chunks) {
    const { buffer, byteLength } = chunk;
    yield chunk;
    const isOwn = byteLength === buffer.byteLength && byteLength > Buffer.poolSize;
    if (isOwn && buffer instanceof ArrayBuffer) buffer.transfer(0);
  }
}
