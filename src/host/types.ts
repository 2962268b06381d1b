// The platform's types, spelled out so that a project needs neither the DOM library nor Node's.

/** A raw key, signature, seed or digest as an argument. Web Crypto gives ArrayBuffers. */
export type BytesLike = Uint8Array | ArrayBuffer;

/** A `Blob` or a `File`. */
export interface BlobLike {
  /** The stated length in bytes. The content is read to its real end. */
  readonly size: number;
  /** The media type, which is not signed. */
  readonly type: string;
  /** Reads the content. */
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** A `ReadableStream<Uint8Array>`. */
export interface ByteStream {
  /** Whether it has a reader already. A locked stream is refused. */
  readonly locked: boolean;
  /** Locks the stream, and gives its reader. */
  getReader(): {
    /** Reads the next chunk. */
    read(): Promise<{
      /** Whether the stream has ended. */
      done: boolean;
      /** The chunk, until then. */
      value?: Uint8Array | undefined;
    }>;
  };
}

/** An `AbortSignal`: the project's own type for it, if it has one. */
export type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Own } }
  ? Own
  : {
      /** Whether the call should stop. */
      readonly aborted: boolean;
      /** What the call then rejects with. */
      readonly reason: unknown;
    };
