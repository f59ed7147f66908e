import path from 'node:path'

const file = path.join(__dirname, `olivine.${process.platform}-${process.arch}.node`)

function load(): unknown {
  try {
    return require(file)
  } catch (cause) {
    throw new Error(
      `olivine could not load its native addon for ${process.platform}-${process.arch} (${file}). ` +
        "Install Rust and run `npm run build` in olivine's folder, or use `olivine/wasm`, which needs no addon.",
      { cause },
    )
  }
}

/** The native functions. Each module that calls some of them declares their types. */
export const addon: unknown = load()
