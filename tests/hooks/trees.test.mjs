// Trees of the official shape, out of `parse` and into `compile`.
import assert from 'node:assert/strict'
import test from 'node:test'
import official from '@vue/compiler-dom'
import olivine from 'olivine/compiler-dom'
import { realTemplates } from '../support/corpus.mjs'
import { BUNDLER } from './same.mjs'

const plain = value => JSON.parse(JSON.stringify(value))

test('real templates parse to the same trees, which compile to the same code', () => {
  for (const { name, source } of realTemplates().filter((_, index) => index % 3 === 0)) {
    const [ours, theirs] = [olivine, official].map(({ parse }) => parse(source))
    assert.deepEqual(plain(ours.children), plain(theirs.children), name)
    const options = { ...BUNDLER, onWarn() {}, onError() {} }
    const { code } = olivine.compile(source, options)
    for (const tree of [ours, theirs]) assert.equal(olivine.compile(tree, options).code, code, name)
  }
})

test('an edited tree compiles like the edited text', () => {
  const tree = olivine.parse('<p :id="a" hidden><b>x</b></p>')
  const [p] = tree.children
  p.props.pop()
  p.props[0].exp.content = 'b.c'
  p.children[0].tag = 'i'
  assert.equal(olivine.compile(tree, BUNDLER).code, official.compile('<p :id="b.c"><i>x</i></p>', BUNDLER).code)
})

test('a tree built by hand needs no places', () => {
  const { createInterpolation, createRoot, createSimpleExpression, ElementTypes, NodeTypes } = olivine
  const condition = { type: NodeTypes.DIRECTIVE, name: 'if', exp: createSimpleExpression('n > 1'), modifiers: [] }
  const item = {
    type: NodeTypes.ELEMENT,
    tag: 'li',
    tagType: ElementTypes.ELEMENT,
    props: [condition],
    children: [createInterpolation('n + 1')],
  }
  assert.equal(
    olivine.compile(createRoot([item]), BUNDLER).code,
    official.compile('<li v-if="n > 1">{{ n + 1 }}</li>', BUNDLER).code,
  )
})

test('a node of an unknown type is refused', () => {
  assert.throws(() => olivine.compile(olivine.createRoot([{ type: 99 }])), /type/)
})

test('the constants have the official values', () => {
  for (const name of ['NodeTypes', 'ElementTypes', 'ConstantTypes', 'Namespaces'])
    assert.deepEqual({ ...olivine[name] }, { ...official[name] })
})
