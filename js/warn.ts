/** The version of Vue whose compiler Olivine matches. */
export const VUE_VERSION = '3.5.48'

const warned = new Set<string>()
/** A long-lived server compiles ever new text, so the set must not grow for ever. */
const REMEMBERED_WARNINGS = 1000

export function printWarning(message: string): void {
  console.warn(`[olivine] ${message}\n`)
}

/** Prints a warning the first time that it comes up, except in production. */
export function warnOnce(message: string): void {
  if (warned.has(message) || process.env.NODE_ENV === 'production') return
  if (warned.size >= REMEMBERED_WARNINGS) warned.clear()
  warned.add(message)
  printWarning(message)
}

let hasCheckedVersion = false

/** Warns, once, if the project's Vue is of another minor version. Compiled code calls Vue's internals. */
export function checkVueVersion(): void {
  if (hasCheckedVersion) return
  hasCheckedVersion = true
  let installed: string
  try {
    installed = require(require.resolve('vue/package.json', { paths: [process.cwd()] })).version
  } catch {
    // Code can be compiled for a Vue that is installed elsewhere.
    return
  }
  const minor = (version: string) => version.split('.', 2).join('.')
  if (minor(installed) !== minor(VUE_VERSION)) {
    printWarning(
      `This project has Vue ${installed}, but olivine compiles for Vue ${minor(VUE_VERSION)}. Components may not work.`,
    )
  }
}
