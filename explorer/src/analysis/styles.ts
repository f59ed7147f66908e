// What the explorer says about the styles that it cannot compile.
import type { Diagnostic, Range } from './types'

export const foreignStyle = (lang: string): string => `/* This block is in ${lang}, which needs a preprocessor. */`

export const foreignStyleWarning = (lang: string, range: Range | undefined): Diagnostic => ({
  message: `Styles in \`${lang}\` need a preprocessor, which the explorer does not have. The preview goes without this block.`,
  severity: 'warning',
  range,
})
