// Seeded generators of valid CSS. `random()` gives a number from 0 up to 1.

export function styleSheet(random) {
  const pick = (...items) => items[Math.floor(random() * items.length)]
  const maybe = (chance, make) => (random() < chance ? make() : '')
  const several = (most, make, glue = () => '') =>
    Array.from({ length: 1 + Math.floor(random() ** 2 * most) }, (_, index) => (index ? glue() : '') + make()).join('')

  const space = () => pick('', '', ' ', ' ', '\n', '\n  ', '\n\n\t', '\r\n    ', '  ')
  const gap = () => space() + maybe(0.06, () => pick('/* é */', '/**/', '/* a{b:c} */', '/* v-bind(no) */') + space())
  const comma = () => `${pick('', '', ' ')},${gap()}`

  const simple = () =>
    pick(
      '.a',
      '.b-c',
      '#id',
      '.揺れ',
      '.sm\\:x',
      '.w-1\\/2',
      '.\\31 0',
      '.a\\.b',
      '[x]',
      '[x=y]',
      '[ x ~= "a]," i ]',
      "[a|b^='{']",
      '&',
    )
  function pseudo(depth) {
    if (depth > 2 || random() < 0.5) {
      return pick(
        ':hover',
        '::before',
        ':nth-child(2n + 1)',
        ':nth-child(odd of .a)',
        ':lang("fr")',
        '::part(x)',
        ':root',
      )
    }
    const list = `${pick(':is', ':where', ':not', ':has', ':host')}(${space()}${several(3, () => selector(depth + 1), comma)}${space()})`
    hasDeepList ||= depth === 0 && list.includes('deep(')
    return list
  }
  // A selector that is split at a `:deep()` in an argument list comes out unsound from the official
  // compiler if it also has a `:global()` or a second such list, or is itself an argument: see
  // docs/fixes.md.
  let hasDeepList = false
  const hasGlobals = random() < 0.5
  function special(depth) {
    const deep = depth <= (hasGlobals || hasDeepList ? 0 : 1) ? [':deep', ':deep', '::v-deep'] : []
    const name = pick(':slotted', '::v-slotted', ...deep, ...(hasGlobals ? [':global', '::v-global'] : []))
    return `${name}(${space()}${maybe(0.1, () => '> ')}${selector(depth + 1)}${space()})`
  }
  function compound(depth) {
    const head = maybe(0.3, () => pick('a', 'div', '*', '*', 'svg|a', '*|*', 'my-el'))
    const part = () => (random() < 0.65 ? simple() : depth < 3 && random() < 0.35 ? special(depth) : pseudo(depth))
    return head && random() < 0.5 ? head : head + several(3, part, () => maybe(0.02, () => '/*c*/'))
  }
  const combinator = depth =>
    random() < 0.05
      ? pick(' >>> ', '>>>', ' /deep/ ', ...(depth ? [] : [' ::v-deep ', '::v-deep ']))
      : pick(' ', ' ', ' ', '  ', '\n', ' \n', '\n  ', '>', ' > ', ' +', '~ ', ' /* c */ ')
  function selector(depth) {
    if (depth === 0) hasDeepList = false
    return several(
      3,
      () => compound(depth),
      () => combinator(depth),
    )
  }

  const binding = () =>
    `v-bind${pick('', '', ' ')}(${pick('a', ' a.b ', '"a + b"', '\'f(x) + "px"\'', '色', 'f(g(1))')})`
  const word = () =>
    random() < 0.15
      ? binding()
      : pick(
          '0',
          '0.50px',
          '#FF0000',
          'url(//a/b;c)',
          'url( "a)" )',
          '"}"',
          "'a\\';'",
          'calc(1px + (2% / 3))',
          'rgb(0, 0, 0)',
          'a/b',
          '[x]',
        )
  const animation = () =>
    several(
      4,
      () => pick('spin', 'fade', 'other', '1s', 'steps(2, end)', binding()),
      () => pick(' ', '  ', '\n'),
    )
  function declaration() {
    const [property, value] = pick(
      () => [
        pick('color', 'margin', '*zoom', '_top', '-moz-x'),
        several(3, word, () => pick(' ', ', ', ' /* c */ ', ',/*c*/', '/*c*/ ')),
      ],
      () => [pick('top', 'content'), word()],
      () => ['--x', pick('', word(), `{ a: ${word()}; }`)],
      () => [pick('animation', '-webkit-animation'), several(3, animation, comma)],
      () => [pick('animation-name', '-o-animation-name'), several(3, () => pick('spin', 'fade', 'other'), comma)],
    )()
    return `${property}${pick('', '', ' ')}:${gap()}${value}${maybe(0.1, () => pick(' !important', '!important', ' ! IMPORTANT'))}`
  }

  function block(depth, hasDeclarations) {
    const count = Math.floor(random() * (depth ? 4 : 6))
    const items = Array.from({ length: count }, (_, index) => {
      const end = () => maybe(0.15, gap) + (index === count - 1 && depth ? pick(';', '') : pick(';', ';', ';', ';;'))
      if (hasDeclarations && (depth > 3 || random() < 0.65)) return declaration() + end()
      if (random() < 0.08) return pick('@import "a.css"', '@apply a b', '@layer a, b') + end()
      return rule(depth, hasDeclarations)
    })
    return items.map(item => gap() + item).join('') + gap()
  }
  function rule(depth, isNested) {
    const roll = random()
    if (roll < 0.1) {
      const frame = () => `${space()}${pick('from', '50.5%, to')}${space()}{${declaration()}}`
      return `${pick('@keyframes', '@-webkit-keyframes')} ${gap()}${pick('spin', 'fade')}${gap()}{${several(2, frame)}${space()}}`
    }
    if (roll < 0.25 && depth < 4) {
      return `${pick('@media (min-width: 1px)', '@supports(a:b) and (c)', '@layer', '@container x (a > 1px)')}${gap()}{${block(depth + 1, isNested)}}`
    }
    return `${maybe(isNested ? 0.1 : 0, () => '> ')}${several(3, () => selector(0), comma)}${gap()}{${block(depth + 1, true)}}${maybe(0.04, () => ' ;')}`
  }

  return maybe(0.02, () => '\ufeff') + block(0, false)
}

/** `css` as it might be in mid-edit: cut short, or with a mark removed. */
export function halfTyped(css, random) {
  const marks = [...css.matchAll(/[{}();:"']/g)]
  if (random() < 0.5 || marks.length === 0) return css.slice(0, Math.floor(random() * css.length))
  const { index } = marks[Math.floor(random() * marks.length)]
  return css.slice(0, index) + css.slice(index + 1)
}
