/** What Node, the code and the work in hand take before anything is cached or batched. */
const BASE_MEGABYTES = 256;

/** The size of a cache or batch that suits a function of `megabytes`, made smaller if this function has less. */
export function fitToMemory(size: number, megabytes: number): number {
  const own = Number(process.env.AWS_LAMBDA_FUNCTION_MEMORY_SIZE ?? megabytes);
  return Math.ceil(size * Math.min(1, (own - BASE_MEGABYTES) / (megabytes - BASE_MEGABYTES)));
}
