import assert from 'node:assert/strict'
import test from 'node:test'
import { parse } from 'olivine/compiler-dom'
import { realTemplates } from '../support/corpus.mjs'
import { damaged } from '../support/damage.mjs'
import { seeded } from '../support/random.mjs'
import { recordedVerdicts, seeds } from '../support/verdicts.mjs'
import { generators } from '../template/generate.mjs'
import { compare, ours, parses } from './vapor-compare.mjs'

console.warn = () => {}
const assertVerdicts = recordedVerdicts('vapor')
const templates = realTemplates()
const TYPESCRIPT = { expressionPlugins: ['typescript'] }

const elementsOf = node =>
  (node.children ?? []).flatMap(child => (child.type === 1 ? [child, ...elementsOf(child)] : []))
const has = (element, ...names) => element.props.some(prop => prop.type === 7 && names.includes(prop.name))
const valueOf = (element, ...names) => element.props.find(prop => names.includes(prop.name))?.exp?.content ?? ''
const isCreated = ({ tag, tagType }) => tagType === 0 && (tag === 'template' || tag.startsWith('x-'))
const textOf = node => (node.type === 2 ? node.content : node.type === 5 ? node.content.content : '')

/** The forms that the official compiler gets wrong. vapor-faults.test.mjs has the right code for each. */
const FAULTS = {
  'v-pre': element => /\sv-pre\b/.test(element.loc.source) && /<slot|\sv-pre\b[^]*\sv-[\w-]+:/.test(element.loc.source),
  'quotes as an attribute': element => element.props.some(prop => prop.value?.content === "''"),
  'ref on a template': element =>
    element.tagType === 3 && element.props.some(prop => (prop.arg?.content ?? prop.name) === 'ref'),
  'write in a dynamic listener': element =>
    element.props.some(
      prop => prop.name === 'on' && prop.arg?.isStatic === false && /[^=]= |\+\+|--/.test(prop.exp?.content),
    ),
  'shorthand that is no name': element =>
    element.props.some(prop => prop.name === 'bind' && !prop.exp && /[^\w$-]/.test(prop.arg?.content)),
  'read behind a guard': element => /([\w$]+)(\n \? [^"]*| &amp;&amp; | \|\| )\1[.[]/.test(element.loc.source),
  'created element': element => isCreated(element) && element.ns !== 0,
  'text of a created element': element => isCreated(element) && element.children.some(it => /["&'<>]/.test(textOf(it))),
  'slots of a created element': element =>
    element.children.some(it => it.type === 1 && has(it, 'slot')) && elementsOf(element).some(isCreated),
  'text like a tag': element =>
    element.tagType !== 0 &&
    element.children.some(it => it.type === 2 && /^<[^]*&|^<[^]*\r|^<([^]*<)?[a-z/!?]/i.test(it.content)),
  'condition of a slot': element => has(element, 'slot') && /\n \? /.test(valueOf(element, 'if', 'else-if')),
}

/** Compares a template, unless it has a known fault. Such a one must only give sound code. */
function judge(source, options, label) {
  try {
    return compare(source, options, label)
  } catch (error) {
    const isCustomElement = tag => options.customElements && tag.startsWith('x-')
    const root = parse(source, { ...options, isCustomElement, vueVersion: '3.6', onError() {} })
    const elements = [{ ...root, tagType: 3, props: [], loc: { source: '' } }, ...elementsOf(root)]
    const fault = Object.keys(FAULTS).find(name => elements.some(FAULTS[name]))
    if (!fault) throw error
    const { errors, code } = ours(source, options)
    assert.ok(errors || parses(code), error.message)
    return `mended: ${fault}`
  }
}

test('real templates', t => {
  assertVerdicts(
    t,
    templates.map(({ name, source }) => compare(source, { ...TYPESCRIPT, scopeId: 'data-v-1' }, name)),
  )
})

test('generated templates', t => {
  const verdicts = seeds(400).map(seed => {
    const generate = generators(seeded(seed))
    return judge(
      generate.template(),
      { ...generate.options(), mode: 'module', prefixIdentifiers: true },
      `seed ${seed}`,
    )
  })
  assertVerdicts(t, verdicts)
})

test('real templates in mid-edit', t => {
  const verdicts = seeds(200).map(seed =>
    judge(damaged(templates[seed % templates.length].source, seeded(seed)), TYPESCRIPT, `seed ${seed}`),
  )
  assertVerdicts(t, verdicts)
})
