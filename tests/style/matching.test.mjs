// In a browser, generated scoped rules must style the elements that they style when written flat and unscoped,
// less those that are not the component's. `ROUNDS=50000` runs more of them.
import assert from 'node:assert/strict'
import test from 'node:test'
import { compileStyle } from 'olivine/compiler-sfc'
import { needsBrowser, openPage } from '../support/browser.mjs'
import { seeded } from '../support/random.mjs'

const ROUNDS = Number(process.env.ROUNDS ?? 1000)
const OWN = ':where([data-v-1])'

/** The component under a `.night`, with children and slot content, beside a stranger that looks like it. */
function pageFor(random) {
  const pick = list => list[Math.floor(random() * list.length)]
  const element = (owner, depth) => {
    // The insides of a child have no attribute, and slot content has its own.
    const below = owner === 'data-v-1' ? pick([owner, owner, owner, owner, '', 'data-v-1-s']) : ''
    const children = Array.from({ length: depth ? 3 : 0 }, () => element(depth > 3 ? owner : below, depth - 1))
    const tag = pick(['div', 'section'])
    return `<${tag} class="${pick(['a', 'b', 'c', 'a b'])}" ${owner}>${children.join('')}</${tag}>`
  }
  return `<main class="night"><aside>${element('data-v-1', 4)}</aside><aside>${element('', 2)}</aside></main>`
}

/**
 * A rule, and for each of its declarations the plain selector that says where it must apply. On the way a selector is
 * its `text`, and `all` the flat selectors that it stands for. One that `isOpen` needs no scope at its end.
 */
function sheetFor(random) {
  const pick = list => list[Math.floor(random() * list.length)]
  const named = () => pick(['.a', '.b', '.c', 'div', 'section.a', '.b:first-child', '.a:not(.b)', '*.c'])
  const combinator = () => pick([' ', ' ', ' > ', ' + ', ' ~ '])
  const chain = () => (random() < 0.6 ? named() : named() + combinator() + named())
  const closed = (text, css = text) => ({ text, all: [{ css, isOpen: false }] })
  const open = (text, ...all) => ({ text, all: all.map(css => ({ css, isOpen: true })) })
  const plain = [
    () => closed(chain()),
    () => closed(chain()),
    () => closed(`*${pick([' > ', ' + ', ' ~ '])}${named()}`),
    () => closed(pick(['*', '* + *'])),
    (a = chain()) => closed(`:global(.night) ${a}`, `.night ${a}`),
    (a = named()) => closed(`.a:not(:global(.b)) ${a}`, `.a:not(.b) ${a}`),
  ]
  const reaching = [
    (a = chain(), b = chain()) => open(`${a} :deep(${b})`, `${a}${OWN} ${b}`),
    (a = named(), b = chain(), c = chain()) => open(`${a} :deep(${b}, ${c})`, `${a}${OWN} ${b}`, `${a}${OWN} ${c}`),
    (a = named(), b = named(), c = named()) => open(`${a} :deep(${b}) :deep(${c})`, `${a}${OWN} ${b} ${c}`),
    (a = named(), b = named(), c = named()) => open(`${a} :deep(${b}:deep(${c}))`, `${a}${OWN} ${b} ${c}`),
    (a = named(), b = named()) => open(`${a} >>> ${b}`, `${a}${OWN} ${b}`),
    (a = named(), b = named()) => open(`:global(.night) ${a} :deep(${b})`, `.night ${a}${OWN} ${b}`),
    (a = named(), b = named()) => open(`:slotted(${a}, ${b})`, `${a}[data-v-1-s]`, `${b}[data-v-1-s]`),
  ]
  const global = (a = chain(), b = named(), suffix = pick(['', ':first-child', ' :global(.c)'])) => {
    const end = suffix.replace(':global(.c)', '.c')
    const all = [a, b].map(css => ({ css: css + end, isOpen: true, isGlobal: true }))
    return { text: `:global(${a}, ${b})${suffix}`, all }
  }
  const nested = parents => {
    // The rules that are nested in a global one are scoped again, unless they are for its element.
    const under = (text, rest, keepsElement = false) => ({
      text,
      all: parents.map(it => (it.isGlobal && !keepsElement ? { css: it.css + rest } : { ...it, css: it.css + rest })),
    })
    const deep = (text, rest) => open(text, ...parents.map(it => it.css + (it.isOpen ? '' : OWN) + rest))
    const forms = [
      (a = chain()) => under(a, ` ${a}`),
      (a = pick([' > ', ' + ']) + named()) => under(a.trim(), a),
      (a = pick([':first-child', '.b', ':not(.c)'])) => under(`&${a}`, a, true),
      (a = pick(['*', '* + *', '* .a', '> :last-child'])) => under(a, ` ${a}`),
    ]
    // The parent may be another component's element, with one of this component's below it.
    const descendant = (a = named()) => {
      const { text, all } = deep(`:deep(${a})`, ` ${a}`)
      return { text, all: [...all, ...open('', ...parents.map(it => `${it.css} ${it.isOpen ? '' : OWN} ${a}`)).all] }
    }
    if (!parents[0].isGlobal) forms.push(descendant, (a = named()) => deep(`> :deep(${a})`, ` > ${a}`))
    return pick(forms)()
  }

  const expected = []
  const declaration = all => {
    expected.push(all.map(({ css, isOpen }) => css + (isOpen ? '' : OWN)).join())
    return `--p${expected.length - 1}: 1;`
  }
  const body = (all, depth, isInRule) =>
    Array.from({ length: 1 + Math.floor(random() * 3) }, () => {
      const roll = random()
      if (depth === 0 || roll < 0.5) return declaration(all)
      // Vue scopes a rule whose nested rules are all inside at-rules as if it had none.
      if (roll < 0.7 || !isInRule) return `@media all { ${body(all, depth - 1, false)} }`
      const inner = nested(all)
      return `${inner.text} { ${body(inner.all, depth - 1, true)} }`
    }).join(' ')

  const first = pick([pick(plain), pick(plain), pick(reaching), global])()
  if (random() < 0.8) return { source: `${first.text} { ${body(first.all, 3, true)} }`, expected }
  // What is nested in a list of several kinds follows one of them, so only the list's own declarations are judged.
  const second = pick([pick(plain), pick(reaching), global])()
  const own = declaration([...first.all, ...second.all])
  return { source: `${first.text}, ${second.text} { ${own} ${pick(['', '.a { top: 0 }'])} }`, expected }
}

/** Runs in the page. Gives the sheets that style other elements than they should. */
function judge(sheets) {
  const style = document.head.appendChild(document.createElement('style'))
  const elements = [...document.querySelectorAll('aside *')]
  const styles = elements.map(element => getComputedStyle(element))
  let matches = 0
  const wrong = sheets.flatMap(({ source, code, expected }) => {
    style.textContent = code
    const miss = expected.find((selector, at) =>
      elements.some((element, index) => {
        const isStyled = styles[index].getPropertyValue(`--p${at}`) === '1'
        matches += isStyled
        return isStyled !== element.matches(selector)
      }),
    )
    return miss ? [{ source, code, miss }] : []
  })
  return { wrong, matches }
}

function compiled(source, bugForBug) {
  const { code, errors } = compileStyle({
    source,
    filename: 'A.vue',
    id: 'data-v-1',
    scoped: true,
    isProd: true,
    bugForBug,
  })
  assert.deepEqual(errors, [], source)
  return code
}

test('a scoped rule matches what it matches unscoped, among the elements that it may reach', needsBrowser, async t => {
  t.mock.method(console, 'warn', () => {})
  const { page } = await openPage(t)
  const properties = Array.from({ length: 81 }, (_, at) => `@property --p${at} { syntax: '*'; inherits: false }`)
  const run = async (start, bugForBug) => {
    await page.setContent(`<style>${properties.join('')}</style>${pageFor(seeded(start))}`)
    const sheets = Array.from({ length: 250 }, (_, at) => sheetFor(seeded(start + at)))
    return page.evaluate(
      judge,
      sheets.map(sheet => ({ ...sheet, code: compiled(sheet.source, bugForBug) })),
    )
  }
  const misses = []
  let styled = 0
  for (let start = 0; start < ROUNDS; start += 250) {
    const { wrong, matches } = await run(start, false)
    misses.push(...wrong)
    styled += matches
  }
  const shortest = misses.sort((a, b) => a.source.length - b.source.length).slice(0, 12)
  assert.equal(misses.length, 0, `${misses.length} are wrong. The shortest: ${JSON.stringify(shortest, null, 1)}`)
  assert.ok(styled > ROUNDS)
  assert.ok((await run(0, true)).wrong.length > 50, "The official compiler's code should fail this often.")
})

test('order, pseudo-elements and animations come out as they do unscoped', needsBrowser, async t => {
  const { page } = await openPage(t)
  for (const [fix, source, pseudo = ''] of [
    ['declaration-is-moved', 'p { b { top: 0 } @media all { order: 2 } order: 1 }'],
    ['declaration-is-moved', 'p { order: 3; & { order: 2 } order: 1 }'],
    ['nesting-breaks-parent', 'p::before { order: 1; &:hover { top: 0 } }', '::before'],
    ['animation-in-capitals', 'p { ANIMATION: a 9s paused } @keyframes a { from { order: 1 } }'],
    ['animation-in-capitals', 'p { animation: a 9s paused } @KEYFRAMES a { from { order: 1 } }'],
  ]) {
    const results = []
    for (const css of [source, compiled(source, false), compiled(source, [fix])]) {
      await page.setContent(`<style>${css}</style><p data-v-1></p>`)
      results.push((await page.$eval('p', (p, pseudo) => getComputedStyle(p, pseudo).order, pseudo)) === '1')
    }
    assert.deepEqual(results, [true, true, false], source)
  }
})
