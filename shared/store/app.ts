/** A customer of the deployment. Every partition key of its data starts with `${id}#`. */
export interface App {
  /** Lower-case letters, digits and hyphens. */
  id: string;
  /** Keys the hashes under which its people are stored. */
  secret: string;
}
