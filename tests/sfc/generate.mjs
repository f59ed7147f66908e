// A seeded generator of components with `<script setup>`. `random()` gives a number from 0 up to 1.
// What olivine compiles differently on purpose is left to faults.test.mjs.

export function generators(random) {
  const pick = (...items) => items[Math.floor(random() * items.length)]
  const chance = odds => random() < odds
  const maybe = (odds, make) => (chance(odds) ? make() : '')
  const list = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, (_, index) => make(index))
  const shuffled = items =>
    items
      .map(item => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item)
  const some = (items, odds = 0.5) => shuffled(items.filter(() => chance(odds)))

  const isTS = chance(0.7)
  const typed = text => (isTS && chance(0.3) ? text : '')
  let count = 0
  const declared = []
  const fresh = () => (declared.push(`${pick('n', 'n', '値', '$n', '_')}${count++}`), declared.at(-1))

  // Types

  const KEYS = ['size', 'label', 'open', 'onPick', "'aria-label'", '2', '名前', '$id']
  const key = () =>
    pick(
      "'size'",
      "'label'",
      "'size' | 'open'",
      'Keys',
      "Exclude<Keys, 'size'>",
      '`${Keys}`',
      "Uncapitalize<'Size'>",
      '`on${Capitalize<Keys>}`',
    )
  const atom = () =>
    pick(
      () =>
        pick(
          'string',
          'number',
          'boolean',
          'object',
          'null',
          'undefined',
          'any',
          'unknown',
          'symbol',
          'bigint',
          'never',
          'void',
        ),
      () =>
        pick(
          "'a'",
          '1',
          '-1',
          'true',
          '1n',
          '`a${string}`',
          'string[]',
          '[a: number, b?: string]',
          'readonly string[]',
          '{}',
          '{ (): void }',
        ),
      () =>
        pick(
          'Date',
          'Function',
          'Set<string>',
          'Promise<void>',
          'RegExp',
          'Missing',
          'ReadonlyMap<1, 2>',
          'Record<string, 1>',
          'Ref<string>',
          'HTMLElement',
        ),
      () =>
        pick(
          'Keys',
          'Level',
          'Base',
          'Far',
          'Alias',
          'Space.Inner',
          'typeof known',
          "import('./types').Far",
          'Klass',
          'Renamed',
          'Pair[number]',
          'Passed',
        ),
    )()
  const valueType = (depth = 2) =>
    depth === 0 || chance(0.4)
      ? atom()
      : pick(
          inner => `${inner()} | ${inner()}`,
          inner => `${inner()} & ${inner()}`,
          inner => `(${inner()})`,
          inner => `((value: ${inner()}) => void)`,
          inner => `${pick('Maybe', 'NonNullable', 'MaybeRefOrGetter', 'Copy', 'Array', 'Readonly')}<${inner()}>`,
          inner => `${pick('Extract', 'Exclude')}<${inner()}, ${inner()}>`,
          () => `keyof ${pick('Base', 'any', 'Far', 'Pair', 'Record<string, 1>', '{ [key: number]: 1 }', 'Missing')}`,
          () => `${pick('Base', 'Far', 'Box<boolean>', 'Box')}[${pick(key(), 'string')}]`,
          inner => `(string extends number ? ${inner()} : never)`,
        )(() => valueType(depth - 1))
  const member = name =>
    `${maybe(0.1, () => pick('/** Doc */ ', '/* @vue-ignore */ ', 'readonly '))}${name}${pick('', '?')}: ${valueType()}`
  const members = () =>
    `{ ${[...some(KEYS, 0.35).map(member), ...list(0.2 + random(), () => 'run?(): void')].join(pick('; ', ', ', '\n  '))} }`
  const objectType = (depth = 2) =>
    depth === 0 || chance(0.4)
      ? pick(members, members, () =>
          pick(
            'Base',
            'Derived',
            'Far',
            'Renamed',
            'Passed',
            'Space.Inner',
            'Box',
            "import('./types').Far",
            'ExtractPropTypes<typeof known>',
            'ReturnType<() => Base>',
          ),
        )()
      : pick(
          inner => `${inner()} ${pick('&', '|')} ${inner()}`,
          inner => `${inner()} & /* @vue-ignore */ Missing`,
          inner => `(${inner()})`,
          inner => `${pick('Partial', 'Required', 'Readonly', 'Wrap')}<${inner()}>`,
          inner => `Omit<${inner()}, ${key()}>`,
          () => `Pick<Base, ${pick("'size'", "'size' | 'label'")}>`,
          () => `Box<${valueType(1)}>`,
          () =>
            `{ [K in ${key()}${maybe(0.3, () => ' as `x-${K}`')}]${pick('', '?')}: ${pick(valueType(1), 'K', 'Base[K]')} }`,
        )(() => objectType(depth - 1))
  const exported = () => pick('', '', 'export ')
  const typeDeclarations = () => [
    `${exported()}interface Base { size${pick('', '?')}: ${pick('number', 'string | boolean')}; label: ${pick('string', 'Level', '() => string')} }`,
    `${exported()}interface Derived extends ${pick('Base', 'Far, Base', '/* @vue-ignore */ Missing', 'Box<string>', "Omit<Far, 'size'>")} ${members()}`,
    `${exported()}type Keys = ${pick("'size' | 'label'", "'open'", "\n  | 'size'\n  | 'open'")};`,
    `type Alias = ${pick('string | null', 'Keys', 'Level', '() => void', 'Pair')};`,
    'type Pair = [string, boolean];',
    'type Maybe<T> = T | null;',
    'type Wrap<T> = T & { wrapped?: boolean };',
    'type Copy<T> = { [K in keyof T]: T[K] };',
    'interface Box<T = number, U = T> { size: T; open?: U }',
    `enum Level { ${pick('Low, High', "Low = 'low'", "Low = 1, High = 'high'", 'Low = 1 << 2')} }`,
    `${pick('', 'declare ')}namespace Space { export interface Inner { inner: boolean } }`,
    'declare const known: { size: { type: NumberConstructor; required: true }; label: PropType<string | boolean>; open: BooleanConstructor };',
    "import type { ExtractPropTypes, PropType } from 'vue';",
    pick(
      "import type { Far, Near as Renamed, Passed, Klass } from './types';",
      "import { type Far, type Near as Renamed, Passed, Klass } from './types.js';",
    ),
  ]
  const files = () => ({
    '/app/types.ts': `export * from './more'\nexport { type Deep as Passed } from './more'\nexport class Klass {}\ntype Keys = 'far'\nexport interface Far { size?: ${pick('Keys', 'boolean')}; far: Date }`,
    '/app/more/index.d.ts': `export type Near = { near${pick('', '?')}: ${pick('number', 'Function')} }\ninterface Deep extends Near { deep: true }\nexport { Deep }`,
  })

  // Values

  const VARIABLES = ['size', 'label', 'open', 'alias', 'other', 'model']
  const variable = () => pick(...VARIABLES)
  const literal = () =>
    pick(
      '1',
      "'é😀'",
      'true',
      'null',
      '`t`',
      '-1',
      '1 + 2',
      '(1, 2)',
      '!0 ? 1 : 2',
      '2n',
      '/x/',
      '`${1}`',
      'undefined',
      '"</div>"',
    ) + typed(' as any')
  const plainValue = () =>
    pick(literal, literal, () =>
      pick('[]', '{ a: 1 }', '() => 1', 'function () { return 2 }', 'helper', 'helper()', 'new Date()'),
    )()
  const expression = (depth = 2) =>
    depth === 0
      ? pick(variable, variable, literal)()
      : pick(
          inner => inner(),
          inner => `helper(${inner()}, ...[${inner()}])`,
          inner => `({ ${variable()}, label: ${inner()}, [${variable()}]: 1, size() {} })`,
          inner =>
            `((${pick(variable(), `{ ${variable()} }`, `x = ${variable()}`, `[, ...${variable()}]`, `{ size: x }`, '')}) => [${inner()}])`,
          inner => `(function ${pick('', variable())}() { ${block()} return ${inner()} })`,
          inner => `(class ${pick('', variable())} { size = ${inner()}; static { ${block()} } })`,
          inner => `\`a\${${inner()}}\``,
          () => `${variable()}${pick('.size', '?.label', '[open]', typed('!'))}`,
        )(() => expression(depth - 1))
  const use = () => `helper(${variable()});`
  const block = () =>
    pick(
      use,
      () => `${use()} ${pick('const', 'let', 'var')} ${variable()} = 1;`,
      () => `{ ${pick('let', 'var')} ${variable()}; ${use()} } ${use()}`,
      () => `for (const ${variable()} of []) ${use()} ${use()}`,
      () => `try { ${use()} } catch (${variable()}) { ${use()} }`,
      () => `switch (other) { case 1: let ${pick('size', 'label')}; default: ${use()} }`,
      () => `function ${variable()}() {} ${use()}`,
      () => `size: for (;;) { ${use()} break size }`,
    )()
  const awaited = () =>
    `await ${pick('helper()', '(helper())', 'helper(await other)', '/* wait */ other', '(async () => { await 1 })()', expression(1))}`
  const initial = () =>
    pick(
      literal,
      literal,
      plainValue,
      expression,
      () =>
        `${pick('ref', 'reactive', 'computed', 'shallow', 'toRef', 'useThing')}${typed('<any>')}(${literal()})${typed(' satisfies object')}`,
    )()
  const pattern = () =>
    pick(
      fresh,
      fresh,
      fresh,
      () => `{ ${fresh()}, a: [${fresh()} = 1], ...${fresh()} }`,
      () => `[, ${fresh()}, { ${fresh()} = 2 }]`,
    )()
  const statement = () =>
    pick(
      () =>
        `${pick('const', 'const', 'const', 'let', 'var')} ${pattern()} = ${initial()}${maybe(0.2, () => `, ${fresh()} = ${initial()}`)};`,
      () => `const ${fresh()}${typed(': any')} = ${initial()};`,
      () => `${pick('', 'async ')}function ${fresh()}(${maybe(0.3, variable)}) { { ${block()} } }`,
      () =>
        pick(
          () => `class ${fresh()} {}`,
          () => `let ${fresh()};`,
          () => `watch(() => ${variable()}, helper);`,
          () => `helper(${expression()});`,
        )(),
      () =>
        isTS
          ? pick(
              `enum E${count++} { A = ${pick('1', 'helper()')} }`,
              `declare const d${count++}: 1;`,
              `type T${count++} = 1;`,
              `declare function f${count++}(): void;`,
            )
          : '',
      () =>
        maybe(
          0.5,
          pick(
            () => `${awaited()};`,
            () => `const ${fresh()} = ${awaited()};`,
            () => `if (other) { helper(); ${awaited()} } else ${awaited()};`,
            () => `for (const x of [1]) { ${awaited()}\n${awaited()} }`,
          ),
        ),
    )()

  // Macros

  const runtimeProps = () =>
    pick(
      "['size', 'label', 'open']",
      '{ size: Number, "aria-label": { type: String }, open: null, 2: Boolean }',
      'helper()',
      '{ ...helper, label: String }',
      '',
    )
  const defaults = () =>
    pick(
      () =>
        `{ ${some(KEYS, 0.4)
          .map(name => pick(`${name}: ${plainValue()}`, `${name}(props) { return 1 }`, `get ${name}() { return 1 }`))
          .join(', ')} }`,
      () => pick('helper', '{ ...helper }', "{ ['size']: 1 }", '{ [helper]: 1 }'),
    )()
  const fallback = () => maybe(0.3, () => ` = ${pick(literal, plainValue)()}`)
  const destructuring = () =>
    `{ ${[...some([`size${fallback()}`, `label${fallback()}`, `open${fallback()}`, `'aria-label': alias${fallback()}`]), ...list(1, () => `...${fresh()}`)].join(', ')} }`
  const assigned = (name, call) =>
    pick(
      `${call};`,
      `const ${name} = ${call};`,
      `const ${name} = ${call}${typed(' as any')};`,
      `let first${count++} = 1, ${name} = ${call};`,
    )
  const props = () => {
    const isTyped = isTS && chance(0.85)
    const call = isTyped ? `defineProps<${objectType()}>()` : `defineProps(${runtimeProps()})`
    if (chance(0.4))
      return `const ${maybe(0.1, () => `${fresh()} = helper(), `)}${destructuring()} = ${call}${maybe(0.1, () => `, ${fresh()} = helper()`)};`
    return assigned('props', isTyped && chance(0.4) ? `withDefaults(${call}, ${defaults()})` : call)
  }
  const eventsType = () =>
    pick(
      "(e: 'pick' | 'close') => void",
      "{ (e: 'pick', id: number): void; (e: Keys): void }",
      "{ pick: []; 'update:x': [x: 1] }",
      "((e: 'a') => void) & ((e: 1) => void)",
      objectType(1),
    )
  const emits = () =>
    assigned(
      'emit',
      isTS && chance(0.7) ? `defineEmits<${eventsType()}>()` : `defineEmits(${pick("['pick']", '{ pick: null }', '')})`,
    )
  const modelOptions = () =>
    pick(
      `{ ${some(['default: 1', 'required: true', 'get(v) { return v }', 'set: v => v', 'type: String']).join(', ')} }`,
      '{ ...helper }',
      'helper',
      '{\n  default: () => [],\n}',
    )
  const model = (name, target) =>
    assigned(
      target,
      `defineModel${isTS && chance(0.7) ? `<${valueType()}>` : ''}(${[name, maybe(0.5, modelOptions)].filter(Boolean).join(', ')})`,
    )
  const macros = () =>
    [
      maybe(0.85, props),
      maybe(0.4, emits),
      maybe(0.25, () => model('', 'model')),
      maybe(0.2, () => model(pick("'count'", '"first-name"', '`tick`'), fresh())),
      maybe(0.2, () => `defineExpose(${pick('', '{ helper }', `{ ${variable()} }`)});`),
      maybe(
        0.2,
        () =>
          `defineOptions(${pick('', "{ name: 'Named' }", `{ inheritAttrs: false }${typed(' as any')}`, 'helper')});`,
      ),
      maybe(0.15, () => assigned('slots', `defineSlots${typed('<{ default(): any }>')}()`)),
      // Mistakes, which both compilers must refuse.
      maybe(0.03, () =>
        pick(
          'export const shown = 1;',
          'defineOptions({ props: [] });',
          'defineSlots(1);',
          'size = 1;',
          'watch(size);',
          'defineModel("x", { default: props });',
          'defineProps([]);',
        ),
      ),
    ].filter(Boolean)

  const imports = () =>
    some(
      [
        `import { ${some(['ref', 'reactive', 'computed', 'shallowRef as shallow', 'toRef', 'watch', 'defineProps'], 0.7).join(', ')} } from 'vue';`,
        "import Child from './Child.vue';",
        "import helper, { other, vTip } from './helper';",
        "import * as Ui from 'ui';",
        "import './side-effect.css';",
      ],
      0.8,
    )

  const gap = () => pick('\n', '\n', '\n\n', ' ', '\r\n', ' // note\n', '\n/* é */\n', '\n  ')
  const joined = statements =>
    pick('\n', '\n', '', '\n// top\n') +
    statements
      .filter(Boolean)
      .map(text => text + gap())
      .join('')
  const lang = isTS ? ` lang="${pick('ts', 'ts', 'ts', 'tsx')}"` : pick('', '', '', ' lang="jsx"')
  const options = () =>
    `{ ${some(["name: 'Plain'", 'inheritAttrs: false', "props: ['title']", 'data() { return { a: 1 } }', 'computed: { b() {} }', 'render() {}', "inject: ['c']"], 0.3).join(', ')} }`
  const defaultExport = () =>
    pick(
      `export default ${options()};`,
      `export default helper(${options()});`,
      'const own = {}; export { own as default };',
      "export { default } from './base';",
      'export default class Own {}',
      '',
    )
  const plainStatement = () =>
    pick(
      () => `${exported()}const ${fresh()} = ${pick(literal(), 'ref(1)', 'helper()')};`,
      () => `${exported()}function ${fresh()}() {}`,
      () => `let ${fresh()};`,
    )()

  function template() {
    const name = () => pick(variable(), 'props', 'helper', ...declared)
    const nodes = list(4, () =>
      pick(
        `{{ ${name()} }}`,
        `<Child :a="${name()}.b" @c="emit('x')" />`,
        `<input v-model="${name()}">`,
        `<p v-tip ref="${name()}" />`,
        '<Ui.Button />',
        `<b v-for="other in ${name()}" @click="${name()}++">{{ other }}</b>`,
        '<img src="./a.png">',
      ),
    )
    return `<template${maybe(0.03, () => ' src="./a.html"')}>${nodes.join('\n')}</template>`
  }

  /** A file, with the options and the other files to compile it with. */
  function component() {
    const hasSetup = chance(0.93)
    const hasPlain = !hasSetup || chance(0.25)
    const [plainTypes, setupTypes] = [[], []]
    for (const text of isTS ? typeDeclarations() : []) (hasPlain && chance(0.5) ? plainTypes : setupTypes).push(text)
    const blocks = [
      hasPlain
        ? `<script${lang}>${joined(shuffled([...(chance(0.3) ? imports() : []), ...plainTypes, ...list(2, plainStatement), defaultExport()]))}\n</script>`
        : '',
      hasSetup
        ? `<script setup${lang}>${joined([...imports(), ...shuffled([...setupTypes, ...macros(), ...list(5, statement)])])}</script>`
        : '',
      maybe(0.8, template),
      maybe(
        0.2,
        () =>
          `<style${pick('', ' scoped')}>p { top: v-bind(${pick(variable(), `'${variable()}.x'`, ...declared)}) } :slotted(b) {}</style>`,
      ),
    ]
    const settings = {
      files: files(),
      inlineTemplate: chance(0.5),
      isProd: chance(0.4),
      genDefaultAs: pick(undefined, '_sfc_main'),
      hoistStatic: chance(0.85),
      customElement: chance(0.1),
      propsDestructure: chance(0.95),
      templateOptions: { ssr: chance(0.15) },
    }
    return { source: shuffled(blocks).join(pick('\n', '\n\n', '')), options: settings }
  }

  return { component }
}
