import { setTimeout as sleep } from 'node:timers/promises'

/** Runs `check` until it stops throwing. The time limit is only there to end a test that has failed. */
export async function eventually(check, milliseconds = 60_000) {
  for (const limit = Date.now() + milliseconds; ; await sleep(25)) {
    try {
      return await check()
    } catch (error) {
      if (Date.now() > limit) throw error
    }
  }
}
