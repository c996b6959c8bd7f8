/** A JSON object as a table's header and row. A key within an object is named by its path, as in `properties.sku`. */
export interface FlatObject {
  names: string[];
  values: unknown[];
}

const MAX_DEPTH = 4;
/** The keys whose value is read whole, whatever it is. */
const WHOLE = /(tags|labels|private|public)$/i;

export function flattenObject(item: object): FlatObject {
  const [names, values] = [Object.keys(item), Object.values(item) as unknown[]];
  if (!values.some(isBranch)) return { names, values };
  const flat: FlatObject = { names: [], values: [] };
  const visit = (object: object, prefix: string, depth: number): void => {
    for (const [key, value] of Object.entries(object) as [string, unknown][]) {
      if (depth < MAX_DEPTH && isBranch(value) && !WHOLE.test(key)) visit(value, `${prefix + key}.`, depth + 1);
      else {
        flat.names.push(prefix.slice(-256) + key);
        flat.values.push(value);
      }
    }
  };
  visit(item, '', 1);
  return flat;
}

function isBranch(value: unknown): value is object {
  return value instanceof Object && !Array.isArray(value) && Object.keys(value).length > 0;
}
