// A process that compiles styles with the project's Dart Sass. `crates/olivine_cli/src/sass` starts it, and has the
// form of the lines that it reads and writes.
import path from 'node:path'
import readline from 'node:readline'
import { fileURLToPath, pathToFileURL } from 'node:url'
import vm from 'node:vm'
import type * as Sass from 'sass'
import { requireFromProject } from '../packages'

interface Request {
  path: string
  text: string
  is_indented: boolean
}

interface Reply {
  css?: string
  messages: { is_error: boolean; text: string; file?: string; line: number; column: number }[]
  dependencies: string[]
}

const TIMEOUT_MILLISECONDS = 10_000

function packageFolders(file: string): string[] {
  const folder = path.dirname(file)
  return folder === file ? [] : [path.join(folder, 'node_modules'), ...packageFolders(folder)]
}

function compile(request: Request): Reply {
  const reply: Reply = { messages: [], dependencies: [] }
  let sass: typeof Sass
  try {
    sass = requireFromProject('sass', request.path, 'Sass') as typeof Sass
  } catch {
    return reply
  }
  const url = pathToFileURL(request.path)
  const otherFile = (it?: URL) => (it?.protocol === 'file:' && it.href !== url.href ? fileURLToPath(it) : undefined)
  const report = (is_error: boolean, text: string, span?: Sass.SourceSpan) => {
    const { line = 0, column = 0 } = span?.start ?? {}
    reply.messages.push({ is_error, text, file: otherFile(span?.url), line, column })
  }
  try {
    const { css, loadedUrls } = sass.compileString(request.text, {
      url,
      syntax: request.is_indented ? 'indented' : 'scss',
      loadPaths: packageFolders(request.path),
      logger: {
        warn: (text, { deprecation, span }) => void (deprecation || report(false, text, span)),
        debug: (text, { span }) => report(false, text, span),
      },
    })
    return { ...reply, css, dependencies: loadedUrls.flatMap(it => otherFile(it) ?? []) }
  } catch (error) {
    if (!(error instanceof sass.Exception)) throw error
    report(true, error.sassMessage, error.span)
    return { ...reply, dependencies: reply.messages.flatMap(({ file }) => file ?? []) }
  }
}

// Ending without an answer is how it reports a style that takes too long.
readline.createInterface({ input: process.stdin }).on('line', line => {
  const answer = () => compile(JSON.parse(line))
  console.log(JSON.stringify(vm.runInNewContext('answer()', { answer }, { timeout: TIMEOUT_MILLISECONDS })))
})
