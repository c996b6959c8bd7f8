/** The seconds that some work takes on the clock, and those of CPU that all threads of this process spend meanwhile. */
export async function timed(work: () => Promise<unknown>): Promise<[seconds: number, cpuSeconds: number]> {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  return [(performance.now() - start) / 1000, (user + system) / 1e6];
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  return (await timed(work))[0];
}

/** The CPU milliseconds that this thread spends on some work. */
export async function cpuOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.threadCpuUsage();
  await work();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}
