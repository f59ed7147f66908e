// Where the modes differ because their runtimes do. docs/fixes.md lists these. A rule excuses only the `modes`
// that it names, and only in a case where one of the elements is as it says.
import { elementsOf } from './tree.mjs'

const RULES = {}

/** The name of the rule that excuses a difference in `mode`, or `undefined`. */
export function excuse(app, { mode }) {
  const elements = Object.entries(app.templates).flatMap(([file, nodes]) =>
    elementsOf(nodes).map(it => ({ ...it, file })),
  )
  return Object.keys(RULES).find(
    name => RULES[name].modes.test(mode) && elements.some(it => RULES[name].applies(it, app)),
  )
}
