// Pug and other template languages, through the user's own packages.
import { requireFromProject } from '../packages'
import type { SFCTemplateCompileOptions } from './types'

interface Preprocessor {
  render(source: string, options: object, callback: (error: unknown, html: string) => void): void
}

/** These packages share one interface. Every other language goes through `@vue/consolidate`. */
const DIRECT = new Set(['pug', 'jade', 'ejs'])

function load(lang: string, filename: string): Preprocessor | undefined {
  const purpose = `<template lang="${lang}">`
  if (!DIRECT.has(lang)) return requireFromProject('@vue/consolidate', filename, purpose)[lang]
  const engine = requireFromProject(lang, filename, purpose)
  return { render: (source, options, callback) => callback(null, engine.compile(source, options)(options)) }
}

/** The HTML of a template in the language `lang`. Throws if there is none to be had. */
export function preprocess(lang: string, options: SFCTemplateCompileOptions): string {
  const { source, filename, preprocessOptions, preprocessCustomRequire } = options
  const preprocessor: Preprocessor | undefined = preprocessCustomRequire
    ? preprocessCustomRequire(lang)
    : load(lang, filename)
  if (!preprocessor) throw new Error(`${filename}: there is no preprocessor for <template lang="${lang}">.`)
  let outcome: [error: unknown, html: string] = [new Error(`${filename}: ${lang} did not finish synchronously.`), '']
  preprocessor.render(source, { filename, ...preprocessOptions }, (...given) => (outcome = given))
  if (outcome[0]) throw outcome[0]
  return outcome[1]
}
