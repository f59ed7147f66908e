// `modules`, `directives` and platform predicates, each run against both compilers.
import assert from 'node:assert/strict'
import test from 'node:test'
import olivine from 'olivine/vue2'
import { assertSame, official, outcome, realTemplates } from './support.mjs'

const MADE_UP = `<div class="a" data-test="root">
  <img src="./a.png" alt="é"><i><u title="t">still</u></i>
  <input v-model="a" :type="t" v-if="b" data-test="x"><p v-else v-t="'key'" v-mine:arg.m="c" v-bind="d">{{ e | f }}</p>
  <Box v-slot="{ g }" @h.once="i" v-text="j"><b v-for="k in g" :key="k" v-wrap>{{ k }}</b></Box>
  <Box><template #a>a</template><template #b="c">{{ c }}</template></Box>
</div>`

const one = module => ({ modules: [module] })
const newElement = (tag, parent, children) => ({
  type: 1,
  tag,
  attrsList: [],
  attrsMap: {},
  rawAttrsMap: {},
  parent,
  children,
  plain: true,
})

const CALLBACKS = {
  'removing attributes': one({
    preTransformNode(element) {
      delete element.attrsMap.class
      element.attrsList = element.attrsList.filter(({ name }) => name !== 'class' && name !== 'data-test')
    },
  }),
  'adding directives': one({
    preTransformNode(element) {
      if (element.tag !== 'i' || element.attrsMap['v-if']) return
      element.attrsMap['v-once'] = ''
      element.attrsList.push({ name: '@click.stop', value: 'seen' })
    },
  }),
  'rewriting values in place': one({
    postTransformNode(element) {
      for (const attr of element.attrs ?? []) attr.value = `url(${attr.value})`
      for (const handler of Object.values(element.events ?? {}).flat()) handler.value = 'tracked'
    },
  }),
  'renaming tags': one({
    preTransformNode(element) {
      element.tag = { i: 'my-icon', Box: 'section' }[element.tag] ?? element.tag
    },
  }),
  'replacing the element': one({
    preTransformNode: element => (element.processed ? element : { ...element, key: '1' }),
  }),
  'a field of its own, and its data': one({
    transformNode(element) {
      if (element.attrsMap.title || element.attrsMap.type) element.note = { text: element.tag }
    },
    genData: element => (element.note ? `note:"${element.note.text}",` : ''),
  }),
  'editing children': one({
    postTransformNode(element) {
      for (const child of element.children) if (child.type === 3) child.text = child.text.toUpperCase()
      if (element.tag === 'span' || element.tag === 'u')
        element.children.unshift(newElement('hr', element, []), { type: 3, text: 'new' })
    },
  }),
  'editing the parent': one({
    postTransformNode(element) {
      if (element.tag !== 'i' || !element.parent) return
      element.parent.children = element.parent.children.filter(child => child !== element)
      element.parent.staticClass = `"had-${element.parent.children.length}"`
    },
  }),
  'editing slots and branches': one({
    postTransformNode(element) {
      delete element.scopedSlots?.['"a"']
      for (const child of element.children)
        for (const branch of child.ifConditions ?? []) branch.exp &&= `!!(${branch.exp})`
    },
  }),
  'rewriting code': one({
    transformCode: (element, code) => (element.tag === 'div' ? code : `mark(${code},${element.children.length})`),
  }),
  reporting: one({ postTransformNode: (element, { warn }) => warn(element.tag, element, element.tag === 'div') }),
  directives: {
    directives: {
      t(element, { value }) {
        element.children = [{ type: 2, expression: `$t(${value})`, text: '', tokens: [] }]
      },
      mine(element, directive) {
        directive.value = `wrapped(${directive.value})`
        element.props = [
          ...(element.props ?? []),
          { name: 'own', value: JSON.stringify([directive.arg, directive.modifiers]) },
        ]
        return true
      },
      wrap(element) {
        element.wrapData = code => `wrap(${code})`
      },
      show: (_, directive, warn) => warn('no v-show', directive),
      text: () => true,
    },
  },
  'another platform': {
    isReservedTag: tag => ['Box', 'div', 'span'].includes(tag),
    isUnaryTag: tag => ['img', 'input', 'br', 'col'].includes(tag),
    isPreTag: tag => tag === 'div',
    canBeLeftOpenTag: tag => tag === 'span',
    getTagNamespace: tag => (tag === 'i' ? 'icons' : undefined),
    mustUseProp: (tag, type, name) => name === 'disabled' || (tag === 'input' && type === 'radio'),
  },
}

const templates = [{ name: 'made up', source: MADE_UP }, ...realTemplates()]

for (const [name, callbacks] of Object.entries(CALLBACKS)) {
  test(name, () => {
    const options = { ...callbacks, outputSourceRange: true }
    assert.notDeepEqual(
      outcome(olivine.compile(MADE_UP, options)),
      outcome(olivine.compile(MADE_UP, { outputSourceRange: true })),
    )
    for (const { name: label, source } of templates) {
      for (const method of ['compile', 'ssrCompile']) {
        assert.deepEqual(
          { label, ...outcome(olivine[method](source, options)) },
          { label, ...outcome(official[method](source, options)) },
        )
      }
    }
  })
}

test('callbacks run in the same order, once, and see the same parent and siblings', () => {
  const calls = compiler => {
    const log = []
    const record = kind => element =>
      void log.push([
        kind,
        element.tag,
        element.parent?.tag,
        element.parent?.children.length,
        element.if,
        element.attrsList.length,
      ])
    const module = Object.fromEntries(
      ['preTransformNode', 'transformNode', 'postTransformNode'].map(kind => [kind, record(kind)]),
    )
    for (const { source } of templates) log.push(compiler.compile(source, { modules: [module, module] }).ast.tag)
    return log
  }
  assert.deepEqual(calls(olivine), calls(official))
})

test('the tree shows what callbacks did', () => {
  for (const name of ['rewriting values in place', 'a field of its own, and its data'])
    assertSame(olivine, 'compile', MADE_UP, CALLBACKS[name])
})

test('an element that a callback kept can be edited later', () => {
  const render = compiler => {
    let first
    const postTransformNode = element => {
      first ??= element
      if (!element.parent) first.attrs[0].value = '"later"'
    }
    return compiler.compile(MADE_UP, one({ postTransformNode })).render
  }
  assert.match(render(olivine), /"src":"later"/)
  assert.equal(render(olivine), render(official))
})

test('an exception reaches the caller unchanged, and a callback can compile', () => {
  const exception = { thrown: 'not even an error' }
  const fail = () => {
    throw exception
  }
  for (const options of [
    one({ preTransformNode: fail }),
    one({ genData: fail }),
    { directives: { t: fail } },
    { isPreTag: fail },
  ]) {
    assert.throws(
      () => olivine.compile(MADE_UP, options),
      thrown => thrown === exception,
    )
  }
  const transformCode = () => olivine.compile('<b/>', one({ transformCode: () => 'inner' })).render.slice(18, -1)
  assert.equal(olivine.compile('<a/>', one({ transformCode })).render, 'with(this){return inner}')
})

test('an edit that cannot be compiled is an error that names it', () => {
  const errorsOf = postTransformNode => olivine.compile('<a><b/></a>', one({ postTransformNode })).errors
  assert.match(errorsOf(element => (element.attrs = 'text'))[0], /`attrs`/)
  assert.match(errorsOf(element => element.children.push(element))[0], /inside itself/)
})
