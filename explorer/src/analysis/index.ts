// The explorer shows more than the package's API tells, so it is built on the package's own modules.
import { sourceOf, type State } from '../state'
import type { Analysis } from './types'
import * as vue2 from './vue2'
import * as vue3 from './vue3'

export function analyse(state: State): Analysis {
  const compiler = state.target === 'vue2' ? vue2 : vue3
  const source = sourceOf(state)
  try {
    return state.kind === 'template'
      ? compiler.analyseTemplate(source, state)
      : compiler.analyseComponent(source, state)
  } catch (error) {
    // Some limits are thrown.
    const problems = [{ message: (error as Error).message, severity: 'error' as const, range: undefined }]
    const program = (): never => {
      throw error
    }
    return { code: '', css: '', problems, decisions: () => [], ast: () => undefined, linkAt: () => undefined, program }
  }
}

export const countErrors = ({ problems }: Analysis): number =>
  problems.filter(({ severity }) => severity === 'error').length
