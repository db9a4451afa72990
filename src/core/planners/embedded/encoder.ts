/** A sentence encoder. Texts are cached, so asking again for a label costs nothing. */
export interface Encoder {
  /** Names the model, for the record. */
  readonly fingerprint: string;
  /** One unit vector for each text, or null when the model is not on this machine. */
  embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[] | null>;
}
