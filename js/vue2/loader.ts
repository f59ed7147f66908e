// olivine/vue2-loader: gives vue-loader 15 its `compiler` option in whichever process runs it.
//
// thread-loader sends a loader's options to its workers as JSON, which a compiler does not survive. The path of a
// loader does.
import * as compiler from './index'

interface Loader {
  path: string
  options?: unknown
}

/** vue-loader and its loader for templates. Vue CLI installs the package under another name. */
const TAKES_COMPILER = /[\\/]vue-loader[^\\/]*[\\/]lib[\\/](index|loaders[\\/]templateLoader)\.js$/

/** Every loader is pitched before any runs, and that is when webpack lets their list be changed. */
export function pitch(this: { loaders: Loader[] }): void {
  const loaders = this.loaders.filter(({ path }) => TAKES_COMPILER.test(path))
  if (loaders.length === 0) throw new Error('olivine/vue2-loader must be in the same rule as vue-loader 15.')
  for (const loader of loaders) {
    if (typeof loader.options === 'string')
      throw new Error('With olivine/vue2-loader, the options of vue-loader must be an object, and not a query.')
    loader.options = { ...(loader.options as object), compiler }
  }
}
