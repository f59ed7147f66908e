import path from 'node:path'

const platform = `${process.platform}-${process.arch}`

function load(): unknown {
  const failures: unknown[] = []
  // Asking Node which C library it has takes longer than trying both.
  for (const flavour of process.platform === 'linux' ? ['', '-musl'] : ['']) {
    try {
      return require(path.join(__dirname, `olivine.${platform}${flavour}.node`))
    } catch (failure) {
      failures.push(failure)
    }
  }
  throw new Error(
    `olivine has no native addon that loads on ${platform} in ${__dirname}. Build one: install Rust, run ` +
      "`npm pack` in a clone of olivine's repository, and install that tarball. Or use `olivine/wasm`, which needs no addon.",
    { cause: failures[0] },
  )
}

/** The native functions. Each module that calls some of them declares their types. */
export const addon: unknown = load()
