import type { LikeOfficial } from '../official-signature'
import { parseComponent } from './blocks'
import { generateCodeFrame } from './code-frame'
import { compile } from './compile'
import { createCompileToFunctions } from './functions'
import { install, type VueConstructor } from './install'
import type { Native } from './native'
import type { Compile, CompilerOptions, CompileToFunctions, SFCDescriptor, SFCParserOptions } from './types'

/** What vue-template-compiler exports, and `install`. */
export interface Vue2Compiler {
  compile: LikeOfficial<Compile>
  compileToFunctions: CompileToFunctions
  ssrCompile: LikeOfficial<Compile>
  ssrCompileToFunctions: CompileToFunctions
  parseComponent: LikeOfficial<(source: string, options?: SFCParserOptions) => SFCDescriptor>
  generateCodeFrame(source: string, start?: number, end?: number): string
  /** Lets the runtime-only build of Vue mount from a `template` option or from the markup in the page. */
  install(Vue: VueConstructor): void
}

/** The compiler on top of the addon or of the WebAssembly module. */
export function createCompiler(native: Native): Vue2Compiler {
  const compileFor = (ssr: boolean) =>
    ((template: string, options?: CompilerOptions) => compile(native, template, options ?? {}, ssr)) as Compile
  const compileToFunctions = createCompileToFunctions(native, false)
  return {
    compile: compileFor(false),
    compileToFunctions,
    ssrCompile: compileFor(true),
    ssrCompileToFunctions: createCompileToFunctions(native, true),
    parseComponent: (source: string, options?: SFCParserOptions) => parseComponent(native, source, options ?? {}),
    generateCodeFrame,
    install: Vue => install(Vue, compileToFunctions),
  }
}
