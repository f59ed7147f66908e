import type { Report } from '../messages'

export const report = (message: Report): void => parent.postMessage(message, '*')

function describe(thrown: unknown): string {
  if (typeof thrown !== 'object' || thrown instanceof Error) return String(thrown)
  try {
    return `An object was thrown: ${JSON.stringify(thrown)}`
  } catch {
    // It holds itself, or a BigInt.
    return `An object was thrown, with the keys ${Object.keys(thrown!).join(', ')}.`
  }
}

export const reportThrown = (thrown: unknown): void => report({ type: 'error', text: describe(thrown) })

/** For the `config` of either Vue. */
export const handlers = {
  errorHandler: reportThrown,
  warnHandler: (text: string): void => report({ type: 'warning', text }),
}
