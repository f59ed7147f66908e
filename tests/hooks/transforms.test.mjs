// JavaScript callbacks, run against the native compiler and against the official one.
import assert from 'node:assert/strict'
import test from 'node:test'
import official from '@vue/compiler-dom'
import olivine, { NodeTypes } from 'olivine/compiler-dom'
import { assertSameEffect, BUNDLER } from './same.mjs'

const PAGE = `<main data-test="m">
  <h1 v-if="a" :data-test="b">Hi {{ name }}</h1><!-- c --><em v-else>no</em>
  <Card v-for="item in list" v-tip="item"><template #foot="{ n }"><em>{{ n + item }}</em><hr></template></Card>
  <hr><p v-t="key">old</p>
</main>`

const isTag = (node, tag) => node.type === NodeTypes.ELEMENT && node.tag === tag
const sameWith = (transform, sides) =>
  assertSameEffect(PAGE, vue => ({ nodeTransforms: [(node, context) => transform(node, context, vue)] }), sides)

test('transforms see the same nodes, in the same order and state', () => {
  const [ours, theirs] = [olivine, official].map(({ compile }) => {
    const seen = []
    const text = value => (typeof value === 'string' ? value : (value?.children?.map(text).join('') ?? value?.content))
    // A branch is not among its parent's children, so its index means nothing.
    const record = (when, node, { parent, childIndex, identifiers }) =>
      seen.push([
        when,
        node.type,
        node.tag,
        node.loc.start.offset,
        node.props?.map(prop => [prop.name, text(prop.exp)]),
        node.children?.map(child => child.type),
        when === 'enter' && [parent?.type, node.type !== NodeTypes.IF_BRANCH && childIndex, Boolean(identifiers.item)],
      ])
    compile(PAGE, {
      ...BUNDLER,
      nodeTransforms: [(node, context) => (record('enter', node, context), () => record('exit', node, context))],
    })
    return seen
  })
  assert.ok(ours.length > 30)
  assert.deepEqual(ours, theirs)
})

test('a tag can be changed', () => sameWith(node => isTag(node, 'em') && void (node.tag = 'i')))

test('props can be removed and added', () => {
  sameWith(node => void (node.props &&= node.props.filter(prop => (prop.arg?.content ?? prop.name) !== 'data-test')))
  sameWith(
    node =>
      isTag(node, 'hr') &&
      void node.props.push({
        type: NodeTypes.ATTRIBUTE,
        name: 'role',
        value: { type: NodeTypes.TEXT, content: '"x"' },
        loc: node.loc,
      }),
  )
})

test('props can be changed on the way out', () => sameWith(node => () => isTag(node, 'main') && node.props.pop()))

test('children can be added, and are compiled', () =>
  sameWith(
    (node, _, vue) => isTag(node, 'h1') && void node.children.push(vue.createInterpolation('added', vue.locStub)),
  ))

test('text can be changed', () =>
  sameWith(node => node.type === NodeTypes.TEXT && void (node.content = node.content.toUpperCase())))

test('nodes can be removed and replaced', () => {
  sameWith((node, context) => isTag(node, 'hr') && context.removeNode())
  sameWith(
    (node, context) =>
      isTag(node, 'hr') && context.replaceNode({ type: NodeTypes.COMMENT, content: 'rule', loc: node.loc }),
  )
})

test('components and directives can be turned into imports', () =>
  sameWith((node, context) => () => {
    if (node.type !== NodeTypes.ROOT) return
    for (const [kind, names] of [
      ['component', context.components],
      ['directive', context.directives],
    ]) {
      for (const name of names) context.imports.push({ exp: `_${kind}_${name}`, path: `ui/${name}` })
      names.clear()
    }
  }))

test('a directive transform can rewrite children and use a helper of the official package', () =>
  assertSameEffect(
    PAGE,
    () => ({
      directiveTransforms: {
        t(directive, node, context) {
          const text = `${context.helperString(official.UNREF)}(${directive.exp.content})`
          node.children = [official.createInterpolation(official.createSimpleExpression(text), node.loc)]
          return { props: [official.createObjectProperty('lang', official.createSimpleExpression('en', true))] }
        },
      },
    }),
    ['dom'],
  ))

test('isCustomElement is asked once for each distinct tag', () => {
  const asked = []
  assertSameEffect('<x-a /><x-b />', () => ({ isCustomElement: tag => tag === 'x-a' }))
  olivine.compile('<x-a /><x-a /><x-b />', { isCustomElement: tag => asked.push(tag) })
  assert.deepEqual(asked, ['x-a', 'x-b'])
})

test('a transform can report faults, and take over their handlers', () => {
  const [errors, warnings] = [[], []]
  const own = new SyntaxError('own')
  const transform = (node, context) => {
    if (node !== context.root) return
    context.onError(own)
    context.onWarn = warning => warnings.push(warning.loc.source)
  }
  olivine.compile('<p><div /></p>', { nodeTransforms: [transform], onError: error => errors.push(error) })
  assert.deepEqual([errors, warnings], [[own], ['<div />']])
})

test('what a callback throws reaches the caller unchanged', () => {
  for (const thrown of [new RangeError('mine'), 'a string', { plain: true }]) {
    const fail = () => {
      throw thrown
    }
    for (const options of [
      { isCustomElement: fail },
      { nodeTransforms: [fail] },
      { nodeTransforms: [() => fail] },
      { directiveTransforms: { tip: fail } },
    ]) {
      assert.throws(
        () => olivine.compile(PAGE, options),
        error => error === thrown,
      )
    }
  }
})

test('a transform can compile another template', () => {
  const inner = () => olivine.compile('<b />', { nodeTransforms: [node => void (node.tag &&= 'u')] }).code
  const { code } = olivine.compile('<p />', {
    nodeTransforms: [node => void (node.tag &&= inner().includes('"u"') ? 'i' : 's')],
  })
  assert.match(code, /Block\("i"\)/)
})

test('an edit that cannot be honoured is an error that names it', () => {
  const compileWith = transform => () => olivine.compile(PAGE, { nodeTransforms: [transform] })
  assert.throws(
    compileWith(node => void (node.codegenNode = {})),
    /codegenNode/,
  )
  assert.throws(
    compileWith(node => isTag(node, 'hr') && void (node.ns = 1)),
    /`ns`/,
  )
  assert.throws(
    compileWith((_, context) => void context.hoists.push(null)),
    /context\.hoists/,
  )
})

test('a transform may write any number as an offset, as Vue Macros does', () => {
  for (const offset of [Infinity, NaN, -1, 0.5, 1e12]) {
    const fill = ({ props = [] }) => {
      for (const prop of props) {
        prop.value = { type: NodeTypes.TEXT, content: 'filled', loc: { ...prop.loc, start: { ...prop.loc.start } } }
        prop.loc.start.offset = offset
      }
    }
    assertSameEffect('<p $é />', () => ({ nodeTransforms: [fill] }))
  }
})
