// compileSfc and the batch, on the native addon.
import { addon } from './addon'
import { CheckedTypes, NEEDS_CHECKER, forgetCheckedFile } from './checker'
import { DEFAULT_FILENAME, checkFile, decodeResult, encodeOptions } from './compile-sfc'
import type { CompileSfcOptions, CompileSfcResult, SfcFile } from './compile-sfc'
import { findTarget } from './vue-version'

const native = addon as {
  compileSfc(source: string, filename: string, flags: number, json?: string): string
  compileSfcBatch(files: string[], flags: number, json?: string): Promise<string[]>
  invalidateTypeCache(path: string): void
}

/** Compiles a whole .vue file. Errors in it are returned in `errors`, and not thrown. */
export function compileSfc(source: string, options: CompileSfcOptions = {}): CompileSfcResult {
  const { filename = DEFAULT_FILENAME } = options
  checkFile(source, filename)
  return withChecker(compileOnce(source, filename, options), source, filename, options)
}

function compileOnce(
  source: string,
  filename: string,
  options: CompileSfcOptions,
  checkedTypes?: string,
): CompileSfcResult {
  const { flags, json } = encodeOptions(options, findTarget(3, options.vueVersion, filename).version, checkedTypes)
  return decodeResult(native.compileSfc(source, filename, flags, json), source, filename)
}

/** Compiles again for as long as TypeScript has answers that the result lacks. */
function withChecker(
  result: CompileSfcResult,
  source: string,
  filename: string,
  options: CompileSfcOptions,
): CompileSfcResult {
  let checked: CheckedTypes | undefined
  while (result.errors.length > 0) {
    const error = result.errors.find(({ code }) => code === NEEDS_CHECKER)
    if (!error?.loc) break
    checked ??= new CheckedTypes({ filename, source, globalTypeFiles: options.globalTypeFiles })
    if (!checked.add(error.loc.start.offset, error.loc.end.offset)) {
      error.message += checked.excuse
      error.reason += checked.excuse
      break
    }
    result = compileOnce(source, filename, options, checked.encode())
  }
  return result
}

/** A batch crosses in parts, so that the other threads compile while this one copies strings. */
const FILES_PER_PART = 64

/** Compiles many files on all cores, off the main thread. The results are in the same order. */
export async function compileSfcBatch(
  files: readonly SfcFile[],
  options: Omit<CompileSfcOptions, 'filename' | 'id'> = {},
): Promise<CompileSfcResult[]> {
  for (const name of ['filename', 'id'] as const) {
    if ((options as CompileSfcOptions)[name] !== undefined)
      throw new TypeError(`The files of a batch cannot share one "${name}".`)
  }
  for (const { source, filename } of files) checkFile(source, filename)
  // This refuses wrong options, even for no files.
  encodeOptions(options)
  const compilePart = async (part: SfcFile[], vueVersion: string | undefined) => {
    const { flags, json } = encodeOptions(options, vueVersion)
    const texts: string[] = []
    for (const { source, filename } of part) texts.push(source, filename)
    const replies = await native.compileSfcBatch(texts, flags, json)
    return part.map(({ source, filename }, at) =>
      withChecker(decodeResult(replies[at], source, filename), source, filename, options),
    )
  }
  // The packages of a workspace can each have their own Vue, and the files of a part share one.
  const versions = files.map(({ filename }) => findTarget(3, options.vueVersion, filename).version)
  const parts: Promise<CompileSfcResult[]>[] = []
  for (let start = 0, end = 1; start < files.length; end++) {
    if (end < files.length && end - start < FILES_PER_PART && versions[end] === versions[start]) continue
    parts.push(compilePart(files.slice(start, end), versions[start]))
    start = end
  }
  return (await Promise.all(parts)).flat()
}

/** Forgets the types that were read from a file. Call it when the file is changed, added or removed. */
export function invalidateTypeCache(filename: string): void {
  native.invalidateTypeCache(filename)
  forgetCheckedFile(filename)
}
