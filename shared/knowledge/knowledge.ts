/** A knowledge base: plain data over typed arrays, as `pack` stores it. */
export interface Knowledge {
  /** A hash of the content. Fingerprints are comparable only under one id. */
  id: string;
  name: string;
  topics: string[];
}
