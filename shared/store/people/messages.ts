/** Asks for some people's profiles to be brought up to date. It names them by their keyed hashes. */
export interface RefreshMessage {
  app: string;
  people: string[];
}
