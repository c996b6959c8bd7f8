/** An epoch number's unit is the coarsest, from seconds to nanoseconds, that puts it before the year 5138. */
export function toMilliseconds(epoch: number): number {
  return Math.round(epoch < 1e11 ? epoch * 1e3 : epoch < 1e14 ? epoch : epoch < 1e17 ? epoch / 1e3 : epoch / 1e6);
}
