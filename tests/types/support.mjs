import { createRequire } from 'node:module'
import { parse } from '@babel/parser'

const require = createRequire(import.meta.url)

export const component = (script, call, attributes = '') =>
  `<script setup lang="ts" ${attributes}>\n${script}\n${call}\n</script>`

/** The value of an option of the component in a compiled module. */
export function optionOf(code, name) {
  const { body } = parse(code, { sourceType: 'module', plugins: ['typescript'] }).program
  const values = body.flatMap(node => node.declarations?.map(({ init }) => init) ?? node.declaration ?? [])
  const options = values.findLast(node => node?.callee?.name === '_defineComponent').arguments[0]
  const node = options.properties.find(({ key }) => key?.name === name)?.value
  return node && new Function(`return ${code.slice(node.start, node.end)}`)()
}

/** The props of a compiled module, by name. */
export function propsOf(code) {
  const describe = ({ type, required, skipCheck }) => ({
    required,
    types: type === null ? [] : [type].flat().map(it => it?.name ?? 'null'),
    isChecked: type !== null && !skipCheck,
  })
  return Object.fromEntries(Object.entries(optionOf(code, 'props') ?? {}).map(([name, prop]) => [name, describe(prop)]))
}

/** Props as `name?:Type|Type`. A `~` says that the types are not checked. */
export const summary = code =>
  Object.entries(propsOf(code))
    .map(([name, it]) => `${name}${it.required ? '' : '?'}:${it.types.join('|')}${it.isChecked ? '' : '~'}`)
    .join(' ')

/** What the native compiler makes of a type on its own, without the project's TypeScript. */
export function nativeProps(filename, script, type) {
  const [{ addon }, { decodeResult }] = [require('../../dist/addon.js'), require('../../dist/compile-sfc.js')]
  const source = component(script, `defineProps<${type}>()`)
  const { code, errors } = decodeResult(addon.compileSfc(source, filename, 0), source, filename)
  return errors.length > 0 ? { error: errors[0] } : { props: propsOf(code) }
}
