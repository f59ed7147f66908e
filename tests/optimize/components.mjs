// The files of a case for the optimiser: data of each kind that can be changed in place, and components that do
// with their slots what libraries do.
import { print } from '../modes/tree.mjs'

const DATA = `import { markRaw, reactive, ref, shallowReactive, shallowRef, triggerRef } from 'vue'
import { log, register } from 'harness'
import Box from './Box.vue'
import Rows from './Rows.vue'
import Parts from './Parts.vue'
const { Chip, Each, Flat, Manual, Moving, Picky, Shown, Twice, Wrapper } = Parts
const make = () => {
  let last = 0
  const item = () => ({ id: ++last, n: 0, tags: ['a', 'b'], user: last % 2 ? null : { name: 'u' }, style: { order: 1 }, raw: markRaw({ n: 0 }) })
  const items = () => [item(), item(), item()]
  const lists = { deep: ref(items()), shallow: shallowRef(items()), half: ref(items().map(shallowReactive)), plain: items() }
  const scalars = { tick: ref(0), n: ref(0), picked: ref(1), on: ref(true), k: ref(0) }
  const [box, live] = [{ n: 0, attrs: { lang: 'a' } }, reactive({ lang: 'a', style: { order: 1 } })]
  const CHANGES = {
    count: (list, it) => it.n++,
    raw: (list, it) => it.raw.n++,
    tags: (list, it) => it.tags.reverse().push('t' + ++last),
    untag: (list, it) => it.tags.shift(),
    user: (list, it) => (it.user = it.user ? null : { name: 'v' + last }),
    rename: (list, it) => it.user && (it.user.name += '!'),
    style: (list, it) => it.style.order++,
    copy: (list, it, at) => (list[at] = { ...it }),
    other: (list, it, at) => (list[at] = { ...it, n: it.n + 5 }),
    reverse: list => list.reverse(),
    rotate: list => list.push(list.shift()),
    remove: (list, it, at) => list.splice(at, 1),
    prepend: list => list.unshift(item()),
    append: list => list.push(item()),
    refill: list => list.splice(0, list.length, ...items()),
  }
  const change = ([name, listName, at]) => {
    if (name in scalars) return void (scalars[name].value = name === 'on' ? !scalars.on.value : scalars[name].value + 1)
    if (name === 'live') return void (live.lang += 'a', live.style.order++)
    if (name === 'box') box.n++, (box.attrs.lang += 'b')
    else {
      const list = lists[listName].value ?? lists[listName]
      const index = at % list.length
      CHANGES[list.length ? name : 'refill'](list, list[index], index)
      if (listName === 'shallow') return triggerRef(lists.shallow)
    }
    // What Vue does not see shows only when something else has the component rendered.
    if (listName !== 'deep' || name === 'raw') scalars.tick.value++
  }
  register({ change: { set value(step) { change(step) } } })
  return { ...lists, ...scalars, box, live, describe: it => it.id + ':' + it.n + ':' + box.n, log, keep: el => log('ref', el?.localName) }
}
const vLog = { mounted: () => log('mounted'), updated: () => log('updated'), unmounted: () => log('unmounted') }`

const COMPONENTS = 'Box, Rows, Chip, Each, Flat, Manual, Moving, Picky, Shown, Twice, Wrapper'

const SCRIPTS = {
  setup: `<script setup>${DATA}
    const { deep, shallow, half, plain, tick, n, picked, on, k, box, live, describe, keep } = make()</script>`,
  options: `<script>${DATA}
    export default { components: { ${COMPONENTS} }, directives: { log: vLog }, setup: make }</script>`,
}

const PARTS = `<script>
import { Fragment, cloneVNode, h, onUnmounted, renderSlot, withCtx } from 'vue'
import { log } from 'harness'
const flatten = nodes => nodes.flatMap(it => (it.type === Fragment ? flatten(it.children) : it))
const slotted = (props, render) => ({ props, setup: (own, { slots }) => () => render(slots, own) })
const content = slots => slots.default?.({ item: 'i' }) ?? []
const Inner = slotted([], slots => h('u', [renderSlot(slots, 'default')]))
export default {
  Chip: {
    props: ['item', 'label', 'options'],
    emits: ['pick'],
    setup(props, { slots, emit }) {
      log('setup')
      onUnmounted(() => log('gone'))
      const shown = () => JSON.stringify([props.label, props.item?.n, props.options], (key, it) => (key === 'raw' ? undefined : it))
      return () => h('b', { onClick: () => emit('pick', props.item?.id) }, [shown(), renderSlot(slots, 'default', { item: 'c' })])
    },
  },
  Each: slotted(['items'], (slots, { items = [] }) => h('span', items.map(item => h('i', { key: item }, slots.default?.({ item }))))),
  Flat: slotted([], slots => h('span', flatten(content(slots)).map((it, at) => (typeof it.type === 'symbol' ? it : cloneVNode(it, { 'data-at': at }))))),
  Manual: slotted([], slots => h('span', content(slots))),
  Moving: slotted(['open'], (slots, { open }) => h('span', [h(open ? 'b' : 'i', [renderSlot(slots, 'default', { item: 'm' })])])),
  Picky: slotted([], slots => h('span', { title: content(slots).length }, [renderSlot(slots, 'default', { item: 'p' })])),
  Shown: slotted(['open'], (slots, { open }) => h('span', open ? [renderSlot(slots, 'default', { item: 's' })] : [])),
  Twice: slotted(['open'], (slots, { open }) => h('span', [open ? h('i', content(slots)) : null, h('b', [renderSlot(slots, 'default', { item: 't' })])])),
  Wrapper: slotted([], slots => h(Inner, null, { default: withCtx(() => content(slots)) })),
}
</script>`

/** The source of each file of a case, by its name. */
export const filesOf = ({ templates, script }) => ({
  App: `${SCRIPTS[script]}<template><div :data-tick="tick">${print(templates.App)}</div></template>`,
  Parts: PARTS,
})
