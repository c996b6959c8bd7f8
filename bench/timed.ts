// The benchmarks' clocks.

type Work = () => unknown;

/** Runs `work`, and returns the elapsed time and the CPU time of all this process's threads. */
export async function measureTime(work: Work): Promise<[seconds: number, cpuSeconds: number]> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return [(performance.now() - start) / 1000, (user + system) / 1e6];
}

/** Runs `work`, and returns the elapsed time. */
export async function measureSeconds(work: Work): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Runs `work`, and returns this thread's CPU time. That clock ticks too coarsely to time one short call. */
export async function measureCpuMs(work: Work): Promise<number> {
  const before = process.threadCpuUsage();
  await work();
  const { user, system } = process.threadCpuUsage(before);
  return (user + system) / 1000;
}
