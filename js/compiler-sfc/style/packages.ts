import path from 'node:path'

/** Loads one of the user's packages: from beside `filename`, the working folder, or beside olivine. */
export function requireFromProject(name: string, filename: string, purpose: string): any {
  let file: string
  try {
    file = require.resolve(name, { paths: [path.dirname(path.resolve(filename)), process.cwd(), __dirname] })
  } catch (cause) {
    const message = `${filename}: ${purpose} needs the package "${name}". Run \`npm install -D ${name}\`.`
    throw new Error(message, { cause })
  }
  return require(file)
}
