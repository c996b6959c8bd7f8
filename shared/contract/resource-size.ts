/** The most that one resource may take as JSON, so that it fits an item of the table. */
export const MAX_RESOURCE_BYTES = 350_000;

export function isTooLarge(resource: object): boolean {
  return Buffer.byteLength(JSON.stringify(resource)) > MAX_RESOURCE_BYTES;
}
