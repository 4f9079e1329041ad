import { Transform } from "node:stream";

/**
 * Holds input back until a line ends or passes `maxBytes`. The SDK copies all that it has for each chunk,
 * which takes half a minute for a message of the largest size.
 */
export function wholeLines(maxBytes: number): Transform {
  let held: Buffer[] = [];
  let size = 0;
  return new Transform({
    transform(chunk: Buffer, _, done) {
      held.push(chunk);
      size += chunk.length;
      if (size <= maxBytes && !chunk.includes("\n")) return done();
      const bytes = Buffer.concat(held);
      [held, size] = [[], 0];
      done(null, bytes);
    },
  });
}
