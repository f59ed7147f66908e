/** The files that components import types from. Paths are separated by `/`. */
export interface FileSystem {
  fileExists(path: string): boolean
  readFile(path: string): string | undefined
  /** The absolute path, with no symbolic links. */
  realpath?(path: string): string | undefined
}

/** `files` with methods that Rust can call: a file that cannot be read is a file that is not there. */
export function neverThrowing(files: FileSystem): Required<FileSystem> {
  const attempt = (method: keyof FileSystem, path: string): unknown => {
    try {
      return files[method]?.(path)
    } catch {
      return undefined
    }
  }
  const text = (answer: unknown): string | undefined => (typeof answer === 'string' ? answer : undefined)
  return {
    fileExists: path => Boolean(attempt('fileExists', path)),
    readFile: path => text(attempt('readFile', path)),
    realpath: path => text(attempt('realpath', path)),
  }
}
