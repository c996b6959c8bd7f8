/** An entry of the catalogue, or a change to one: fields that are left out stay as they were. */
export interface Resource {
  system: string;
  id: string;
  title?: string;
  text?: string;
  url?: string;
  /** Normalised. They count as one tagger's. */
  tags?: string[];
  /** For filters alone; compared exactly. */
  labels?: string[];
  score?: number;
  votes?: number;
  hidden?: boolean;
}

/** A catalogue entry with all its changes applied. */
export interface ListedResource extends Resource {
  /** When it was first accepted, in milliseconds since 1970. */
  added: number;
  /** A deleted resource has no other fields, and stays out of every list until it is posted again. */
  deleted?: boolean;
}
