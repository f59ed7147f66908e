// Makes a component from a seed, rich in loops, slots and handlers, and steps that change its data in every way.
import { element } from '../modes/tree.mjs'
import { seeded } from '../support/random.mjs'

const LISTS = ['deep', 'deep', 'shallow', 'half', 'plain']
const SCALARS = ['tick', 'tick', 'n', 'picked', 'on', 'on', 'k', 'live', 'box']
const CHANGES =
  'count count raw tags untag user rename style copy other reverse rotate remove prepend append refill'.split(' ')

export function generate(seed) {
  const random = seeded(seed)
  const chance = odds => random() < odds
  const pick = items => items[Math.floor(random() * items.length)]
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make)
  const lists = [pick(LISTS), pick(LISTS)]
  // Most cases have nothing that keeps a row from being skipped.
  const hasObstacles = chance(0.3)
  let count = 0

  /** `scope` has the variables that are items, and those that are plain values. */
  const value = ({ items, values }) =>
    pick([
      ...['n', 'box.n', 'live.lang'].filter(() => chance(0.4)),
      ...values,
      ...items.flatMap(it => [
        `${it}.id`,
        `${it}.n`,
        `${it}.n + ${it}.id`,
        `${it}.raw.n`,
        `${it}.user?.name`,
        `describe(${it})`,
      ]),
      ...items.flatMap(it => [`${it}.user && ${it}.user.name`, `${it}.tags.join()`, `${it}.id === picked`]),
      '1',
    ])
  const test = scope =>
    pick(['on', 'n % 2', ...scope.items.flatMap(it => [`${it}.user`, `${it}.n % 2`, `${it}.id === picked`])])
  const handler = scope => {
    const arguments_ = [...scope.values, ...scope.items.flatMap(it => [`${it}.id`, `${it}.n`])].filter(() =>
      chance(0.5),
    )
    return pick([
      `log(${arguments_})`,
      `log(${arguments_})`,
      `() => log(${arguments_})`,
      `picked = ${scope.items[0] ?? 'live'}.id ?? 0`,
    ])
  }

  function props(scope) {
    const it = pick(scope.items)
    const plain = [
      `:title="${value(scope)}"`,
      `:class="{ a: ${test(scope)}, 'b c': ${test(scope)} }"`,
      `:class="['d', 'e' + (${value(scope)}), { on }]"`,
      `:style="{ order: ${it ? `${it}.n` : 'n'}, fontWeight: on ? 'bold' : null }"`,
      `:style="${it ?? 'live'}.style"`,
      `@click="${handler(scope)}"`,
      `@click.self="${handler(scope)}"`,
      `v-show="${test(scope)}"`,
      `v-bind="${pick(['live', 'box.attrs', `{ lang: ${value(scope)} }`])}"`,
    ]
    const obstacles = ['v-log', ':ref="keep"', '@vue:updated="log(0)"', 'v-once'].filter(
      () => hasObstacles && chance(0.2),
    )
    const chosen = [...plain.filter(() => chance(0.2)), ...obstacles.slice(0, 1)]
    return [...new Map(chosen.map(prop => [prop.split('=')[0], prop])).values()]
  }

  function component(scope, depth) {
    const it = pick(scope.items)
    const tag = pick([
      'Box',
      'Box',
      'Chip',
      'Chip',
      'Chip',
      'Each',
      'Flat',
      'Manual',
      'Moving',
      'Picky',
      'Rows',
      'Shown',
      'Twice',
      'Wrapper',
    ])
    const tags = `:items="${it ? `${it}.tags` : `${lists[0]}.map(it => it.id)`}"`
    const own = {
      Box: [`:label="${value(scope)}"`],
      Chip: [
        it && `:item="${it}"`,
        `:label="${value(scope)}"`,
        `:options="${pick([`{ a: ${value(scope)}, b: [${value(scope)}] }`, `[${it ?? 'box'}]`, '{ n, ...live }', 'box'])}"`,
        `@pick="${handler(scope)}"`,
      ].filter(() => chance(0.6)),
      Each: [tags],
      Rows: [tags],
      ...Object.fromEntries(['Moving', 'Shown', 'Twice'].map(name => [name, [`:open="${test(scope)}"`]])),
    }
    const all = [...(own[tag] ?? []), ...(chance(0.3) ? props(scope) : [])]
    if (tag === 'Chip' && chance(0.4)) return element(tag, all)
    const name = `s${count++}`
    const inner = { ...scope, values: [...scope.values, name] }
    if (tag === 'Box' && chance(0.5)) {
      const head = element('template', [chance(0.6) && `v-if="${test(scope)}"`, '#head'], nodes(scope, depth))
      return element(tag, all, [head, element('template', [`#default="{ item: ${name} }"`], nodes(inner, depth))])
    }
    if (chance(0.35)) return element(tag, [...all, `v-slot="{ item: ${name} }"`], nodes(inner, depth))
    return element(tag, all, nodes(scope, depth))
  }

  function loop(scope, depth) {
    const [name, index, outer] = [`x${count++}`, `i${count++}`, pick(scope.items)]
    const [head, key, items, values] = pick([
      [`${name} in ${pick(lists)}`, `${name}.id`, [name], []],
      [`${name} in ${pick(lists)}`, `${name}.id`, [name], []],
      [`(${name}, ${index}) in ${pick(lists)}`, pick([index, `${name}.id`]), [name], [index]],
      [`{ id: ${index}, n: ${name} } in ${pick(lists)}`, index, [], [name, index]],
      [`${name} in ${outer ? `${outer}.tags` : pick(['2', 'n % 3'])}`, name, [], [name]],
    ])
    const inner = { items: [...items, ...scope.items], values: [...values, ...scope.values] }
    const own = [`v-for="${head}"`, chance(0.85) && `:key="${key}"`]
    if (chance(0.25)) return element('template', own, nodes(inner, depth))
    const row = chance(0.5) ? component(inner, depth) : element('span', props(inner), nodes(inner, depth))
    return element(row.tag, [...own, ...row.props.filter(prop => prop !== 'v-once')], row.children)
  }

  function node(scope, depth) {
    const roll = random()
    if (depth <= 0 || roll < 0.2) return chance(0.85) ? `{{ ${value(scope)} }}` : '<br>'
    const loops = scope.items.length + scope.values.length
    if (roll < (loops > 2 ? 0.25 : loops ? 0.4 : 0.6)) return loop(scope, depth - 1)
    if (roll < 0.75) return component(scope, depth - 1)
    if (roll < 0.78 && hasObstacles) return element('input', [`:value="${value(scope)}"`])
    if (roll < 0.81) return element('component', [`:is="${test(scope)} ? 'b' : 'Chip'"`], nodes(scope, depth - 1))
    if (roll < 0.84) {
      const child = element(
        pick(['b', 'Chip']),
        [`v-if="${test(scope)}"`, `:title="${value(scope)}"`],
        nodes(scope, depth - 1),
      )
      return element('Transition', [':css="false"', `@enter="(_, done) => (log('enter'), done())"`], [child])
    }
    return element('span', [chance(0.3) && ':key="k"', ...props(scope)], nodes(scope, depth - 1))
  }

  function nodes(scope, depth) {
    return some(2, () => {
      if (depth <= 0 || !chance(0.2)) return node(scope, depth)
      const branch = condition => element(pick(['template', 'i']), [condition], nodes(scope, depth - 1))
      const others = [`v-else-if="${test(scope)}"`, 'v-else'].filter(() => chance(0.4))
      return [`v-if="${test(scope)}"`, ...others].map(branch)
    }).flat()
  }

  const step = () => {
    if (chance(0.15)) return hasObstacles && chance(0.3) ? 'input' : 'click'
    return { change: chance(0.45) ? [pick(SCALARS)] : [pick(CHANGES), pick(lists), pick([0, 1, 2])] }
  }
  const App = nodes({ items: [], values: [] }, 2 + Math.floor(random() * 3))
  return {
    templates: { App },
    script: chance(0.7) ? 'setup' : 'options',
    start: {},
    steps: Array.from({ length: 10 }, step),
  }
}
