import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `check` until it stops throwing, for effects that the editor shows in its own time. */
export async function eventually<T>(check: () => T | Promise<T>, patienceMs = 20_000): Promise<T> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
