// What frameworks use of the context, and what they keep from one callback to the next.
import assert from 'node:assert/strict'
import test from 'node:test'
import official from '@vue/compiler-dom'
import officialSfc from '@vue/compiler-sfc'
import officialSsr from '@vue/compiler-ssr'
import olivine, { NodeTypes } from 'olivine/compiler-dom'
import sfc from 'olivine/compiler-sfc'
import ssr from 'olivine/compiler-ssr'
import { realTemplates } from '../support/corpus.mjs'
import { assertSameEffect, BUNDLER } from './same.mjs'

const PAGE = `<main>
  <Card v-for="item in list" v-tip="item"><Badge v-if="item.new" :n="item.n + 1" @go="a(); b()" /><p>{{ item }}</p></Card>
  <Transition><Badge v-focus /></Transition>
</main>`

const CLIENT = [olivine, official]
const SERVER = [ssr, officialSsr]

/** Checks that a transform notes the same things in both compilers, and gives them. */
function sameNotes(compilers, source, transform, options) {
  const [ours, theirs] = compilers.map(compiler => {
    const notes = []
    const nodeTransforms = [(node, context) => transform(node, context, note => void notes.push(note))]
    const { code } = compiler.compile(source, { ...BUNDLER, onWarn() {}, onError() {}, ...options, nodeTransforms })
    return { notes, code }
  })
  assert.deepEqual(ours, theirs)
  assert.ok(ours.notes.length > 0)
  return ours.notes
}

test('selfName', () => {
  for (const filename of [undefined, 'Tree.vue', '/a.b/tree-item.vue?vue&x=y.ts', 'C:\\a\\[id].client.vue', 'plain'])
    sameNotes(CLIENT, '<p />', (_, context, note) => note(context.selfName), { filename })
})

test('isBuiltInComponent', () => {
  const tags = ['Transition', 'transition', 'TransitionGroup', 'transition-group', 'KeepAlive', 'Card', 'constructor']
  for (const compilers of [CLIENT, SERVER])
    sameNotes(compilers, '<p />', (_, { isBuiltInComponent }, note) =>
      note(tags.map(tag => isBuiltInComponent(tag)?.description)),
    )
})

test('collections that are kept from the first callback stay up to date', () => {
  for (const compilers of [CLIENT, SERVER]) {
    const kept = new WeakMap()
    sameNotes(compilers, PAGE, (_, context, note) => {
      const { root, components, directives, helpers } = context
      if (!kept.has(root)) kept.set(root, { components, directives, helpers })
      return () => {
        const { components, directives, helpers } = kept.get(root)
        // Only the client's compiler gives uses back, so only its counts reach the code.
        const counts = Array.from(helpers, ([key, count]) => [key.description, compilers === CLIENT && count])
        note([[...components], [...directives], counts])
      }
    })
  }
})

test('a helper can be found by its name while the map is walked, and deleted', () =>
  assertSameEffect(PAGE, () => ({
    nodeTransforms: [
      (node, context) => () => {
        if (node.type !== NodeTypes.ROOT) return
        context.components.clear()
        for (const helper of context.helpers.keys())
          if (context.helperString(helper) === '_resolveComponent') return context.helpers.delete(helper)
      },
    ],
  })))

test('the map of helpers takes the symbols of the official package', () =>
  sameNotes(CLIENT, PAGE, (node, context, note) => () => {
    if (node.type !== NodeTypes.ROOT) return
    const { helpers } = context
    context.helper(official.UNREF)
    context.removeHelper(official.RENDER_LIST)
    helpers.set(official.IS_REF, 2)
    note([helpers.get(official.UNREF), helpers.has(official.RENDER_LIST), helpers.delete(undefined), helpers.size])
  }))

test('a name that is deleted comes back when the template uses it again', () =>
  assertSameEffect(
    '<p><A /><B /><i /><A /><C /></p>',
    () => ({ nodeTransforms: [(node, context) => void (node.tag === 'i' && context.components.clear())] }),
    ['dom'],
  ))

test('imports of transforms and of assets are numbered together, in one list for all roots', () => {
  const source = '<img src="./a.png"><Card><img src="./b.png"><Badge /></Card><img src="./c.png"><img src="./a.png">'
  for (const isServer of [false, true]) {
    const [ours, theirs] = [sfc, officialSfc].map(({ compileTemplate }) => {
      const lists = new Set()
      const transform = ({ tag, tagType }, { imports }) => {
        lists.add(imports)
        if (tagType === 1 && !imports.some(({ path }) => path === tag)) imports.push({ exp: `_${tag}`, path: tag })
      }
      const options = { source, filename: 'A.vue', id: 'a', ssr: isServer, ssrCssVars: [] }
      const { code } = compileTemplate({ ...options, compilerOptions: { nodeTransforms: [transform] } })
      return [code, [...lists].map(list => list.map(({ path }) => path))]
    })
    assert.deepEqual(ours, theirs)
    assert.match(ours[0], /_imports_4/)
  }
})

test('a directive transform alone can edit the names', () =>
  assertSameEffect(
    PAGE,
    () => ({ directiveTransforms: { tip: (_, __, { components }) => (components.add('Tip'), { props: [] }) } }),
    ['dom'],
  ))

test('children can be renamed and pruned from their parent', () =>
  assertSameEffect(PAGE, () => ({
    nodeTransforms: [
      node => {
        if (node.type === NodeTypes.TEXT_CALL) return
        for (const child of node.children ?? []) {
          if (child.tag === 'Badge') child.tag = 'Badge__Idle'
          if (child.tag === 'Card') child.children = child.children.filter(({ tag }) => tag !== 'p')
        }
      },
    ],
  })))

test("expressions have Babel's trees", () => {
  const source = '<A v-slot="{ a }" :b="{ c: () => d }" :e="f" :g="1 &amp;&amp; h" @i="j(); k()" :l="2 + 3" />'
  const shape = ast => ast && [ast.type, ast.start, ast.end, ast.properties?.map(({ value }) => value.type)]
  const [notes] = sameNotes(CLIENT, source, (node, _, note) => {
    if (node.tag) note(node.props.map(({ exp }) => shape(exp.ast)))
  })
  assert.deepEqual(notes[1], ['ObjectExpression', 1, 15, ['ArrowFunctionExpression']])
})

test('from the root, a transform sees real templates as the parser leaves them', () => {
  const withoutAst = (key, value) => (key === 'ast' || key === 'codegenNode' ? undefined : value)
  const copy = node => JSON.parse(JSON.stringify(node.children, (key, value) => withoutAst(key, spread(value))))
  // Reading `codegenNode` is refused, and a spread shows that nodes have their fields as their own.
  const spread = value => (value?.type === NodeTypes.ELEMENT ? { ...value } : value)
  const sources = realTemplates().filter((_, index) => index % 25 === 0)
  for (const { source } of [...sources, { source: '\n<p a="😀"\r\n\n  :[b].c="d">合\n{{ e }}</p>\n' }])
    sameNotes(CLIENT, source, (node, _, note) => void (node.type === NodeTypes.ROOT && note(copy(node))), {
      expressionPlugins: ['typescript'],
    })
})

test('an edit deep inside a prop counts, also through a kept array', () => {
  const edit = change => assertSameEffect('<p a="1" :b="c + 1" @d.stop="e" />', () => ({ nodeTransforms: [change()] }))
  edit(() => node => void (node.props && (node.props[0].value.content = '2')))
  edit(() => node => void (node.props && (node.props[1].arg.content = 'z')))
  edit(() => node => void node.props?.[1].exp.children.push(' + 2'))
  edit(() => node => void (node.props && (node.props[0] = { ...structuredClone(node.props[0]), name: 'z' })))
  edit(() => {
    let kept
    return node => void (node.type === NodeTypes.ROOT ? (kept = node.children[0].props) : kept.shift())
  })
})

test('props that were read ahead stay the same objects, and get their prefixes', () => {
  const source = '<Card v-if="a" id="é" :[b]="c + 1" :d="e" @f="g" v-h.i="j" />'
  const text = node => node && (node.content ?? node.children.map(part => part.content ?? part).join(''))
  let ahead
  const notes = sameNotes(CLIENT, source, (node, _, note) => {
    if (node.type === NodeTypes.ROOT) ahead = [...node.children[0].props]
    if (node.type !== NodeTypes.ELEMENT) return
    for (const prop of node.props) note([ahead.indexOf(prop), text(prop.arg), text(prop.exp), prop.exp?.loc.source])
  })
  assert.deepEqual(notes[1], [2, '_ctx.b', '_ctx.c + 1', 'c + 1'])
})

test('an edit through a prop that was read ahead counts', () => {
  assertSameEffect('<p :a="b" c="1"><i :d="e" f="2" /></p>', () => {
    let ahead
    const transform = node => {
      if (node.type === NodeTypes.ROOT) ahead = [node.children[0].props[1], node.children[0].children[0].props[1]]
      else ahead.shift().value.content += '!'
    }
    return { nodeTransforms: [transform] }
  })
})

test('a prop that is also given to a later element is prefixed once on each', () => {
  const transform = (node, { root }) => {
    const [first, , last] = root.children
    if (node === root) last.props.push(first.props[0])
    else assert.equal(last.props.length, 1)
  }
  const { code } = olivine.compile('<a :id="x" /><b /><i />', { ...BUNDLER, nodeTransforms: [transform] })
  assert.deepEqual(code.match(/id: [\w.]+/g), ['id: _ctx.x', 'id: _ctx.x'])
})

test('an edit that comes too late is an error', () => {
  let kept
  const transform = node => {
    if (node.tag === 'a') kept = node.props
    if (node.tag === 'b') kept.pop()
  }
  assert.throws(() => olivine.compile('<a id="x" /><b />', { nodeTransforms: [transform] }), /`props`.*kept reference/)
})

test('the place of a node whose tag was read can be read after the compilation', () => {
  const seen = []
  olivine.compile('<p>\n<b /></p>', { nodeTransforms: [node => void (node.tag && seen.push(node))] })
  assert.deepEqual(seen[1].loc.start, { offset: 4, line: 2, column: 1 })
})

test('the transform of an inlined template reads the bindings of its script', () => {
  const source = `<script setup>import A from './A.vue'\nconst { b: c } = defineProps(['b'])</script><template><A /></template>`
  const [ours, theirs] = [sfc, officialSfc].map(({ parse, compileScript }) => {
    let seen
    const compilerOptions = { nodeTransforms: [(_, { bindingMetadata }) => void (seen ??= { ...bindingMetadata })] }
    compileScript(parse(source).descriptor, { id: 'a', inlineTemplate: true, templateOptions: { compilerOptions } })
    return seen
  })
  assert.deepEqual(ours, theirs)
  assert.equal(ours.A, 'setup-const')
})
