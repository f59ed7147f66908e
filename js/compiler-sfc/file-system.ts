// The `fs` option of compileScript.
import { type AskFileSystem, native } from './native'
import type { FileSystem } from './types'

/** The file system that the native side has cached types from. */
let cached: FileSystem | undefined

/** Makes a native call that reads types through `fs`. What a method of `fs` throws is thrown here, unchanged. */
export function withFileSystem<T>(fs: FileSystem, call: (ask: AskFileSystem) => T): T {
  if (cached !== fs) native.forgetOptionTypes()
  cached = fs
  let error: { thrown: unknown } | undefined
  const result = call((method, path) => {
    try {
      const answer = error ? undefined : fs[method]?.(path)
      return answer === false ? undefined : answer?.toString()
    } catch (thrown) {
      error = { thrown }
      return undefined
    }
  })
  if (!error) return result
  // The files that could not be read are now cached as missing.
  cached = undefined
  throw error.thrown
}
